// Puts a draft back into its form: when the page opens, and when a move brings up a form that has one.
//   data-redraw  on a form whose boxes depend on its draft: the field that asks the server to draw it again.
//                Such a form has "redraw" in its hx-trigger.
//   data-unfolds on a form: the <details> around it open when its draft comes back.
// A <details class="fold"> opens when a field in it gets a value back.
import { hideBanner, showBanner } from "./banner.js";
import { pauseSavingFor, draftOf, dropDraft, fillIn, saveDraft } from "./drafts.js";
import { htmx, onHtmx, queued } from "./live.js";
import { fieldValuesIn } from "./typing.js";

const RETRY_MS = 1500;
const IS_BACK = "Your draft is back as you left it.";

let retry = null; // set while a draft waits for the server to answer again
let due = null; // the id of a form whose draft is restored once no press waits

export function restoreDrafts() {
  if (!("posted" in document.body.dataset)) return [...document.forms].forEach((form) => restore(form));
  // A page that answers a post takes its form's address, so that reload and Back don't post again.
  if (document.referrer.startsWith(`${location.origin}/`)) history.replaceState(null, "", document.referrer);
  for (const form of document.forms) saveDraft(form, { sent: true });
}

/** Puts the form's draft back. A retry gives the `states` of its first try, so that later typing is kept too. */
function restore(form, states) {
  retry = null;
  const fields = form?.dataset.draft && draftOf(form);
  if (!fields) return states && pauseSavingFor(null);
  for (const fold of document.querySelectorAll("details:has([data-unfolds])")) fold.open ||= fold.contains(form);
  if (!form.dataset.redraw) {
    fillIn(form, fields);
    return openFilledFolds();
  }
  pauseSavingFor(form);
  htmx.trigger(form, "redraw", { fields, states: states ?? fieldValuesIn(form) });
}

function isFilledIn(box) {
  if (box.type === "checkbox") return box.checked;
  return box.value !== (box.defaultValue ?? ""); // a <select> has no default value
}

function openFilledFolds() {
  for (const fold of document.querySelectorAll("details.fold")) {
    fold.open ||= [...fold.querySelectorAll("input, select, textarea")].some(isFilledIn);
  }
}

// After Back, the browser may fill in the fields by itself.
addEventListener("pageshow", () => setTimeout(openFilledFolds));

const draftBeingRestored = (ctx) => ctx.sourceEvent.type === "redraw" && ctx.sourceEvent.detail;

// A press must not overtake the draft that it was meant for.
onHtmx("config:request", () => retry?.());

onHtmx("before:request", (ctx) => {
  const { form, body } = ctx.request;
  ctx.draftName = form?.dataset.draft;
  if (!draftBeingRestored(ctx)) return;
  ctx.valuesSent = draftBeingRestored(ctx).states;
  for (const name of new Set(body.keys())) if (!["csrf_token", "revision"].includes(name)) body.delete(name);
  for (const [name, value] of [...draftBeingRestored(ctx).fields, [form.dataset.redraw, "redraw"]]) body.append(name, value);
});

onHtmx("after:request", (ctx) => ctx.hx.redirect && saveDraft(ctx.request.form, { sent: true }));

onHtmx("before:swap", (ctx) => {
  if (!draftBeingRestored(ctx)) return;
  pauseSavingFor(null);
  ctx.refusal = ctx.target.querySelector("p[role=alert]")?.textContent; // such as that another tab has moved the run
});

onHtmx("after:swap", (ctx) => {
  const form = ctx.kept && document.getElementById(ctx.request.form.id);
  if (!form) return;
  if (ctx.kept.typed.size) openFilledFolds();
  // After a move the form may be another draft's, such as the next quarter's.
  const isSameDraft = form.dataset.draft === ctx.draftName;
  if (ctx.kept.typed.size || (isSameDraft && !draftBeingRestored(ctx))) saveDraft(form, { sent: Boolean(form.querySelector("[type=file]")) });
  else if (!isSameDraft) due = form.id;
  if (!draftBeingRestored(ctx)) return;
  if (ctx.refusal) return showBanner(`${ctx.refusal} ${IS_BACK}`, { calm: true });
  showBanner(IS_BACK, { passing: true });
  setTimeout(hideBanner, 4000, IS_BACK);
});

onHtmx("finally:request", (ctx) => {
  const isWorthRetrying = ctx.hasFailed && !(ctx.response?.status < 500);
  if (draftBeingRestored(ctx) && isWorthRetrying) {
    retry = () => restore(ctx.request.form, draftBeingRestored(ctx).states);
    setTimeout(() => retry?.(), RETRY_MS);
  } else if (draftBeingRestored(ctx)) pauseSavingFor(null);
  if (due && !queued.size) restore(document.getElementById(due));
  if (!queued.size) due = null;
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-drops-draft]")) return;
  dropDraft(target.form);
  location.reload();
});
