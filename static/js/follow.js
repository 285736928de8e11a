// "Follow", on a shared run: the page moves when the owner does, until the viewer makes a move of their own.
// A member of a live class follows from the start, as their button has `data-always`.
// The button's request is answered when the run has moved. This script asks again after each answer.
import { cancel, htmx, onHtmx, queued } from "./live.js";
import { report } from "./failures.js";

const RETRY_MS = 2000;
const HIDDEN_MS = 300;

const button = document.querySelector("#follow");
const storageKey = button?.getAttribute("hx-get");
const follower = Math.random().toString(36).slice(2);
const isFollowing = () => button?.ariaPressed === "true";
let page = {};
let seen = "";
let timer;

/**
 * Makes the Follow button work. All options may be left out:
 *   picked()        gives the query of what the viewer has picked.
 *   onStart()       is called when following starts.
 *   read(response)  reads a reply that htmx is not to swap in.
 *   show(content)   shows what was read. If it gives false, the reply is asked for again.
 */
export function offerFollowing(options = {}) {
  page = { picked: () => "", ...options };
  button?.addEventListener("click", () => (isFollowing() ? stopFollowing() : startFollowing()));
  if (button && ("always" in button.dataset || sessionStorage.getItem(storageKey))) startFollowing();
}

function startFollowing() {
  button.ariaPressed = true;
  sessionStorage.setItem(storageKey, "on");
  seen = "";
  page.onStart?.();
  ask();
}

export function stopFollowing() {
  if (!isFollowing()) return;
  button.ariaPressed = false;
  sessionStorage.removeItem(storageKey);
  clearTimeout(timer);
  htmx.trigger(button, "htmx:abort");
}

/** Asks the server for the owner's next move. */
function ask() {
  clearTimeout(timer);
  // A hidden tab would hold one of the few connections that a browser allows.
  if (document.hidden) timer = setTimeout(ask, HIDDEN_MS);
  else htmx.trigger(button, "poll");
}

const onFollow = (name, listener) => onHtmx(name, (ctx, event) => ctx.control === button && listener(ctx, event));

onFollow("before:request", (ctx) => {
  ctx.picked = page.picked();
  ctx.request.action += ctx.picked;
  Object.assign(ctx.request.headers, { "X-Seen": seen, "X-Follower": follower });
});

onFollow("before:response", (ctx, event) => {
  const response = ctx.response.raw;
  if (!page.show || response.status !== 200) return;
  cancel(event);
  ctx.showing = page.read(response).then(page.show).then((isShown) => isShown !== false && markSeen(response));
});

onFollow("after:request", (ctx, event) => {
  // A pick of the viewer's own has overtaken this reply, so it is asked for again.
  if (ctx.response.status !== 200 || queued.size || ctx.picked !== page.picked()) return cancel(event);
  markSeen(ctx.response);
  // Followers all get the same stage, whose forms therefore come without the visitor's own token.
  const token = document.querySelector("[name=csrf_token]")?.value ?? "";
  ctx.text = ctx.text.replaceAll('name="csrf_token" value=""', `name="csrf_token" value="${token}"`);
});

const markSeen = (response) => (seen = response.headers.get("X-Revision"));

onFollow("finally:request", async (ctx) => {
  await ctx.showing?.catch((error) => ctx.request.signal.aborted || report(error));
  if (ctx.response?.status === 404) stopFollowing();
  if (!isFollowing() || (ctx.request.signal.aborted && !ctx.hasFailed)) return;
  timer = setTimeout(ask, ctx.hasFailed ? RETRY_MS : Number(ctx.response.headers.get("X-Pause")));
});
