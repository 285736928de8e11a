// The controls of a Gold Fetchers run. Its requests stand in the templates, and the server decides what every day looks like.
import { setAddress } from "../address.js";
import { showBanner } from "../banner.js";
import { offerFollowing, stopFollowing } from "../follow.js";
import { isShortcutKey, TEXT_BOX } from "../gestures.js";
import { cancel, onHtmx, queued } from "../live.js";
import { dayLength, isOver, onNewDay, part, stage, takesOrders, today } from "./days.js";

let playing = false;
let isTicking = false; // whether Play, and not a person, is pressing Next day
let nextTick;
let isTypingADay = false;
const ticked = new Set(); // also those on other pages of the hall

const press = (id) => part("moves").requestSubmit(part(id));
const isMove = (ctx) => ctx.control.matches("#moves, #jump, #scrub, #ask");
const isJump = (ctx) => ctx.control.matches("#jump, #scrub");
const sendsATeam = (ctx) => ctx.fieldsAtPress.get("move")?.startsWith("send ");

onHtmx("config:request", (ctx) => {
  if (!isMove(ctx) || isTicking) return;
  isTypingADay = false;
  stopFollowing();
  setPlaying(false);
});

onHtmx("before:request", (ctx) => {
  // The replies that a link waited for may have changed its address. Only with an id is it sure to be the same link.
  if (ctx.control.matches("a[id]")) ctx.request.action = ctx.control.getAttribute("hx-get");
  if (ctx.control.matches("a, #find")) ctx.request.action = onTheDayShown(ctx.request.action);
  if (isJump(ctx)) ctx.request.body.set("day", ctx.fieldsAtPress.get("day"));
  if (!isMove(ctx) || !sendsATeam(ctx)) return;
  ctx.request.body.delete("team");
  ticked.forEach((dwarf) => ctx.request.body.append("team", dwarf));
});

/** Sets the address's day to the day that is shown. A link that waited behind moves still names an earlier day. */
function onTheDayShown(address) {
  const [url, day] = [new URL(address, location.href), new URL(stage.dataset.url, location.href).searchParams.get("day")];
  if (day === null) url.searchParams.delete("day");
  else url.searchParams.set("day", day);
  return url.href;
}

onHtmx("before:swap", (ctx) => {
  ctx.before = { day: today(), picked: stage.querySelector("[aria-current]")?.id };
});

onHtmx("after:swap", (ctx) => {
  if (ctx.target !== stage) return;
  if (today() !== ctx.before.day) ticked.clear();
  if (ctx.response.raw.ok && sendsATeam(ctx)) ctx.request.body.getAll("team").forEach((dwarf) => ticked.delete(dwarf));
  for (const box of stage.querySelectorAll("[name=team]")) box.checked = ticked.has(box.value);
  moveTheFocus(ctx);
  // On a narrow screen the side panel is far below.
  const said = stage.querySelector("#orders [role=alert]") ?? (ctx.buttonId === "hint" && part("advice"));
  if (said && said.getBoundingClientRect().bottom > innerHeight) showBanner(said.textContent, { calm: said.id === "advice", passing: true });
});

function moveTheFocus({ control, before }) {
  if (control.id === "unpick") (part(before.picked) ?? part("side")).focus();
  else if (control.matches("a:not(.pager *)")) part("picked-name")?.focus();
}

onHtmx("finally:request", (ctx) => {
  if (ctx.hasFailed && stage === ctx.target) setPlaying(false);
  showDayInControls();
});

function showDayInControls() {
  if ([...queued].some(isJump)) return; // they already show where the run is going
  part("slider").value = today();
  if (!isTypingADay) part("day").value = today() < 0 ? "" : today();
}

onNewDay(() => {
  showDayInControls();
  clearTimeout(nextTick);
  if (isOver()) setPlaying(false);
  if (playing) nextTick = setTimeout(tick, dayLength() * (part("lair")?.dataset.raid === "today" ? 2 : 1)); // the flight takes a day's time
});

function tick() {
  isTicking = true;
  press("next");
  isTicking = false;
}

function setPlaying(wanted) {
  const willPlay = wanted && !isOver();
  if (willPlay === playing) return;
  playing = willPlay;
  clearTimeout(nextTick);
  part("play")?.querySelector("span").replaceChildren(playing ? "Pause" : "Play");
  part("play")?.querySelector("use").setAttribute("href", playing ? "#icon-pause" : "#icon-play");
  if (!playing) return;
  stopFollowing();
  tick();
}

offerFollowing({
  onStart: () => setPlaying(false),
  picked() {
    const picked = new URL(stage.dataset.url, location.href).searchParams;
    picked.delete("day");
    return `?${picked}`;
  },
});

stage.addEventListener("input", ({ target }) => (isTypingADay ||= target.id === "day"));
stage.addEventListener("focusout", ({ target }) => {
  isTypingADay = false;
  if (target.id === "day" && !target.validity.valid) showDayInControls();
});
// The day box would be rewritten under the fingers of someone typing into it.
stage.addEventListener("focusin", ({ target }) => target.id === "day" && setPlaying(false));

// These two listen in the capture phase, so that they run before htmx.
stage.addEventListener("change", (event) => {
  const { target } = event;
  if (target.name === "team") ticked[target.checked ? "add" : "delete"](target.value);
  if (target.id === "day" && !target.validity.valid) event.stopPropagation(); // leaving the box is no reason to complain
}, true);

stage.addEventListener("click", (event) => {
  if (event.target.closest("#play")) return setPlaying(!playing);
  const link = event.target.closest("a");
  const send = link?.matches(".pot") && link.closest(".lane").querySelector(".send");
  if (!send && !link?.matches("[data-day], #day-link")) return;
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  cancel(event);
  if (send) press(send.id);
  else if (link.id === "day-link") copyLink(link.getAttribute("href"));
  else {
    part("day").value = link.dataset.day;
    part("jump").requestSubmit();
  }
}, true);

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
  if (stage.closest("[data-embedded]") && !stage.contains(target)) return; // the rest of that page needs its keys
  const mayAct = !event.repeat || !queued.size; // a held key must not run on after it is let go
  const edit = (event.ctrlKey || event.metaKey) && !target.matches(TEXT_BOX) && { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
  if (edit && part(edit) && mayAct) {
    event.preventDefault();
    return press(edit);
  }
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const step = { ArrowLeft: "previous", ArrowRight: "next" }[key];
  if (step && !target.closest("input:not([type=checkbox]), select, .scrolls, .menu[open]")) {
    event.preventDefault();
    if (mayAct && !(event.repeat && takesOrders())) press(step);
  } else if (key === " " && part("play") && (isShortcutKey(event) || target.matches("a, #slider"))) {
    event.preventDefault();
    if (!event.repeat) setPlaying(!playing);
  }
});
