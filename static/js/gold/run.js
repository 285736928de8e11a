// The controls of a Gold Fetchers run. The server decides what every day looks like.
import { setAddress } from "../address.js";
import { hideBanner, showBanner } from "../banner.js";
import { offerFollowing, stopFollowing, withOwnToken } from "../follow.js";
import { isForThePage, leaving, TEXT_BOX } from "../gestures.js";
import { morph, request, RequestQueue, Trouble } from "../requests.js";
import { DayAhead } from "./ahead.js";
import { figuresOn, planDay, stopAnimations } from "./motion.js";

const DAY_MS = 1700;
const STEPS = ["next", "end"]; // they stop at the last day

const stage = document.querySelector("#stage");
const part = (id) => document.getElementById(id);
const today = () => Number(stage.dataset.day);
const isOver = () => today() >= Number(stage.dataset.lastDay);
const takesOrders = () => "takesOrders" in stage.dataset;
const dayLength = () => DAY_MS / Number(part("speed").value);

const queue = new RequestQueue(() => {
  showDayInControls();
  setPlaying(false);
});
let shownDay = today();
let isTypingADay = false;
let playing = false;
let nextTick;
const ticked = new Set(); // also those on other pages of the hall
let ahead = null;
let drawings = 0; // a day that was fetched ahead of an earlier drawing is of no use

function move(name, day) {
  queue.add(async () => {
    if (name === "previous" ? today() < 0 : STEPS.includes(name) && isOver()) return;
    if (!STEPS.includes(name) && stage.querySelector(`.moves [value="${name}"][aria-disabled]`)) return;
    const body = new URLSearchParams(new FormData(part("moves")));
    body.set("move", name);
    body.set("day", day ?? "");
    if (name.startsWith("send ")) {
      body.delete("team");
      ticked.forEach((dwarf) => body.append("team", dwarf));
    }
    if (name === "next" && ahead) await drawAndStore(ahead, body);
    else {
      const reply = await request(part("moves").action, body);
      if (reply.response.ok && name.startsWith("send ")) body.getAll("team").forEach((dwarf) => ticked.delete(dwarf));
      await show(reply);
    }
  }, name === "to" && "jump");
}

/** The day is shown at once, and taken back if the server doesn't store it. */
async function drawAndStore(day, body) {
  body.set("drawn", "1");
  const storing = request(part("moves").action, body, { keepalive: true }); // a reload mustn't lose it
  const [, drawing] = await Promise.allSettled([storing, redraw(() => day.draw(), day.motion(dayLength())).then(afterTheFrame)]);
  const reply = await storing.catch(async (error) => {
    await redraw(() => day.takeBack());
    throw new Trouble(`${error.message} The page is back ${today() < 0 ? "at the start" : `on day ${today()}`}.`);
  });
  const revision = reply.response.headers.get("X-Revision");
  if (revision === null) return show(reply); // it had moved on elsewhere
  for (const field of stage.querySelectorAll("[name=revision]")) field.value = revision;
  if (drawing.reason) throw drawing.reason;
  holdAhead(reply.content);
}

function holdAhead(html) {
  ahead = html ? new DayAhead(stage, html) : null;
  ahead?.prepare(dayLength());
}

/** A hidden tab draws no frames. */
const afterTheFrame = () =>
  new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 50);
  });

async function fetchAhead() {
  const [drawing, url] = [drawings, new URL(stage.dataset.url, location.href)];
  url.pathname += "/ahead";
  url.searchParams.set("shown", today());
  const response = isOver() ? null : await fetch(url, { headers: { "HX-Request": "true" } }).catch(() => null);
  const html = response?.ok && (await response.text().catch(() => ""));
  if (drawing === drawings) holdAhead(html);
}
fetchAhead();

