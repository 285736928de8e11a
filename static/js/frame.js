// What every page shares.
import { showBanner } from "./banner.js";
import "./downloads.js";
import "./forms.js";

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

document.addEventListener("toggle", ({ target }) => {
  const box = target.matches(".menu[open]") && target.querySelector("[name=title]");
  if (!box) return;
  box.focus();
  box.select();
}, true);

document.addEventListener("keydown", ({ key }) => {
  const menu = document.querySelector(".menu[open]");
  if (key === "Escape" && menu) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});

// Back may bring a page out of the browser's memory, as it stood before later moves. Drafts survive the reload.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
