// Placing pegs in the current row. The guess itself lives in the form's text box, which works without this script.
import { saveDraft } from "../drafts.js";
import { queue } from "../forms.js";
import { isForThePage } from "../gestures.js";
import { isCalm, onEachMove, stage } from "../stage.js";

const EMPTY = "_";
const holes = () => [...stage.querySelectorAll("[data-hole]")];
const box = () => stage.querySelector("#guess");
const pegs = () => holes().map((_, place) => box().value[place] ?? EMPTY);
let placed = 0;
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
  saveDraft(box().form);
  draw();
}

/** A peg that is placed while a guess is on its way belongs to the next row, and Guess is then another press. */
function inTurn(act) {
  stage.querySelector("#submit")?.setAttribute("data-gist", `after peg ${++placed}`);
  queue.add(() => box() && act());
}

function showRow() {
  if (box()) chosen = pegs().includes(EMPTY) ? pegs().indexOf(EMPTY) : holes().length - 1;
  draw();
}

onEachMove(() => {
  const row = [...stage.querySelectorAll(".played")].at(-1);
  row.scrollIntoView({ block: "nearest" });
  if (isCalm()) return;
  row.querySelectorAll(".white, .black").forEach((peg, place) => {
    peg.animate({ scale: [0, 1.4, 1] }, { duration: 260, delay: 110 * place, fill: "backwards" });
  });
});

stage.addEventListener("redrawn", showRow);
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
  else if (key === "Enter" && isForThePage(event)) guess.click();
  else return;
  event.preventDefault();
  guess.focus({ preventScroll: true }); // so that Enter guesses
});
