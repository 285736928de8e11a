// Words must not tell a result before the picture has shown it. The page's text is right at once; only its look waits.

/** Shows `before` in the place of an element's text, until the animation that it gives back ends. */
export function holdBack(element, before, duration) {
  element.style.setProperty("--held-size", getComputedStyle(element).fontSize);
  element.dataset.before = before;
  const waiting = element.animate(null, duration);
  waiting.onfinish = waiting.oncancel = () => element.getAnimations().length || delete element.dataset.before;
  return waiting;
}
