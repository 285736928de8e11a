// Lists what is cut, covered or overlapping on a page. `pictures` maps a selector to the least width and height of each match.
(pictures) => {
  const MIN_FONT_SIZE = 11; // px on the screen
  const USERS_NAMES = "h1, .seat b, .timeline > a, .crew b"; // of any length, so they may end in "…"
  const MAX_LETTERS_IN_A_BOX = 20; // longer words may scroll within their box; figures never may
  const faults = [];
  const name = (element) => `${element.tagName.toLowerCase()}${element.id ? `#${element.id}` : ""} "${(element.textContent.trim() || element.value || "").slice(0, 30)}"`;
  const ancestors = function* (element) {
    for (let each = element; each && each !== document.body; each = each.parentElement) yield each;
  };
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    ![...ancestors(element)].some((each) => getComputedStyle(each).clipPath === "inset(50%)" || getComputedStyle(each).display === "none");
  document.getAnimations().forEach((animation) => animation.cancel());
  scrollTo(0, 0);
  const width = document.documentElement.clientWidth;
  if (document.documentElement.scrollWidth > width) faults.push("the page is wider than the window");

  /** The part of a box that can be seen, and whether any of the rest is out of reach. */
  function clipped(element, { left, right, top, bottom }) {
    let isCut = false;
    for (const each of ancestors(element)) {
      const style = getComputedStyle(each);
      if (style.overflowX === "visible" || style.display === "inline") continue;
      const box = each.getBoundingClientRect();
      const isOutside = left < box.left - 1 || right > box.right + 1 || top < box.top - 1 || bottom > box.bottom + 1;
      isCut ||= isOutside && ["hidden", "clip"].includes(style.overflowX) && !(style.textOverflow === "ellipsis" && each.matches(USERS_NAMES));
      [left, right, top, bottom] = [Math.max(left, box.left), Math.min(right, box.right), Math.max(top, box.top), Math.min(bottom, box.bottom)];
      if (left >= right || top >= bottom) return { isCut };
    }
    return { left, right, top, bottom, isCut: isCut || left < -1 || right > width + 1 };
  }

  /** A drawing's viewBox scales its text. */
  function checkSize(element) {
    const { a = 1, b = 0 } = element.getScreenCTM?.() ?? {};
    const size = parseFloat(getComputedStyle(element).fontSize) * Math.hypot(a, b);
    if (size < MIN_FONT_SIZE - 0.05) faults.push(`too small to read, at ${size.toFixed(1)} px: ${name(element)}`);
  }

  const lines = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const [node, element] = [walker.currentNode, walker.currentNode.parentElement];
    if (!node.data.trim() || element.closest("textarea, select, canvas, noscript, .text-box pre") || !isShown(element)) continue;
    const boxesOf = (start, end) => {
      const range = new Range();
      range.setStart(node, start);
      range.setEnd(node, end);
      return [...range.getClientRects()].filter((box) => box.width > 0);
    };
    for (const { left, right, top, bottom, height } of boxesOf(0, node.length)) {
      // A line's box is higher than its letters.
      const seen = clipped(element, { left, right, top: top + height / 4, bottom: bottom - height / 4 });
      if (seen.isCut) faults.push(`cut: ${name(element)}`);
      if (seen.right) lines.push({ ...seen, element });
      checkSize(element);
    }
    for (const number of element.closest("samp") ? [] : node.data.matchAll(/\d{1,3}(,\d{3})+(\.\d+)?/g)) {
      const tops = boxesOf(number.index, number.index + number[0].length).map((box) => Math.round(box.top));
      if (new Set(tops).size > 1) faults.push(`a number is broken: ${name(element)}`);
    }
  }
  lines.forEach((one, place) => {
    for (const other of lines.slice(place + 1)) {
      if (one.top >= other.bottom || other.top >= one.bottom) continue;
      const [marks, names] = [".mark text", ".names text"].map((kind) => [one, other].some(({ element }) => element.matches(kind)));
      if (marks && names) continue; // teams walk over the day marks, and their names are drawn on top
      const isInACell = [one, other].every(({ element }) => element.closest("li, td, text") && !element.closest("p, a.seat"));
      const isOneRun = one.element.closest("li, td, text") === other.element.closest("li, td, text");
      const gap = isInACell && !isOneRun ? 1 : -1; // words in cells of their own must not even touch
      const overlaps = one.left < other.right + gap && other.left < one.right + gap;
      if (overlaps && !one.element.closest("samp") && one.element !== other.element) faults.push(`overlap: ${name(one.element)} and ${name(other.element)}`);
    }
  });

  // A dwarf, a tree or a sign that stands on words hides them as well as other words do.
  const onTheMap = lines.filter(({ element }) => element.matches(".label text, .name, .caption, .tally *"));
  for (const thing of document.querySelectorAll(".walker .figure, .sign, .send, .pot .halo, [href='#pine']")) {
    if (!isShown(thing)) continue;
    const { left, right, top, bottom, width } = thing.getBoundingClientRect();
    const margin = thing.matches(".sign, .send") ? 1 : width / 6; // a drawing doesn't fill its box
    for (const line of onTheMap) {
      const overlaps = line.left < right - margin && left + margin < line.right && line.top < bottom - margin && top + margin < line.bottom;
      if (overlaps) faults.push(`overlap: ${name(line.element)} and ${thing.getAttribute("class") ?? thing.getAttribute("href")}`);
    }
  }

  const ruler = document.createElement("canvas").getContext("2d");
  for (const box of document.querySelectorAll("select, input:not([type=range], [type=file], [type=checkbox], [type=radio], [type=hidden])")) {
    if (!isShown(box) || !box.offsetWidth) continue;
    checkSize(box);
    const isTyped = box.matches("input") && box.value;
    const text = box.selectedOptions?.[0]?.text ?? (box.value || box.placeholder);
    if (text.length > MAX_LETTERS_IN_A_BOX && /\p{L}/u.test(text) && isTyped) continue;
    const style = getComputedStyle(box, box.matches("input") && !isTyped ? "::placeholder" : null);
    ruler.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const { paddingLeft, paddingRight } = getComputedStyle(box);
    const room = box.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight) - (box.matches("select") ? 16 : 0); // its arrow
    if (isTyped ? box.scrollWidth > box.clientWidth + 1 : ruler.measureText(text).width > room + 1) faults.push(`cut in its box: ${box.id || box.name} "${text.slice(0, 30)}"`);
  }

  for (const control of document.querySelectorAll(".button")) {
    if (!isShown(control)) continue;
    const box = control.getBoundingClientRect();
    const parts = [...lines.filter(({ element }) => control.contains(element)), ...[...control.querySelectorAll("svg")].map((icon) => icon.getBoundingClientRect())];
    if (parts.some(({ left, right }) => right > left && (left < box.left - 1 || right > box.right + 1))) faults.push(`crushed: ${name(control)}`);
  }

  function isOnTop(element, within) {
    element.scrollIntoView({ block: "center", inline: "center" });
    const box = [...element.getClientRects()].find((each) => each.width > 1) ?? element.getBoundingClientRect();
    const y = (Math.max(0, box.top) + Math.min(innerHeight, box.bottom)) / 2;
    return within.contains(document.elementFromPoint(box.left + box.width / 2, y));
  }
  for (const control of document.querySelectorAll("a, button, input, select, textarea, summary")) {
    if (!isShown(control) || control.closest("svg") || !control.offsetWidth) continue;
    if (!isOnTop(control, control.closest("label") ?? control)) faults.push(`covered: ${name(control)}`);
    else if (clipped(control, control.getBoundingClientRect()).isCut) faults.push(`cut: ${name(control)}`);
  }

  for (const [selector, [leastWidth, leastHeight]] of Object.entries(pictures)) {
    const found = [...document.querySelectorAll(selector)];
    if (!found.length) faults.push(`missing: ${selector}`);
    for (const picture of found) {
      const isSeen = isShown(picture) && isOnTop(picture, picture.closest(".lane") ?? picture);
      const { left = 0, right = 0, top = 0, bottom = 0, isCut } = clipped(picture, picture.getBoundingClientRect());
      if (!isSeen || isCut || right - left < leastWidth || bottom - top < leastHeight) {
        faults.push(`the picture ${selector} is ${isSeen ? `${Math.round(right - left)}x${Math.round(bottom - top)}` : "not seen"}${isCut ? ", and cut" : ""}`);
      }
    }
  }
  scrollTo(0, 0);
  return [...new Set(faults)];
}
