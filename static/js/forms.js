// Posts a form without leaving the page, and loses nothing that is typed or pressed meanwhile.
//   data-live         on a form: the id of the part of the page that its reply replaces.
//   data-keeps-files  the same, but only when a file is chosen, which a refusal must not drop.
//   data-redraw       on a form whose boxes depend on its draft: the field that asks the server to draw it again.
//   data-adds         on a button: its reply has a new box, which gets whatever is typed meanwhile.
//   data-gist         on a button: presses with different gists are different moves, even before the first is answered.
//   data-removes, data-swaps  on a button: the rows, such as "dwarves-3", whose ids its reply changes.
// The part gets the event "redrawn" after each reply.
import { hideBanner, showBanner } from "./banner.js";
import { awaitDraft, draftOf, dropDraft, fillIn, saveDraft } from "./drafts.js";
import { focusAfter, leaving, pressEnter, TEXT_BOX } from "./gestures.js";
import { morph, request, RequestQueue, Trouble } from "./requests.js";

const RETRY_MS = 1500;

const byId = (id) => document.getElementById(id);
const presses = new Set(); // those that wait or are under way
let restoreAgain = null; // set while a draft waits for the server to answer

export const queue = new RequestQueue(() => presses.clear());

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  const hasFile = [...form.querySelectorAll("[type=file]")].some((box) => box.files.length);
  if (!form.dataset.live && !(form.dataset.keepsFiles && hasFile)) return;
  event.preventDefault();
  // Changes to a draft may follow each other closely. Anything else waits to be seen before it is made again.
  const isEdit = submitter?.matches("[data-adds], [data-removes], [data-swaps]");
  const gist = !isEdit && (submitter?.dataset.gist ?? submitter ?? form);
  if (submitter?.ariaDisabled === "true" || (gist && [...presses].some((other) => other.gist === gist))) return;
  const press = { id: submitter?.id, gist, focused: document.activeElement, keys: submitter?.matches("[data-adds]") ? [] : null };
  presses.add(press);
  queue.add(async () => {
    if (restoreAgain) await restoreAgain();
    const button = press.id === "" ? submitter : byId(press.id);
    if (!submitter || button?.isConnected) await post(button?.form ?? form, button, press);
    presses.delete(press);
  });
});

async function post(form, button, press, draft) {
  const part = byId(form.dataset.live ?? form.dataset.keepsFiles);
  const sent = press.sent ?? statesIn(part);
  const { response, content } = await request(form.getAttribute("action"), draft ?? bodyOf(form, button));
  awaitDraft(null);
  if (response.headers.has("HX-Redirect")) return leaveFor(response.headers.get("HX-Redirect"), form);

  const idAfter = (id) => (response.ok && button ? renumbered(id, button.dataset) : id);
  const typed = [...statesIn(part)].filter(([id, state]) => sent.get(id) !== state && idAfter(id));
  const isHomeless = ([id]) => byId(id) && !content.includes(`id="${idAfter(id)}"`);
  // A draft that is drawn without a box that was typed into meanwhile is asked for again, with the typing in it.
  if (!draft && !form.elements.revision && typed.some(isHomeless)) return post(form, button, press);

  const active = document.activeElement;
  const isInABox = active.matches("input, select, textarea") && active.id;
  const caret = isInABox && (active !== press.focused || typed.some(([id]) => id === active.id)) && caretOf(active);
  const [draftBefore, top] = [form.dataset.draft, button?.getBoundingClientRect().top];
  hideBanner();
  await morph(part, content);
  resetFields(part, new Map(typed.map(([id, state]) => [idAfter(id), state])));
  presses.delete(press);
  for (const waiting of presses) waiting.id &&= idAfter(waiting.id);
  if (button?.isConnected && button.offsetWidth) scrollBy(0, button.getBoundingClientRect().top - top);
  refocus(part);
  if (response.ok) typeKeys(press.keys ?? []);
  if (caret) restoreCaret({ ...caret, id: idAfter(caret.id) });
  if (!caret) part.querySelector("[role=alert], [data-reveal]")?.scrollIntoView({ block: "nearest" });

  // After a move the form may be another draft's, such as the next quarter's.
  const redrawn = byId(form.id);
  const isSameDraft = redrawn?.dataset.draft === draftBefore;
  if (typed.length || (isSameDraft && !draft)) saveDraft(redrawn, { sent: !form.dataset.live });
  part.dispatchEvent(new Event("redrawn", { bubbles: true }));
  if (redrawn && !isSameDraft && !typed.length) await restore(redrawn); // before any press that waits
}

function bodyOf(form, button) {
  const body = new FormData(form);
  if (button?.name) body.set(button.name, button.value);
  return body;
}

function leaveFor(address, form) {
  queue.clear();
  presses.clear();
  saveDraft(form, { sent: true });
  leaving();
  const url = new URL(address, location.href);
  if (url.pathname + url.search === location.pathname + location.search) location.reload(); // which keeps its place
  else location.assign(url);
}

