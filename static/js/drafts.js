// What was typed into a form with `data-draft` comes back after a reload or Back. The attribute names the draft.
// A draft that has been sent belongs to the visit that sent it, so a fresh visit starts clean.

const NOT_TYPED = ["csrf_token", "revision", "step"];
const keyOf = (form) => `draft ${document.body.dataset.health} ${form.dataset.draft}`;
let isUnsaved = false;
let awaited = null;

/** While a draft is on its way back into its form, typing must not be saved over it. */
export const awaitDraft = (form) => (awaited = form && keyOf(form));

export function saveDraft(form, { sent = false } = {}) {
  if (!form?.dataset.draft || awaited === keyOf(form)) return;
  try {
    sessionStorage.setItem(keyOf(form), JSON.stringify({ sent, fields: typedInto(form) }));
    if (sent && !history.state?.sentADraft) history.replaceState({ sentADraft: true }, "");
    isUnsaved = false;
  } catch {
    isUnsaved = !sent; // too large, or storage is switched off
  }
}

/** The draft's fields as pairs of name and value, if they are not what the form holds. */
export function draftOf(form) {
  try {
    const { sent, fields } = JSON.parse(sessionStorage.getItem(keyOf(form)));
    const isDue = !sent || history.state?.sentADraft;
    return isDue && JSON.stringify(fields) !== JSON.stringify(typedInto(form)) ? fields : null;
  } catch {
    return null;
  }
}

export function dropDraft(form) {
  try {
    sessionStorage.removeItem(keyOf(form));
  } finally {
    isUnsaved = false;
  }
}

/** For a form whose boxes are always the same. */
export function fillIn(form, fields) {
  for (const box of form.elements) {
    const values = fields.filter(([name]) => name === box.name).map(([, value]) => value);
    if (box.matches("[type=radio], [type=checkbox]")) box.checked = values.includes(box.value);
    else if (values.length && box.type !== "file") box.value = values[0];
  }
}

const typedInto = (form) => [...new FormData(form)].filter(([name, value]) => typeof value === "string" && !NOT_TYPED.includes(name));

document.addEventListener("input", ({ target }) => saveDraft(target.form));
addEventListener("submit", ({ defaultPrevented, target }) => !defaultPrevented && saveDraft(target, { sent: true }));
addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
