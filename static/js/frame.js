// What every page shares.
import { showBanner } from "./banner.js";
import "./downloads.js";
import { htmx } from "./live.js";
import "./outdated.js";
import { restoreDrafts } from "./restoring.js";
import { reveal, revealAlert } from "./reveal.js";
import "./typing.js";
import "./typing_ahead.js";

htmx.process(document.body); // by itself, htmx would do this a moment later
restoreDrafts();
// After a reload or Back the page has no news, and the reader keeps their place.
if (performance.getEntriesByType("navigation")[0]?.type === "navigate") addEventListener("load", () => setTimeout(revealAlert, 0, document));

async function copyFrom(box) {
  box.select();
  await navigator.clipboard?.writeText(box.value).then(() => showBanner("Copied the link.", { calm: true }), () => {});
}

document.addEventListener("click", ({ target }) => {
  if (target.dataset.copy) copyFrom(document.getElementById(target.dataset.copy));
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(target) || target.closest("a")) menu.open = false;
  }
});

document.addEventListener("toggle", ({ target }) => target.matches(".menu[open]") && reveal(target.querySelector(".menu-body")), true);

// A menu's name box gets the focus in the click itself. The event "toggle" may come after the first keys are typed.
// The second press of a double click takes the focus away, so it is given back.
for (const type of ["click", "dblclick"]) {
  document.addEventListener(type, (event) => {
    const menu = event.target.closest(".menu > summary")?.parentElement;
    const box = menu?.querySelector("[name=title]");
    if (!box) return;
    event.preventDefault();
    if (type === "click") menu.open = !menu.open;
    if (!menu.open) return;
    box.focus({ preventScroll: true });
    box.select();
  });
}

document.addEventListener("keydown", ({ key }) => {
  const menu = document.querySelector(".menu[open]");
  if (key === "Escape" && menu) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});

// Back may bring a page out of the browser's memory, as it stood before later moves. Drafts survive the reload.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
