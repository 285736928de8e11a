// The controls of a Gold Fetchers run. The server decides what every day looks like.
import { setAddress } from "../address.js";
import { hideBanner, showBanner } from "../banner.js";
import { isForThePage } from "../gestures.js";
import { morph, request, RequestQueue } from "../requests.js";
import { animateDay, figuresOn, stopAnimations } from "./motion.js";

const DAY_MS = 1700;

const stage = document.querySelector("#stage");
const part = (id) => document.getElementById(id);
const today = () => Number(stage.dataset.day);
const isOver = () => today() >= Number(stage.dataset.lastDay);
const dayLength = () => DAY_MS / Number(part("speed").value);

const queue = new RequestQueue(() => {
  showDayInControls();
  setPlaying(false);
});
let shownDay = today();
let isTypingADay = false;
let playing = false;
let nextTick;

function move(name, day) {
  queue.add(async () => {
    if (name === "previous" ? today() < 0 : name !== "to" && isOver()) return;
    const body = new FormData(part("moves"));
    body.set("move", name);
    body.set("day", day ?? "");
    await show(await request(part("moves").action, body));
  }, name === "to" && "jump");
}

function moveByHand(name, day) {
  isTypingADay = false;
  setPlaying(false);
  move(name, day);
}

/** `url` gives the address only when its turn comes, as it may name the day. */
function look(url, focus) {
  queue.add(async () => {
    await show(await request(url()));
    part(focus)?.focus();
  });
}

function showDayInControls() {
  part("slider").value = today();
  if (today() !== shownDay && !isTypingADay) part("day").value = today() < 0 ? "" : today();
}

async function show({ content }) {
  const pager = document.activeElement.closest(".pager");
  const top = pager?.getBoundingClientRect().top;
  const figures = figuresOn(stage);
  await morph(stage, content);
  if (pager?.isConnected) scrollBy(0, pager.getBoundingClientRect().top - top);
  if (!queue.hasWaiting) showDayInControls();
  setAddress(stage.dataset.url);
  if (stage.dataset.notice) showBanner(stage.dataset.notice, { calm: true });
  else hideBanner();
  if (part("copy-at")) part("copy-at").value = today();
  if (today() === shownDay) return;

  stopAnimations();
  if (today() === shownDay + 1) animateDay(stage, dayLength(), figures);
  shownDay = today();
  clearTimeout(nextTick);
  if (isOver()) setPlaying(false);
  if (playing) nextTick = setTimeout(() => move("next"), dayLength());
}

function setPlaying(wanted) {
  playing = wanted && !isOver();
  clearTimeout(nextTick);
  part("play").querySelector("span").textContent = playing ? "Pause" : "Play";
  part("play").querySelector("use").setAttribute("href", playing ? "#icon-pause" : "#icon-play");
  if (playing) move("next");
}

stage.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.id === "moves") moveByHand(event.submitter.value);
  else if (form.id === "jump") moveByHand("to", part("day").value);
  else look(() => `?${new URLSearchParams(new FormData(form))}`); // the focus stays, so that Enter finds the next
});

stage.addEventListener("input", ({ target }) => {
  if (target.id === "slider") moveByHand("to", target.value);
  else if (target.id === "day") isTypingADay = true;
});
stage.addEventListener("focusout", () => (isTypingADay = false));
stage.addEventListener("change", ({ target }) => {
  if (target.id === "day" && target.validity.valid) moveByHand("to", target.value);
});
// The day box would be rewritten under the fingers of someone typing into it.
stage.addEventListener("focusin", ({ target }) => target.id === "day" && setPlaying(false));

stage.addEventListener("click", (event) => {
  if (event.target.closest("#play")) return setPlaying(!playing);
  const link = event.target.closest("a[data-view], a[data-day], #day-link");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const url = link.getAttribute("href");
  if (link.id === "day-link") copyLink(url);
  else if (link.dataset.day) moveByHand("to", link.dataset.day);
  else if (link.closest(".pager")) look(() => url);
  else look(() => url, link.id === "unpick" ? pickedFigure() : "picked-name");
});

const pickedFigure = () => stage.querySelector("[aria-current]")?.id ?? "side";

async function copyLink(url) {
  setAddress(url);
  try {
    await navigator.clipboard.writeText(new URL(url, location.href).href);
    showBanner("Copied the link to this day. Others can open it only if it is a share link.", { calm: true });
  } catch {
    showBanner("The address bar now holds the link to this day.", { calm: true });
  }
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const step = { ArrowLeft: "previous", ArrowRight: "next" }[key];
  if (step && !target.closest("input, select, .scrolls, .menu[open]")) {
    event.preventDefault();
    if (!event.repeat || queue.isIdle) moveByHand(step); // a held key must not run on after it is let go
  } else if (key === " " && (isForThePage(event) || target.matches("a, #slider"))) {
    event.preventDefault();
    if (!event.repeat) setPlaying(!playing);
  }
});
