// Placing pegs in the current row. The guess itself lives in the form's text box, which works without this script.
import { isShortcutKey } from "../gestures.js";
import { cancel, onHtmx, queued } from "../live.js";
import { reveal } from "../reveal.js";
import { prefersReducedMotion, onEachMove, onRedraw, stage } from "../stage.js";

const EMPTY = "_";
const holes = () => [...stage.querySelectorAll("[data-hole]")];
const box = () => stage.querySelector("#guess");
const pegs = () => holes().map((_, place) => box().value[place] ?? EMPTY);
const waiting = []; // what was done with pegs since the last press, while that press is unanswered
let chosen = 0; // the hole that the next colour goes into

function draw() {
  holes().forEach((hole, place) => {
    const colour = [...stage.querySelectorAll("[data-colour]")].find(({ dataset }) => dataset.colour === pegs()[place]);
    hole.replaceChildren(...(colour ? [colour.querySelector("svg").cloneNode(true)] : []));
    hole.ariaLabel = `Hole ${place + 1}: ${colour?.ariaLabel.slice(2) ?? "empty"}`;
    hole.ariaPressed = place === chosen;
  });
}

function put(place, peg) {
  box().value = pegs().with(place, peg).join("");
  chosen = peg === EMPTY ? place : [pegs().indexOf(EMPTY, place), pegs().indexOf(EMPTY), place].find((at) => at >= 0);
  box().dispatchEvent(new Event("input", { bubbles: true }));
  draw();
}

/** Does `act` now or, if a guess is on its way to the server, once the next row has appeared. */
function inTurn(act) {
  waiting.push(act);
  if (!queued.size) carryOut(waiting);
}

function carryOut(acts) {
  for (const act of acts.splice(0)) if (box()) act();
}

onHtmx("config:request", (ctx, event) => {
  if (ctx.control.id !== "board") return;
  const isRepeat = !waiting.length && [...queued].at(-1)?.buttonId === ctx.buttonId;
  if (isRepeat) cancel(event);
  else ctx.acts = waiting.splice(0);
});
// In the capture phase, so that the pegs are in the form before it is read.
document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => carryOut(ctx.acts ?? []), true);
onHtmx("finally:request", () => queued.size || carryOut(waiting));

function showRow() {
  if (box()) chosen = pegs().includes(EMPTY) ? pegs().indexOf(EMPTY) : holes().length - 1;
  draw();
}

onEachMove(() => {
  const row = [...stage.querySelectorAll(".played")].at(-1);
  reveal(row);
  if (prefersReducedMotion()) return;
  row.querySelectorAll(".white, .black").forEach((peg, place) => {
    peg.animate({ scale: [0, 1.4, 1] }, { duration: 260, delay: 110 * place, fill: "backwards" });
  });
});

onRedraw(showRow);
showRow();

stage.addEventListener("click", ({ target }) => {
  const { hole, colour } = target.closest("button")?.dataset ?? {};
  if (colour) inTurn(() => put(chosen, colour));
  if (hole) inTurn(() => put(Number(hole), EMPTY));
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!box() || event.ctrlKey || event.metaKey || event.altKey || target.closest("input, .menu")) return;
  const guess = stage.querySelector("#submit");
  if (/^\d$/.test(key) && stage.querySelector(`[data-colour="${key}"]`)) inTurn(() => put(chosen, key));
  else if (key === "Backspace") inTurn(() => put(Math.max(0, pegs().findLastIndex((peg) => peg !== EMPTY)), EMPTY));
  else if (key === "Enter" && isShortcutKey(event)) guess.click();
  else return;
  event.preventDefault();
  guess.focus({ preventScroll: true }); // so that Enter guesses
});
