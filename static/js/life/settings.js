// Shows the settings of the world on the screen, and marks what is typed but not in force.
import { dropDraft, saveDraft } from "../drafts.js";

const part = (id) => document.getElementById(id);
const boxesIn = (form) => [...form.querySelectorAll("input:not([type=hidden])")];
const isTyped = ({ value, defaultValue }) => value.trim().replace(/^0+(?=\d)/, "") !== defaultValue;

/** Shows the values in the form. A box is rewritten only when the world's setting changes, so typing isn't overwritten. */
function showIn(form, values) {
  const changed = boxesIn(form).filter((box) => box.defaultValue !== String(values[box.name]));
  for (const box of changed) box.value = box.defaultValue = values[box.name];
  if (!changed.length) return;
  markTyped(form);
  if (!form.dataset.draft) return;
  // A draft is named after the settings that it was typed over, so it never comes back over others.
  dropDraft(form);
  form.dataset.draft = [form.dataset.draft.split(" ")[0], ...boxesIn(form).map((box) => box.defaultValue)].join(" ");
  if (boxesIn(form).some(isTyped)) saveDraft(form);
}

function markTyped(form) {
  for (const box of boxesIn(form)) box.classList.toggle("not-in-force", isTyped(box));
  form.querySelector("[role=note]").hidden = !boxesIn(form).some(isTyped);
}

export function showSettings({ rule, border, habits }) {
  showIn(part("rule"), { rule });
  showIn(part("habits"), habits);
  const name = [...part("rule-name").options].some(({ value }) => value === rule) ? rule : "";
  if (part("rule-name").value !== name) part("rule-name").value = name;
  part("border").elements.border.value = border;
}

/** Shows the rule in its standard form after it was set: "HighLife" becomes "B36/S23", even if the rule is unchanged. */
export function dropTypedRule() {
  part("rule").reset();
  markTyped(part("rule"));
}

for (const form of [part("rule"), part("habits")]) {
  markTyped(form);
  form.addEventListener("input", () => markTyped(form));
}