const isTicked = (box) => box.matches("[type=radio], [type=checkbox]");
const fieldsIn = (part) => [...part.querySelectorAll("input:not([type=hidden], [type=file]), select, textarea")];
const idOf = (box) => box.id || `${box.name}=${box.value}`;
const statesIn = (part) => new Map(fieldsIn(part).map((box) => [idOf(box), isTicked(box) ? box.checked : box.value]));
const caretOf = ({ id, selectionStart, selectionEnd }) => ({ id, selectionStart, selectionEnd });

/** To what the server has sent, but for what was `typed` since. */
function resetFields(part, typed) {
  for (const box of fieldsIn(part)) {
    const usual = box.options ? (box.querySelector("[selected]") ?? box.options[0]).value : box.defaultValue;
    const state = typed.get(idOf(box)) ?? (isTicked(box) ? box.defaultChecked : usual);
    if (isTicked(box)) box.checked = state;
    else if (box.value !== state) box.value = state;
  }
}

/** The id that an element has once rows are removed or swapped; null if it went with its row. */
function renumbered(id, { removes = "", swaps = "" }) {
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

/** The focus goes where the server says, or is kept from falling out of the page. */
function refocus(part) {
  const offered = part.querySelector("[autofocus]");
  offered?.focus();
  if (offered?.matches(TEXT_BOX)) offered.select();
  if (document.activeElement === document.body || document.activeElement.disabled) {
    part.querySelector("[data-refocus]")?.focus({ preventScroll: true });
  }
}

function restoreCaret({ id, selectionStart, selectionEnd }) {
  byId(id)?.focus();
  if (selectionStart != null) byId(id)?.setSelectionRange(selectionStart, selectionEnd);
}

/** Typing ahead of a box that is still on its way. */
function typeAhead(event, keys) {
  const { target } = event;
  const press = [...presses].findLast((each) => each.keys);
  if (!press || (target !== press.focused && !target.matches("body, button"))) return;
  const isLeadingSpace = keys[0] === " " && !press.keys.length;
  if (isLeadingSpace && target.matches("button")) return; // another press
  event.preventDefault();
  event.stopPropagation();
  if (!isLeadingSpace) press.keys.push(...keys);
}

addEventListener("keydown", (event) => {
  const { key } = event;
  const isForTheBox = ([...key].length === 1 || ["Backspace", "Enter", "Tab"].includes(key)) && !event.metaKey && event.ctrlKey === event.altKey;
  if (isForTheBox) typeAhead(event, event.repeat && key === "Enter" ? [] : [key]);
}, true);
addEventListener("beforeinput", (event) => event.cancelable && event.data && typeAhead(event, [...event.data]), true); // phones name no keys
addEventListener("paste", (event) => typeAhead(event, [...event.clipboardData.getData("text").trim().replace(/\r?\n/g, " ")]), true);

function typeKeys(keys) {
  const before = new Set(presses);
  for (const key of keys) {
    // An Enter among them may add another box, for which the rest are meant.
    const next = [...presses].find((press) => press.keys && !before.has(press));
    if (next) next.keys.push(key);
    else typeInto(document.activeElement, key);
  }
}

function typeInto(box, key) {
  if (!box.matches(TEXT_BOX)) return;
  if (key === "Tab") return focusAfter(box);
  if (key === "Enter") return pressEnter(box);
  const { selectionStart: start, selectionEnd: end } = box;
  if (key === "Backspace") box.setRangeText("", start < end ? start : Math.max(0, start - 1), end, "end");
  else box.setRangeText(key, start, end, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

/** What is typed after `sent` is kept too. */
function restore(form, sent) {
  if (sent) restoreAgain = null;
  const fields = form.dataset.draft && draftOf(form);
  if (!fields) return awaitDraft(null);
  return form.dataset.redraw ? redraw(form, fields, sent ?? statesIn(byId(form.dataset.live))) : fillIn(form, fields);
}

async function redraw(form, fields, sent) {
  const draft = new FormData();
  const given = [...new FormData(form)].filter(([name]) => ["csrf_token", "revision"].includes(name));
  for (const [name, value] of [...fields, ...given, [form.dataset.redraw, "redraw"]]) draft.append(name, value);
  awaitDraft(form);
  try {
    await post(form, null, { focused: document.activeElement, sent }, draft);
  } catch (error) {
    const mayPass = error instanceof Trouble && !(error.response?.status < 500);
    if (mayPass) {
      restoreAgain = () => restore(form, sent);
      setTimeout(() => queue.add(() => restoreAgain?.()), RETRY_MS);
    } else awaitDraft(null);
    throw error;
  }
  showBanner("Your draft is back as you left it.", { passing: true });
  setTimeout(hideBanner, 4000, "Your draft is back as you left it.");
}

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-drops-draft]")) return;
  dropDraft(target.form);
  location.reload();
});

// A page that answers a post takes its form's address, so that reload and Back don't post again.
if ("posted" in document.body.dataset) {
  if (document.referrer.startsWith(`${location.origin}/`)) history.replaceState(null, "", document.referrer);
  for (const form of document.forms) saveDraft(form, { sent: true });
} else for (const form of document.forms) queue.add(() => restore(form));
