// Shows the events since the player's question one by one. The hand can be played at any time.
import { isCalm, onEachMove, sendMoves, stage } from "../stage.js";

const SCENE_MS = 2100;
const all = (selector) => [...stage.querySelectorAll(selector)];
let timer;

function show(scene) {
  const last = all("[data-scene]").length - 1;
  scene = Math.min(scene, last);
  for (const part of all("[data-scene]")) part.hidden = Number(part.dataset.scene) !== scene;
  for (const part of all("[data-until]")) part.hidden = Number(part.dataset.until) < scene;
  for (const part of all("[data-from]")) part.hidden = Number(part.dataset.from) > scene;
  const skip = stage.querySelector("#skip");
  if (scene === last && skip === document.activeElement) stage.querySelector("[data-refocus]").focus();
  skip.hidden = scene === last;
  if (!isCalm()) all(".said")[scene].animate({ opacity: [0, 1], translate: ["0 6px", "0 0"] }, 220);
  clearTimeout(timer);
  if (scene < last) timer = setTimeout(() => show(scene + 1), SCENE_MS);
}

const replay = onEachMove(() => {
  show(0);
  if (!isCalm()) all("[data-new]").forEach((card) => card.animate({ translate: ["-6rem -9rem", "0 0"], opacity: [0, 1] }, 450));
});

sendMoves(() => {
  clearTimeout(timer);
  replay();
});
stage.addEventListener("click", ({ target }) => target.closest("#skip") && show(Infinity));
