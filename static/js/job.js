// Follows long work: starts it on a first visit, and refreshes its part of the page until it ends.
import htmx from "../vendor/htmx/htmx.esm.min.js";

const POLL_MS = 500;
const work = document.querySelector("#work");

document.querySelector("form[data-start]")?.requestSubmit();

while (work.querySelector("[data-working]")) {
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  await htmx.ajax("GET", location.href, { source: work, target: work, select: "#work", swap: "outerMorph" });
}
