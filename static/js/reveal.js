// Scrolling: brings new alerts and open menus into view, and keeps the control that is being used where it is.
//   data-reveal  on a notice: it is brought into view when it arrives, as every alert is.

const GAP = 8;

/** Scrolls as little as it takes to show the element, clear of any bar that sticks to the window's edge. */
export function reveal(element) {
  if (!element?.getClientRects().length) return;
  element.scrollIntoView({ block: "nearest" });
  const below = stickyBarAt(element, element.getBoundingClientRect().bottom - 1);
  if (below?.top > GAP) scrollBy(0, element.getBoundingClientRect().bottom - below.top + GAP);
  // Of something that doesn't fit, the beginning matters most.
  if (element.getBoundingClientRect().top < 0) element.scrollIntoView({ block: "start" });
  const above = stickyBarAt(element, element.getBoundingClientRect().top + 1);
  if (above?.top <= GAP) scrollBy(0, element.getBoundingClientRect().top - above.bottom - GAP);
}

/** The box of a sticky bar that hides the element at this height, if one does. */
function stickyBarAt(element, y) {
  const { left, width } = element.getBoundingClientRect();
  const isABar = (other) => getComputedStyle(other).position === "sticky" && !other.contains(element);
  return document.elementsFromPoint(left + width / 2, y).find(isABar)?.getBoundingClientRect();
}

/** Scrolls to the first alert or notice in a part of the page. */
export const revealAlert = (part) => reveal(part.querySelector("[role=alert]:not(#banner *), [data-reveal]"));

/** Records where the element is in the window. Returns a function that scrolls it back to there. */
export function rememberPosition(element) {
  const top = element?.getBoundingClientRect().top;
  return () => element?.getClientRects().length && scrollBy(0, element.getBoundingClientRect().top - top);
}
