// Sends the forms of a run's #stage without leaving the page.
import { RequestQueue } from "./requests.js";

export const stage = document.querySelector("#stage");
export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Gives a function for after a swap, which calls `react` only if the run has gone one move on. */
export function onEachMove(react) {
  let played = Number(stage.dataset.played);
  return () => {
    const isNext = Number(stage.dataset.played) === played + 1;
    played = Number(stage.dataset.played);
    if (isNext) react();
  };
}

/** `afterSwap` is called whenever the stage has been drawn anew. */
export function sendMoves(afterSwap = () => {}) {
  const underWay = new Set();
  const queue = new RequestQueue(stage, (swapped) => {
    if (queue.isIdle) underWay.clear();
    if (!swapped) return;
    for (const form of stage.querySelectorAll("form")) form.reset(); // to what the server has sent
    const wanted = stage.querySelector("[data-focus]");
    if (wanted || !stage.contains(document.activeElement)) {
      (wanted ?? stage.querySelector("[data-refocus]"))?.focus({ preventScroll: !wanted });
    }
    stage.querySelector("[role=alert], [data-reveal]")?.scrollIntoView({ block: "nearest" });
    afterSwap();
  });

  // A move can't always be taken back, so a double click is one move however quick the server is.
  let isSecondClick = false;
  stage.addEventListener("click", ({ detail, target }) => (isSecondClick = detail === 2 && target.closest(".primary, [name=rank]")));

  stage.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (!form.elements.revision) return;
    event.preventDefault();
    const { name, value } = submitter;
    if (underWay.has(value) || isSecondClick || submitter.ariaDisabled === "true") return;
    underWay.add(value);
    const url = form.getAttribute("action");
    queue.add(() => ({ method: "POST", url, values: { ...Object.fromEntries(new FormData(form)), [name]: value } }));
  });
  return queue;
}
