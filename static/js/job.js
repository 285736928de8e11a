// Follows long work: starts it on a first visit, and refreshes its part of the page until it ends.
import "./forms.js";
import { morph, report, request } from "./requests.js";

const POLL_MS = 500;
const work = document.querySelector("#work");

document.querySelector("form[data-start]")?.requestSubmit();

while (work.querySelector("[data-working]")) {
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  try {
    await morph(work, (await request(location.href)).content);
  } catch (error) {
    report(error);
    if (error.response?.status < 500) work.querySelector("[data-working]").remove(); // asking again won't help
  }
}
