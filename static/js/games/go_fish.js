// Shows the events since the player's question one by one. The hand can be played at any time.
import { prefersReducedMotion, onEachMove, onRedraw, stage } from "../stage.js";

const SCENE_MS = 2100;
const all = (selector) => [...stage.querySelectorAll(selector)];
let timer;

function show(scene) {
  const last = all("[data-scene]").length - 1;
  scene = Math.min(scene, last);
  const focused = document.activeElement;
  for (const part of all("[data-scene]")) part.hidden = Number(part.dataset.scene) !== scene;
  for (const part of all("[data-in]")) part.hidden = !part.dataset.in.split(" ").includes(String(scene));
  for (const part of all("[data-from]")) part.hidden = Number(part.dataset.from) > scene;
  stage.querySelector("#skip").hidden = scene === last;
  stage.querySelector("#status").textContent = all("[data-scene]")[scene].dataset.status;
  if (focused.hidden) all("[data-refocus]").find((card) => !card.hidden)?.focus({ preventScroll: true });
  if (!prefersReducedMotion()) {
    all(".said")[scene].animate({ opacity: [0, 1], translate: ["0 6px", "0 0"] }, 220);
    all(`[data-drawn="${scene}"]`).forEach((card) => card.animate({ translate: ["0 -6rem", "0 0"], opacity: [0, 1] }, 450));
  }
  clearTimeout(timer);
  if (scene < last) timer = setTimeout(() => show(scene + 1), SCENE_MS);
}

onRedraw(() => clearTimeout(timer));
onEachMove(() => show(0));
stage.addEventListener("click", ({ target }) => target.closest("[data-skips]") && show(Infinity));
