// Shows each day of a Gold Fetchers run: from a reply, or at once from the day that was fetched ahead.
import { setAddress } from "../address.js";
import { hideBanner, showBanner } from "../banner.js";
import { cancel, htmx, onHtmx, queued } from "../live.js";
import { rememberPosition } from "../reveal.js";
import { report } from "../failures.js";
import { DayAhead } from "./ahead.js";
import { DAY_MS, figuresOn, planDay, stopAnimations } from "./motion.js";

export const stage = document.querySelector("#stage");
export const part = (id) => document.getElementById(id);
export const today = () => Number(stage.dataset.day);
export const isOver = () => today() >= Number(stage.dataset.lastDay);
export const takesOrders = () => "takesOrders" in stage.dataset;
export const dayLength = () => DAY_MS / Number(part("speed").value);
export const onNewDay = (react) => stage.addEventListener("new-day", react);

let ahead = null;
let mustFetchNextDay = true;

/** Records what the stage shows now. Returns a function to call after the stage has changed, which starts the animation. */
function beforeDrawing() {
  const focused = document.activeElement;
  const [day, figures, restorePosition] = [today(), figuresOn(stage), rememberPosition(focused.closest(".pager"))];
  [ahead, mustFetchNextDay] = [null, true];
  return (motion) => {
    restorePosition();
    if (!focused.isConnected) (part("outcome") ?? stage.querySelector(".send") ?? part("next")).focus({ preventScroll: true });
    setAddress(stage.dataset.url);
    if (stage.dataset.notice) showBanner(stage.dataset.notice, { calm: true });
    else hideBanner();
    if (part("copy-at")) part("copy-at").value = today();
    if (today() === day) return;
    stage.dispatchEvent(new Event("new-day"));
    stopAnimations();
    if (today() === day + 1 || (takesOrders() && today() > day)) (motion ?? planDay(stage, stage, dayLength(), figures))();
  };
}

onHtmx("before:swap", (ctx) => {
  if (ctx.target !== stage) return;
  const [day, url, leavers, afterDrawing] = [today(), stage.dataset.url, lanesWithLeavers(), beforeDrawing()];
  ctx.afterDrawing = () => {
    afterDrawing();
    if (today() === day && stage.dataset.url === url) animateOrder(leavers);
  };
});
onHtmx("after:swap", (ctx) => ctx.afterDrawing?.());

const lanesWithLeavers = () => [...stage.querySelectorAll(".lane:has(.leaving)")].map((lane) => lane.id);

/** Animates the team that has just been sent, as it walks out of the hall. */
function animateOrder(before) {
  const lanes = lanesWithLeavers();
  if (lanes.length === before.length && lanes.every((lane) => before.includes(lane))) return;
  stopAnimations();
  const sent = lanes.find((lane) => !before.includes(lane));
  if (sent && takesOrders()) planDay(stage, stage, dayLength() / 2, [], `#${sent} .leaving`)();
}

onHtmx("before:request", (ctx, event) => {
  if (ctx.control.id === "ahead") ctx.askedOn = `${today()} ${stage.dataset.url}`;
  if (ctx.control.id !== "moves") return;
  const { request } = ctx;
  // While a press waited, its button may have come to mean something else, such as ending a day of orders.
  if (request.body.get("move") !== ctx.fieldsAtPress.get("move")) return cancel(event);
  if (request.body.get("move") !== "next" || !ahead) return;
  request.body.set("drawn", "1"); // so that the reply has the day after
  request.keepalive = true; // a reload must not lose a day that was shown
  ctx.drawn = ahead;
  // The reply is read only after the frame, as preparing the day after would delay it.
  ctx.fetch = async (...given) => (await Promise.all([fetch(...given), draw(ctx.drawn)]))[0];
});

async function draw(day) {
  try {
    const [motion, afterDrawing] = [day.motion(dayLength()), beforeDrawing()];
    day.draw();
    afterDrawing(motion);
  } catch (error) {
    report(error);
  }
  await new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 50); // a hidden tab draws no frames
  });
  htmx.process(stage);
}

onHtmx("after:request", (ctx, event) => {
  const revision = ctx.response.headers.get("X-Revision");
  if (ctx.drawn && revision !== null) {
    for (const field of stage.querySelectorAll("[name=revision]")) field.value = revision;
    cancel(event);
    storeNextDay(ctx.text);
  } else if (ctx.control.id === "ahead") {
    cancel(event);
    if (!mustFetchNextDay && ctx.askedOn === `${today()} ${stage.dataset.url}`) storeNextDay(ctx.text);
  }
});

/** Keeps the next day's HTML for the next click, and prepares its animation. */
function storeNextDay(html) {
  mustFetchNextDay = false;
  ahead = html ? new DayAhead(stage, html) : null;
  ahead?.prepare(dayLength());
}

// A day that the server didn't store is taken back.
document.body.addEventListener("failed", ({ detail: { ctx, error } }) => {
  if (!ctx.drawn) return;
  const afterDrawing = beforeDrawing();
  ctx.drawn.takeBack();
  htmx.process(stage);
  afterDrawing();
  error.message += ` The page is back ${today() < 0 ? "at the start" : `on day ${today()}`}.`;
});

/** Asks the server for the next day, unless the page has it or other requests are waiting. */
function fetchAhead() {
  if (!mustFetchNextDay || queued.size || isOver() || takesOrders() || !part("ahead")) return;
  mustFetchNextDay = false;
  htmx.trigger(part("ahead"), "fetch-ahead");
}
onHtmx("finally:request", (ctx) => ctx.hasFailed || fetchAhead());
fetchAhead();
