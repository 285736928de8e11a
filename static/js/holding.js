// Delays a result in the text until the animation has shown it. The DOM is right at once; CSS shows the old text.

const holds = new WeakMap();

/** Shows `before` instead of the element's text for `duration` ms. Returns an animation; cancel it to stop early. */
export function holdBack(element, before, duration, size = getComputedStyle(element).fontSize) {
  element.style.setProperty("--held-size", size);
  element.dataset.before = before;
  const waiting = element.animate(null, duration);
  holds.set(element, waiting);
  waiting.onfinish = waiting.oncancel = () => {
    if (holds.get(element) !== waiting) return;
    delete element.dataset.before;
    element.style.removeProperty("--held-size");
  };
  return waiting;
}
