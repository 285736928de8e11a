// What all htmx requests share: queueing, failures and redirects.
// The templates say what each control asks for. Two attributes are our own:
//   data-once    on a button: a press does nothing while an earlier press of it is unanswered.
//   data-silent  on a request that nobody waits for: if it fails, nothing is said.
import htmx from "../vendor/htmx/htmx.esm.min.js";
import { hideBanner } from "./banner.js";
import { leaving } from "./gestures.js";
import { report, errorInResponse, errorForNoAnswer } from "./failures.js";

export { htmx };

/** Listens to one of htmx's events. The listener gets the request's context, and the event. */
export function onHtmx(name, listener) {
  document.addEventListener(`htmx:${name}`, (event) => event.detail.ctx && listener(event.detail.ctx, event));
}

/** Cancels a request at this event, and keeps later listeners from getting the event. */
export function cancel(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** The requests with hx-sync="…:queue all" that wait or are in progress, in their order. */
export const queued = new Set();

// We add these fields to htmx's context of each request. Other scripts add fields that only they read.
//   control        the element that made the request
//   buttonId       the id of the button that was pressed, if any
//   fieldsAtPress  the form's data at the time of the press
//   focused        the element that had the focus then
//   isDropped      set if the request must not be sent after all
//   hasFailed      set if it got an error or no answer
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
  if (ctx.isDropped || hasLostItsButton || !ctx.target?.isConnected || isSuperseded(ctx)) return cancel(event);
  if (!request.form) return;
  Object.assign(request, { submitter: button, form: button?.form ?? request.form });
  const fields = new FormData(request.form, button);
  for (const [name, value] of Object.entries(ctx.vals ?? {})) fields.set(name, value);
  if (request.method === "GET") request.action = `${request.action.split("?")[0]}?${new URLSearchParams(fields)}`;
  else request.body = request.body instanceof FormData ? fields : new URLSearchParams(fields);
});

/** Whether a later request from the same typing or dragging is waiting. Only the latest is worth sending. */
function isSuperseded(ctx) {
  return ctx.sourceEvent.type === "input" && [...queued].some((other) => other !== ctx && other.control === ctx.control);
}

let lastFailure = null; // its `error`, and the `control` that had asked

/** Whether the page made the request by itself, as in polling. Its success hides only its own earlier error. */
const isAutomatic = (ctx) => ctx.control.matches("[data-silent]") || ["every", "poll"].includes(ctx.sourceEvent.type);

onHtmx("after:request", (ctx, event) => {
  const error = errorInResponse(ctx.response.raw, ctx.text);
  if (error) {
    cancel(event); // its text must not be read as HTML
    return fail(ctx, error);
  }
  if (lastFailure && (!isAutomatic(ctx) || ctx.control === lastFailure.control)) hideBanner(lastFailure.error.message);
  if (ctx.hx.redirect) prepareRedirect(ctx);
});

onHtmx("error", (ctx, { detail }) => {
  const hasArrived = ctx.text !== undefined;
  fail(ctx, hasArrived ? detail.error : errorForNoAnswer(ctx.request.body));
});

/** Reports a failed request, and drops the presses that were meant to follow it. `error` may be a promise. */
async function fail(ctx, error) {
  ctx.hasFailed = true;
  if (queued.has(ctx)) dropWaiting();
  if (ctx.control.matches("[data-silent]")) return;
  const isPolling = ctx.sourceEvent.type === "every";
  if (isPolling && ctx.response?.status < 500) ctx.control.remove(); // asking again won't help
  error = await error;
  lastFailure = { error, control: ctx.control };
  htmx.trigger(document.body, "failed", { ctx, error }); // a page may add to the message
  report(error);
}

function dropWaiting() {
  for (const ctx of queued) ctx.isDropped = true;
}

/** Drops the waiting requests, and makes sure that the redirect loads the page. */
function prepareRedirect(ctx) {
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
