// The banner for errors and notices. It lies over the page, so nothing moves, at a spot where it hides no control.

const MARGIN = 8;
// How bad it is to cover one pixel of each kind of element.
const COST_PER_PIXEL = [
  ["button, .button, nav a, input, select, textarea, summary, #status", 1000],
  ["a", 10],
  ["h1, h2, p, label, td", 3],
  ["canvas, .land", 1],
];

const banner = document.querySelector("#banner");
const words = banner.querySelector("p");
let standingNotice = "";

/** Sets a notice that is shown whenever there is no other message, until it is set to "" or dismissed. */
export function setStandingNotice(text) {
  const before = standingNotice;
  standingNotice = text;
  if (text) showBanner(text, { passing: true });
  else if (before) hideBanner(before);
}

/** Shows a message. `calm` styles it as a notice, not an error. `passing` also keeps screen readers from announcing it. */
export function showBanner(text, { calm = false, passing = false } = {}) {
  banner.classList.toggle("calm", calm || passing);
  if (passing) words.removeAttribute("role");
  else words.setAttribute("role", "alert");
  const wasHidden = banner.hidden;
  banner.hidden = false;
  words.textContent = text;
  position({ mayStay: !wasHidden });
}

/** Hides the banner. If `text` is given, it does so only if the message begins with that text. */
export function hideBanner(text = "") {
  if (!words.textContent.startsWith(text)) return;
  if (standingNotice) return showBanner(standingNotice, { passing: true });
  banner.hidden = true;
  words.removeAttribute("role");
}

/** Moves the banner to the spot where it covers the least. With `mayStay`, it moves only for a clear gain. */
function position({ mayStay }) {
  if (banner.hidden) return;
  const { clientWidth, clientHeight } = document.documentElement;
  const { left, top, width, height } = banner.getBoundingClientRect();
  const things = COST_PER_PIXEL.flatMap(([selector, weight]) =>
    [...document.querySelectorAll(selector)]
      .filter((thing) => !banner.contains(thing) && !thing.closest("details:not([open]) > :not(summary)"))
      .map((thing) => ({ box: thing.getBoundingClientRect(), weight }))
      .filter(({ box }) => box.width > 1 && box.bottom > 0 && box.top < clientHeight),
  );
  const shared = (from, length, start, end) => Math.max(0, Math.min(from + length, end) - Math.max(from, start));
  const cost = (x, y) =>
    things.reduce((sum, { box, weight }) => sum + weight * shared(x, width, box.left, box.right) * shared(y, height, box.top, box.bottom), 0);
  const fits = left + width <= clientWidth && top + height <= clientHeight;
  let best = { x: left, y: top, cost: mayStay && fits ? cost(left, top) - 3 * width * height : Infinity };
  for (const x of [(clientWidth - width) / 2, clientWidth - width - MARGIN, MARGIN]) {
    for (let y = clientHeight - height - MARGIN; y >= 0; y -= 4) {
      const here = { x, y, cost: cost(x, y) };
      if (here.cost < best.cost) best = here;
    }
  }
  Object.assign(banner.style, { left: `${best.x}px`, top: `${best.y}px` });
}

let settling;
for (const change of ["scroll", "resize"]) {
  addEventListener(change, () => {
    clearTimeout(settling);
    if (!banner.hidden) settling = setTimeout(position, 100, { mayStay: true });
  });
}

banner.querySelector("button").addEventListener("click", () => {
  if (words.textContent === standingNotice) standingNotice = "";
  hideBanner();
});
