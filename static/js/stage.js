// Sends the forms of a run's #stage without leaving the page.
import { RequestQueue } from "./requests.js";

export const stage = document.querySelector("#stage");
export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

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

  stage.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (!form.elements.revision) return;
    event.preventDefault();
    const { name, value } = submitter;
    if (underWay.has(value) || submitter.ariaDisabled === "true") return; // a double click is one move
    underWay.add(value);
    const url = form.getAttribute("action");
    queue.add(() => ({ method: "POST", url, values: { ...Object.fromEntries(new FormData(form)), [name]: value } }));
  });
  return queue;
}
