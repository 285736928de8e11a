// What all of htmx's requests share: waiting their turn, failing, and leaving the page.
// The templates say what each control asks for. Two attributes are our own:
//   data-once    on a button: a press does nothing while an earlier press of it is unanswered.
//   data-silent  on a request that nobody waits for: if it fails, nothing is said.
import htmx from "../vendor/htmx/htmx.esm.min.js";
import { hideBanner } from "./banner.js";
import { leaving } from "./gestures.js";
import { report, troubleIn, troubleSending } from "./trouble.js";

export { htmx };

/** Listens to one of htmx's events. The listener gets the request's context, and the event. */
export function onHtmx(name, listener) {
  document.addEventListener(`htmx:${name}`, (event) => event.detail.ctx && listener(event.detail.ctx, event));
}

/** Stops a request at this event. No later listener hears of it. */
export function cancel(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** The requests with hx-sync="…:queue all" that wait or are under way, in their order. */
export const queued = new Set();

// Each context gets: the `control` that asked, its `buttonId`, its `fieldsAtPress`, and what was `focused` then.
onHtmx("config:request", (ctx, event) => {
  const { submitter, body } = ctx.request;
  if (submitter?.matches("[data-once]") && [...queued].some((other) => other.buttonId === submitter.id)) return cancel(event);
  Object.assign(ctx, { control: ctx.sourceElement, buttonId: submitter?.id, fieldsAtPress: body, focused: document.activeElement });
});

// On the window, so that it runs after every listener that may cancel the request.
addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  const owner = ctx.control.closest("[hx-sync], [hx-sync\\:inherited]");
  if (!(owner?.getAttribute("hx-sync") ?? owner?.getAttribute("hx-sync:inherited"))?.endsWith("queue all")) return;
  // htmx looks for the queue again when a request's turn comes. A link may have left the page by then.
  ctx.sourceElement = owner;
  queued.add(ctx);
});

// htmx reads a form when it is pressed. A press that had to wait must send the form as the earlier replies left it.
onHtmx("before:request", (ctx, event) => {
  const { request } = ctx;
  const button = ctx.buttonId ? document.getElementById(ctx.buttonId) : request.submitter;
  const hasLostItsButton = request.submitter && (!button?.isConnected || button.ariaDisabled === "true");
  if (ctx.isDropped || hasLostItsButton || !ctx.target?.isConnected || isOvertaken(ctx)) return cancel(event);
  if (!request.form) return;
  Object.assign(request, { submitter: button, form: button?.form ?? request.form });
  const fields = new FormData(request.form, button);
  for (const [name, value] of Object.entries(ctx.vals ?? {})) fields.set(name, value);
  if (request.method === "GET") request.action = `${request.action.split("?")[0]}?${new URLSearchParams(fields)}`;
  else request.body = request.body instanceof FormData ? fields : new URLSearchParams(fields);
});

/** Of several requests from typing or dragging, only the latest is worth sending. */
function isOvertaken(ctx) {
  return ctx.sourceEvent.type === "input" && [...queued].some((other) => other !== ctx && other.control === ctx.control);
}

let lastFailure = null; // its `trouble`, and the `control` that had asked

/** A request that nobody pressed for takes down no message but its own. */
const isUnasked = (ctx) => ctx.control.matches("[data-silent]") || ["every", "poll"].includes(ctx.sourceEvent.type);

onHtmx("after:request", (ctx, event) => {
  const trouble = troubleIn(ctx.response.raw, ctx.text);
  if (trouble) {
    cancel(event); // its text must not be read as HTML
    return fail(ctx, trouble);
  }
  if (lastFailure && (!isUnasked(ctx) || ctx.control === lastFailure.control)) hideBanner(lastFailure.trouble.message);
  if (ctx.hx.redirect) leaveFor(ctx);
});

onHtmx("error", (ctx, { detail }) => {
  const hasArrived = ctx.text !== undefined;
  fail(ctx, hasArrived ? detail.error : troubleSending(ctx.request.body));
});

/** Reports a failed request, and drops the presses that were meant to follow it. `trouble` may be a promise. */
async function fail(ctx, trouble) {
  ctx.hasFailed = true;
  if (queued.has(ctx)) dropWaiting();
  if (ctx.control.matches("[data-silent]")) return;
  const isPolling = ctx.sourceEvent.type === "every";
  if (isPolling && ctx.response?.status < 500) ctx.control.remove(); // asking again won't help
  trouble = await trouble;
  lastFailure = { trouble, control: ctx.control };
  htmx.trigger(document.body, "failed", { ctx, trouble }); // a page may add to the message
  report(trouble);
}

function dropWaiting() {
  for (const ctx of queued) ctx.isDropped = true;
}

function leaveFor(ctx) {
  dropWaiting();
  leaving();
  // To a place on this same page, a browser would only scroll.
  const url = new URL(ctx.hx.redirect, location.href);
  if (url.hash && url.pathname + url.search === location.pathname + location.search) ctx.hx.refresh = "true";
}

onHtmx("finally:request", (ctx) => queued.delete(ctx));

// htmx 4.0.1 prevents a link's default before it looks at the keys, so Ctrl+click would open no tab.
addEventListener("click", (event) => {
  if ((event.ctrlKey || event.metaKey || event.shiftKey) && event.target.closest("a[hx-get]")) event.stopPropagation();
}, true);