function moveByHand(name, day) {
  isTypingADay = false;
  stopFollowing();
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

async function show({ response, content }) {
  if (response.headers.has("HX-Redirect")) {
    queue.clear();
    leaving();
    return location.assign(response.headers.get("HX-Redirect"));
  }
  const [focused, leavers] = [document.activeElement, lanesWithLeavers()];
  const [day, url] = [today(), stage.dataset.url];
  await redraw(() => morph(stage, content));
  if (today() === day && stage.dataset.url === url) animateOrder(leavers);
  if (today() !== day) ticked.clear();
  for (const box of stage.querySelectorAll("[name=team]")) box.checked = ticked.has(box.value);
  if (!focused.isConnected) (part("outcome") ?? stage.querySelector(".send") ?? part("next")).focus({ preventScroll: true });
  // On a narrow screen the side panel is far below.
  const said = stage.querySelector("#orders [role=alert]") ?? (focused.id === "hint" && part("advice"));
  if (said && said.getBoundingClientRect().bottom > innerHeight) showBanner(said.textContent, { calm: said.id === "advice", passing: true });
  if (!queue.hasWaiting) fetchAhead();
}

const lanesWithLeavers = () => [...stage.querySelectorAll(".lane:has(.leaving)")].map((lane) => lane.id);

/** The team that has just been sent walks out of the hall. */
function animateOrder(before) {
  const lanes = lanesWithLeavers();
  if (lanes.length === before.length && lanes.every((lane) => before.includes(lane))) return;
  stopAnimations();
  const sent = lanes.find((lane) => !before.includes(lane));
  if (sent && takesOrders()) planDay(stage, stage, dayLength() / 2, [], `#${sent} .leaving`)();
}

async function redraw(draw, motion) {
  ahead = null;
  drawings++;
  const pager = document.activeElement.closest(".pager");
  const top = pager?.getBoundingClientRect().top;
  const figures = figuresOn(stage);
  await draw();
  if (pager?.isConnected) scrollBy(0, pager.getBoundingClientRect().top - top);
  if (!queue.hasWaiting) showDayInControls();
  setAddress(stage.dataset.url);
  if (stage.dataset.notice) showBanner(stage.dataset.notice, { calm: true });
  else hideBanner();
  if (part("copy-at")) part("copy-at").value = today();
  if (today() === shownDay) return;

  stopAnimations();
  if (today() === shownDay + 1 || (takesOrders() && today() > shownDay)) (motion ?? planDay(stage, stage, dayLength(), figures))();
  shownDay = today();
  clearTimeout(nextTick);
  if (isOver()) setPlaying(false);
  if (playing) nextTick = setTimeout(() => move("next"), dayLength());
}

function setPlaying(wanted) {
  playing = wanted && !isOver();
  clearTimeout(nextTick);
  part("play")?.querySelector("span").replaceChildren(playing ? "Pause" : "Play");
  part("play")?.querySelector("use").setAttribute("href", playing ? "#icon-pause" : "#icon-play");
  if (!playing) return;
  stopFollowing();
  move("next");
}

offerFollowing({
  show(html) {
    setPlaying(false);
    return queue.finished(() => redraw(() => morph(stage, withOwnToken(html))));
  },
  query() {
    const picked = new URL(stage.dataset.url, location.href).searchParams;
    picked.delete("day");
    return `?${picked}`;
  },
});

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
  if (target.name === "team") ticked[target.checked ? "add" : "delete"](target.value);
  if (target.id === "day" && target.validity.valid) moveByHand("to", target.value);
});
// The day box would be rewritten under the fingers of someone typing into it.
stage.addEventListener("focusin", ({ target }) => target.id === "day" && setPlaying(false));

stage.addEventListener("click", (event) => {
  if (event.target.closest("#play")) return setPlaying(!playing);
  const link = event.target.closest("a[data-view], a[data-day], #day-link");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const [url, send] = [link.getAttribute("href"), link.matches(".pot") && link.closest(".lane").querySelector(".send")];
  if (send) return moveByHand(send.value);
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
  const edit = (event.ctrlKey || event.metaKey) && !target.matches(TEXT_BOX) && { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
  if (edit && part(edit) && (!event.repeat || queue.isIdle)) {
    event.preventDefault();
    return moveByHand(edit);
  }
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const step = { ArrowLeft: "previous", ArrowRight: part("next").value }[key];
  if (step && !target.closest("input:not([type=checkbox]), select, .scrolls, .menu[open]")) {
    event.preventDefault();
    if (!event.repeat || (queue.isIdle && !takesOrders())) moveByHand(step); // a held key must not run on after it is let go
  } else if (key === " " && part("play") && (isForThePage(event) || target.matches("a, #slider"))) {
    event.preventDefault();
    if (!event.repeat) setPlaying(!playing);
  }
});
