// Saves what is typed into a form with `data-draft`, so that it comes back after a reload or Back. The attribute names the draft.
// A draft that has been sent comes back only on the same history entry, so a new visit starts with a clean form.

const NOT_TYPED = ["csrf_token", "revision", "step"];
const keyOf = (form) => `draft ${document.body.dataset.health} ${form.dataset.draft}`;
let isUnsaved = false;
let pausedDraft = null;

/** Stops saving this form's draft while it is being restored, so that typing can't overwrite it. null resumes saving. */
export const pauseSavingFor = (form) => (pausedDraft = form && keyOf(form));

export function saveDraft(form, { sent = false } = {}) {
  if (!form?.dataset.draft || pausedDraft === keyOf(form)) return;
  try {
    sessionStorage.setItem(keyOf(form), JSON.stringify({ sent, fields: typedFieldsOf(form) }));
    if (sent && !history.state?.sentADraft) history.replaceState({ sentADraft: true }, "");
    isUnsaved = false;
  } catch {
    isUnsaved = !sent; // too large, or storage is switched off
  }
}

/** Returns the saved draft as [name, value] pairs, or null if there is none or the form already holds it. */
export function draftOf(form) {
  try {
    const { sent, fields } = JSON.parse(sessionStorage.getItem(keyOf(form)));
    const isDue = !sent || history.state?.sentADraft;
    return isDue && JSON.stringify(fields) !== JSON.stringify(typedFieldsOf(form)) ? fields : null;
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

/** Puts the values into the form's fields. It suits a form whose set of fields never changes. */
export function fillIn(form, fields) {
  for (const box of form.elements) {
    const values = fields.filter(([name]) => name === box.name).map(([, value]) => value);
    if (box.matches("[type=radio], [type=checkbox]")) box.checked = values.includes(box.value);
    else if (values.length && box.type !== "file") box.value = values[0];
  }
}

const typedFieldsOf = (form) => [...new FormData(form)].filter(([name, value]) => typeof value === "string" && !NOT_TYPED.includes(name));

document.addEventListener("input", ({ target }) => saveDraft(target.form));
addEventListener("submit", ({ defaultPrevented, target }) => !defaultPrevented && saveDraft(target, { sent: true }));
addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
