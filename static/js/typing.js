// When a reply redraws a form, nothing that was typed or pressed meanwhile is lost, and the pressed button stays put.
//   data-removes, data-swaps  on a button: the rows, such as "dwarves-3", whose ids its reply changes.
//   data-refocus              on a control: it gets the focus if the reply takes away the control that had it.
//   data-own-fields           on a request's target: the page's own script looks after its fields.
import { hideBanner } from "./banner.js";
import { TEXT_BOX } from "./gestures.js";
import { cancel, onHtmx, queued } from "./live.js";
import { rememberPosition, revealAlert } from "./reveal.js";

const byId = (id) => document.getElementById(id);
const isTicked = (box) => box.matches("[type=radio], [type=checkbox]");
const fieldsIn = (form) => [...(form?.querySelectorAll("input:not([type=hidden], [type=file]), select, textarea") ?? [])];
const idOf = (box) => box.id || `${box.name}=${box.value}`;

/** Returns a map from the id of each field of the form to its value. */
export const fieldValuesIn = (form) => new Map(fieldsIn(form).map((box) => [idOf(box), isTicked(box) ? box.checked : box.value]));

const redrawsItsForm = (ctx) => ctx.valuesSent && ctx.target.contains(ctx.request.form);

onHtmx("before:request", (ctx) => {
  if (ctx.request.form && !ctx.target.matches("[data-own-fields]")) ctx.valuesSent ??= fieldValuesIn(ctx.request.form);
});

/** Returns the id that an element will have after a reply has removed or swapped rows, or null if its row is removed. */
function idAfter({ request, response }, id) {
  const { removes = "", swaps = "" } = (response.raw.ok && request.submitter?.dataset) || {};
  const [gone, pair] = [removes, swaps].map((rows) => rows.split(" ").filter(Boolean));
  let isGone = false;
  const after = id.replace(/([a-z]+)-(\d+)/g, (row, list, place) => {
    if (pair.length === 2 && pair.includes(row)) return pair[1 - pair.indexOf(row)];
    const removed = Number(gone.find((each) => each.startsWith(`${list}-`))?.slice(list.length + 1) ?? Infinity);
    isGone ||= Number(place) === removed;
    return `${list}-${place - (place > removed)}`;
  });
  return isGone ? null : after;
}

/** Returns the fields, as [id, value], that the user has changed since the request was sent. */
const typedMeanwhile = (ctx) => [...fieldValuesIn(ctx.request.form)].filter(([id, state]) => ctx.valuesSent.get(id) !== state && idAfter(ctx, id));

// If the reply lacks a box that was typed into meanwhile, it is asked for again, with the typing. A move is never repeated.
onHtmx("after:request", (ctx, event) => {
  const { form, submitter } = ctx.request;
  if (!redrawsItsForm(ctx) || !submitter || ctx.hx.redirect || form.elements.revision) return;
  if (!typedMeanwhile(ctx).some(([id]) => byId(id) && !ctx.text.includes(`id="${idAfter(ctx, id)}"`))) return;
  cancel(event);
  form.requestSubmit(submitter);
});

onHtmx("before:swap", (ctx) => {
  if (typeof ctx.target === "string") ctx.target = document.querySelector(ctx.target); // from HX-Retarget
  if (!redrawsItsForm(ctx)) return;
  const [typed, active] = [typedMeanwhile(ctx), document.activeElement];
  const isBeingUsed = active.matches("input, select, textarea") && active.id && (active !== ctx.focused || typed.some(([id]) => id === active.id));
  ctx.kept = {
    typed: new Map(typed.map(([id, state]) => [idAfter(ctx, id), state])),
    caret: isBeingUsed && { id: idAfter(ctx, active.id), start: active.selectionStart, end: active.selectionEnd },
    restorePosition: rememberPosition(ctx.request.submitter),
  };
  for (const waiting of queued) {
    if (waiting === ctx || !waiting.buttonId) continue;
    waiting.buttonId = idAfter(ctx, waiting.buttonId);
    waiting.isDropped ||= !waiting.buttonId;
  }
  hideBanner();
});

onHtmx("after:swap", (ctx) => {
  if (!ctx.kept) return;
  const { typed, caret, restorePosition } = ctx.kept;
  resetFields(byId(ctx.request.form.id), typed);
  restorePosition();
  refocus(ctx.target, ctx.focused);
  ctx.onRedrawn?.();
  if (!caret) return revealAlert(ctx.target);
  byId(caret.id)?.focus();
  if (caret.start != null) byId(caret.id)?.setSelectionRange(caret.start, caret.end);
});

/** Sets the fields to what the server has sent, except for those that were `typed` into since. */
function resetFields(form, typed) {
  for (const box of fieldsIn(form)) {
    const usual = box.options ? (box.querySelector("[selected]") ?? box.options[0]).value : box.defaultValue;
    const state = typed.get(idOf(box)) ?? (isTicked(box) ? box.defaultChecked : usual);
    if (isTicked(box)) box.checked = state;
    else if (box.value !== state) box.value = state;
  }
}

/** Focuses the reply's autofocus control. If the focus was lost in the swap, puts it on the [data-refocus] control. */
function refocus(part, before) {
  const offered = part.querySelector("[autofocus]");
  offered?.focus();
  if (offered?.matches(TEXT_BOX)) offered.select();
  const isLost = document.activeElement === document.body || document.activeElement.disabled;
  if (isLost && before !== document.body) part.querySelector("[data-refocus]")?.focus({ preventScroll: true });
}
