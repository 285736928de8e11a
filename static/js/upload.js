// Dropping files, and line numbers beside a text box.
import { showBanner } from "./banner.js";
import { saveDraft } from "./drafts.js";
import { reveal } from "./reveal.js";

const zones = [...document.querySelectorAll(".drop-zone")];
// With a single zone, a file dropped anywhere is meant for it.
const zoneAt = (target) => target.closest?.(".drop-zone") ?? (zones.length === 1 ? zones[0] : null);
const carriesFiles = (event) => zones.length > 0 && event.dataTransfer.types.includes("Files");
const highlight = (over) => zones.forEach((zone) => zone.classList.toggle("over", zone === over));

document.addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  highlight(zoneAt(event.target));
});
document.addEventListener("dragleave", () => highlight(null));
document.addEventListener("drop", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault(); // or the browser would leave the page to show the file
  highlight(null);
  const input = zoneAt(event.target)?.querySelector("input");
  if (!input) return;
  if (event.dataTransfer.files.length > 1 && !input.multiple) return showBanner("Drop one file at a time.");
  input.files = event.dataTransfer.files;
  checkChosenFiles(input);
});

/** Refuses files that are too large to upload, and marks the drop zone as filled or empty. */
function checkChosenFiles(input) {
  const bytes = [...input.files].reduce((sum, file) => sum + file.size, 0);
  if (bytes > Number(input.dataset.maxBytes)) {
    input.value = "";
    showBanner(`That is ${Math.round(bytes / 2 ** 20)} MB, which is too large to upload.`);
  }
  input.closest(".drop-zone").classList.toggle("filled", input.files.length > 0);
}

document.addEventListener("change", ({ target }) => target.type === "file" && checkChosenFiles(target));

// Only the numbers in sight are drawn, so that a long file costs no more than a short one.
function numberLines(box) {
  const lineHeight = parseFloat(getComputedStyle(box).lineHeight);
  const first = Math.floor(box.scrollTop / lineHeight);
  const links = document.querySelectorAll(`[data-line][href="#${box.id}"]`);
  const faulty = [...links].map((link) => Number(link.dataset.line));
  const numbers = Array.from({ length: Math.ceil(box.clientHeight / lineHeight) + 1 }, (_, row) => {
    const number = document.createElement(faulty.includes(first + row + 1) ? "mark" : "span");
    number.textContent = first + row + 1;
    return [number, "\n"];
  });
  const gutter = box.previousElementSibling;
  gutter.replaceChildren(...numbers.flat());
  gutter.style.top = `${first * lineHeight - box.scrollTop}px`;
}

const resizes = new ResizeObserver((changes) => changes.forEach(({ target }) => numberLines(target)));

function refresh() {
  for (const box of document.querySelectorAll(".text-box textarea")) {
    resizes.observe(box);
    numberLines(box);
  }
  document.querySelectorAll(".drop-zone input").forEach(checkChosenFiles);
}
refresh();
document.addEventListener("htmx:after:swap", refresh);
document.addEventListener("scroll", ({ target }) => target.matches?.(".text-box textarea") && numberLines(target), true);

// The server uses a chosen file or run before the text box, so typing clears that choice. Outputs are different: all are checked.
document.addEventListener("input", ({ target }) => {
  if (!target.matches(".text-box textarea:not([data-beside-files] *)")) return;
  for (const other of target.closest("section, form").querySelectorAll("[type=file], #run")) other.value = "";
  // An emptied box no longer holds that file's text.
  if (!target.value) target.closest(".text-box").querySelector("[name=file_name]")?.setAttribute("value", "");
  document.querySelectorAll(".drop-zone input").forEach(checkChosenFiles);
  saveDraft(target.form);
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-line]");
  if (!link) return;
  event.preventDefault();
  const box = document.querySelector(link.hash);
  const lines = box.value.split("\n", Number(link.dataset.line));
  const end = lines.join("\n").length;
  box.focus();
  box.setSelectionRange(end - lines.at(-1).length, end);
  box.scrollTop = (lines.length - 3) * parseFloat(getComputedStyle(box).lineHeight);
  numberLines(box);
  reveal([...box.previousElementSibling.children].find((number) => number.textContent === link.dataset.line));
});
