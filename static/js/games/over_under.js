// The dice tumble to the faces that the server has rolled.
import { saveDraft } from "../drafts.js";
import { isShortcutKey } from "../gestures.js";
import { prefersReducedMotion, onEachMove, stage } from "../stage.js";

const ROLL_MS = 600;

onEachMove(() => {
  if (prefersReducedMotion()) return;
  stage.querySelectorAll(".die").forEach((die, place) => {
    const thrown = { translate: ["-9rem -1.5rem", "0.6rem 0.3rem", "0 0"], transform: [`rotate(${-540 - 180 * place}deg)`, "none"] };
    die.animate(thrown, { duration: ROLL_MS, easing: "ease-out" });
    die.querySelectorAll("circle").forEach((pip, at) => {
      pip.animate({ opacity: [at % 2, 1 - (at % 2)] }, { duration: ROLL_MS / 6, iterations: 4, easing: "steps(2, jump-none)" });
    });
  });
  // Nothing tells the result before the dice lie still.
  stage.querySelectorAll(".game-status, .figure").forEach((words) => words.animate({ opacity: [0, 0, 0, 0, 1] }, ROLL_MS));
});

stage.addEventListener("click", ({ target }) => {
  if (!target.dataset.stake) return;
  stage.querySelector("#stake").value = target.dataset.stake;
  saveDraft(target.form);
});

// After a click on a chip, Enter rolls as it does in the Amount box.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.dataset.stake || !isShortcutKey(event)) return;
  event.preventDefault();
  stage.querySelector("#roll").click();
});
