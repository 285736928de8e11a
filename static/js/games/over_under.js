// The dice tumble to the faces that the server has rolled.
import { isCalm, onEachMove, sendMoves, stage } from "../stage.js";

const ROLL_MS = 600;

sendMoves(
  onEachMove(() => {
    if (isCalm()) return;
    stage.querySelectorAll(".die").forEach((die, place) => {
      const thrown = { translate: ["-9rem -1.5rem", "0.6rem 0.3rem", "0 0"], transform: [`rotate(${-540 - 180 * place}deg)`, "none"] };
      die.animate(thrown, { duration: ROLL_MS, easing: "ease-out" });
      die.querySelectorAll("circle").forEach((pip, at) => {
        pip.animate({ opacity: [at % 2, 1 - (at % 2)] }, { duration: ROLL_MS / 6, iterations: 4, easing: "steps(2, jump-none)" });
      });
    });
    stage.querySelector(".figure:last-child").animate({ opacity: [0, 0, 0, 1] }, ROLL_MS);
  }),
);

stage.addEventListener("click", ({ target }) => {
  if (target.dataset.stake) stage.querySelector("#stake").value = target.dataset.stake;
});
