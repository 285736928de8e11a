// What the pages share whose moves are forms in a #stage.
import { setAddress } from "./address.js";
import { offerFollowing, stopFollowing, withOwnToken } from "./follow.js";
import { morph } from "./requests.js";

export const stage = document.querySelector("#stage");
export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

offerFollowing({
  async show(html) {
    await morph(stage, withOwnToken(html));
    const at = stage.querySelector(".replay").dataset.shown;
    setAddress(`?at=${at}`);
    document.querySelector("#copy-at")?.setAttribute("value", at);
    if (stage.querySelector("#again")) document.querySelector("#copy").hidden = false; // the game is over
    stage.dispatchEvent(new Event("redrawn", { bubbles: true }));
  },
});
stage.addEventListener("click", ({ target }) => target.closest(".replay a") && stopFollowing());

/** Calls `react` when the stage has been drawn anew with the run one move on. */
export function onEachMove(react) {
  let played = Number(stage.dataset.played);
  stage.addEventListener("redrawn", () => {
    const isNext = Number(stage.dataset.played) === played + 1;
    played = Number(stage.dataset.played);
    if (isNext) react();
  });
}
