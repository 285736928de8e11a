// The controls of a Life run. The rules run on the server; this page only draws what it is sent.
import { showBanner } from "../banner.js";
import { TEXT_BOX } from "../gestures.js";
import { cancel, onHtmx } from "../live.js";
import { chart } from "./chart.js";
import { enableDrawing } from "./drawing.js";
import { Player } from "./player.js";
import { dropTypedRule, showSettings } from "./settings.js";
import { queueFormsWithPlayer } from "./turns.js";
import { View } from "./view.js";

const MAX_FILE_BYTES = 40 * 2 ** 20;
const HINTS = {
  position: "Point at a cell to see what is there. Drag to pan.",
  cell: "Click to toggle a cell. Drag to draw, or from a live cell to erase.",
  sheep: "Click to place a sheep, or to take one away.",
  wolf: "Click to place a wolf, or to take one away.",
};

const part = (id) => document.getElementById(id);
const view = new View(part("canvas"));
const player = new Player(part("moves"), { frame: showFrame, playing: showPlaying, jump: showJump });
const repaintStrokes = enableDrawing(view, player, part("field").action, showPosition);
let jumpedFrom = null;

function showFrame(frame, reply) {
  repaintStrokes(frame);
  view.show(frame);
  chart(frame, reply?.census);
  part("status").textContent = frame.status;
  for (const [way, can] of Object.entries(reply?.can ?? {})) part(way).ariaDisabled = !can;
  if (part("copy-at")) part("copy-at").value = frame.step;
  showPosition();
  showSettings(frame);
}

function showJump(target) {
  jumpedFrom = target === null ? null : (jumpedFrom ?? player.step);
  if (target === null && part("jumping").contains(document.activeElement)) part("play").focus();
  part("jumping").hidden = target === null;
  if (target === null) return;
  part("jump-target").textContent = target.toLocaleString("en");
  Object.assign(part("jump-progress"), { max: target - jumpedFrom, value: player.step - jumpedFrom });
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

part("stop").addEventListener("click", () => player.stop());

onHtmx("config:request", (ctx, event) => {
  const box = part("life").contains(ctx.control) && ctx.control.elements.file;
  if (!box) return;
  const [file] = box.files;
  box.value = ""; // so that the same file can be loaded again
  if (file?.size > MAX_FILE_BYTES) showBanner("That file is larger than the limit of 40 MB.");
  if (!file || file.size > MAX_FILE_BYTES) cancel(event);
});

queueFormsWithPlayer(part("life"), player, (form, reply) => {
  if (reply && form.id === "load-world") view.frameThePattern();
  if (reply && form.id === "rule") dropTypedRule();
  if (view.frame) showSettings(view.frame); // a choice that wasn't stored must not look set
});

document.addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
  if (!["z", "y"].includes(key) || event.target.matches(TEXT_BOX) || part("life").matches(".read-only")) return;
  event.preventDefault();
  if (!event.repeat || player.isIdle) part(key === "y" || event.shiftKey ? "redo" : "undo").click();
});

part("life").addEventListener("input", ({ target }) => {
  if (target.id === "speed") player.speed = Number(target.value);
  if (target.type === "range") part(`${target.id}-shown`).textContent = target.value;
});

part("modes").addEventListener("change", showMode);

document.addEventListener("click", ({ target }) => {
  const zoom = target.closest("[data-zoom]")?.dataset.zoom;
  if (zoom === "fit") view.fit();
  else if (zoom === "pattern") view.frameThePattern({ evenIfLarge: true });
  else if (zoom) view.zoom(zoom === "in" ? 1.6 : 1 / 1.6);
  const saving = target.closest("a[href*='/report']");
  if (!saving) return;
  const url = new URL(saving.href);
  url.searchParams.set("step", player.step);
  saving.href = url;
});

document.addEventListener("visibilitychange", () => document.hidden && player.playing && player.toggle());
