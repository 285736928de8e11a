// The controls of a Life run. The rules run on the server; this page only draws what it is sent.
import { showBanner } from "../frame.js";
import { chart } from "./chart.js";
import { enableDrawing } from "./drawing.js";
import { Player } from "./player.js";
import { View } from "./view.js";

const MOST_FILE_BYTES = 40 * 2 ** 20;
const HINTS = {
  position: "Point at a cell to see what is there. Drag to pan.",
  cell: "Click to toggle a cell. Drag to draw, or from a live cell to erase.",
  sheep: "Click to place a sheep, or to take one away.",
  wolf: "Click to place a wolf, or to take one away.",
};

const part = (id) => document.getElementById(id);
const view = new View(part("canvas"));
const player = new Player(part("moves"), showFrame, showPlaying);
const repaintStrokes = enableDrawing(view, player, part("field").action, showPosition);
let settingsShown = "";

function showFrame(frame, census) {
  repaintStrokes(frame);
  view.show(frame);
  chart(frame, census);
  part("status").textContent = frame.status;
  part("undo").ariaDisabled = !frame.edited;
  showPosition();
  showSettings(frame);
}

/** Only when they have changed, so that typing isn't overwritten. */
function showSettings({ rule, border, habits }) {
  if (settingsShown === (settingsShown = JSON.stringify([rule, border, habits]))) return;
  part("rule-text").value = part("rule-name").value = rule;
  if (part("rule-name").selectedIndex < 0) part("rule-name").value = "";
  part("border").elements.border.value = border;
  for (const [name, value] of Object.entries(habits)) part("habits").elements[name].value = value;
}

function showPosition() {
  const { frame, cursor } = view;
  const text = cursor && frame.holds(cursor) ? frame.describe(cursor) : `${frame.width}x${frame.height}, ${frame.rule}, ${frame.border} border`;
  if (part("position").textContent !== text) part("position").textContent = text;
}

function showPlaying(playing) {
  part("play").querySelector("span").textContent = playing ? "Pause" : "Start";
  part("play").querySelector("use").setAttribute("href", playing ? "#icon-pause" : "#icon-play");
  part("status").ariaLive = part("position").ariaLive = playing ? "off" : "polite";
}

function showMode() {
  const mode = part("modes").querySelector(":checked").value;
  view.canvas.dataset.mode = part("mode-name").textContent = mode;
  part("mode-hint").textContent = HINTS[mode];
}
showMode();

part("play").addEventListener("click", () => player.toggle());

part("life").addEventListener("submit", async (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  if (submitter?.ariaDisabled === "true") return;
  const fields = Object.fromEntries(new FormData(form, submitter));
  if (form.action === part("moves").action) return player.go(fields.move, fields.target);
  if (fields.file) form.elements.file.value = ""; // so that the same file can be loaded again
  if (fields.file?.size > MOST_FILE_BYTES) return showBanner("That file is larger than the limit of 40 MB.");
  if (["rule", "border"].includes(form.id)) settingsShown = "";
  await player.send(form.action, fields);
  if (form.id === "border") showSettings(view.frame); // back to what it is, if that failed
});

part("life").addEventListener("input", ({ target }) => {
  if (target.id === "speed") player.speed = Number(target.value);
  if (target.type === "range") part(`${target.id}-shown`).textContent = target.value;
});

part("life").addEventListener("change", ({ target }) => {
  if (target.name === "mode") showMode();
  if (target.id === "rule-name") part("rule-text").value = target.value;
  if (target.id === "rule-name" || target.name === "border" || target.files?.length) target.form.requestSubmit();
});

document.addEventListener("click", ({ target }) => {
  const zoom = target.closest("[data-zoom]")?.dataset.zoom;
  if (zoom === "fit") view.fit();
  else if (zoom) view.zoom(zoom === "in" ? 1.6 : 1 / 1.6);
  const saving = target.closest("a[href*='/report']");
  if (!saving) return;
  const url = new URL(saving.href);
  url.searchParams.set("step", player.step);
  saving.href = url;
  saving.download = ""; // so that the page doesn't take it for being left
});

document.addEventListener("visibilitychange", () => document.hidden && player.playing && player.toggle());
