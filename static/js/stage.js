// Shared by the pages whose moves are forms inside #stage: the hatchery and the games.
import { setAddress } from "./address.js";
import { offerFollowing, stopFollowing } from "./follow.js";
import { onHtmx } from "./live.js";

export const stage = document.querySelector("#stage");
export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Calls `react` whenever a reply has redrawn the stage. */
export const onRedraw = (react) => onHtmx("after:swap", (ctx) => ctx.target === stage && react());

/** Calls `react` when a reply has drawn the stage exactly one move further. */
export function onEachMove(react) {
  let played = Number(stage.dataset.played);
  onRedraw(() => {
    const isNext = Number(stage.dataset.played) === played + 1;
    played = Number(stage.dataset.played);
    if (isNext) react();
  });
}

offerFollowing();
stage.addEventListener("click", ({ target }) => target.closest(".replay a") && stopFollowing());

onRedraw(() => {
  const at = stage.querySelector(".replay")?.dataset.shown;
  if (!at) return; // only a viewer has the replay bar
  setAddress(`?at=${at}`);
  document.querySelector("#copy-at")?.setAttribute("value", at);
  if (stage.querySelector("#again")) document.querySelector("#copy").hidden = false; // the game is over
});
