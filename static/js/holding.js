// Words must not tell a result before the picture has shown it. The page's text is right at once; only its look waits.

const holds = new WeakMap();

/** Shows `before` in the place of an element's text, until the animation that it gives back ends. */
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
