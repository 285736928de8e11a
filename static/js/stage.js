// What the pages share whose moves are forms in a #stage.

export const stage = document.querySelector("#stage");
export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Calls `react` when the stage has been drawn anew with the run one move on. */
export function onEachMove(react) {
  let played = Number(stage.dataset.played);
  stage.addEventListener("redrawn", () => {
    const isNext = Number(stage.dataset.played) === played + 1;
    played = Number(stage.dataset.played);
    if (isNext) react();
  });
}
