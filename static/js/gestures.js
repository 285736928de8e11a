// One gesture does one thing, on every page. Two attributes change what it does:
//   data-repeats  on a control, or around it: every click counts, as repeating it does no harm.
//   data-enter    on a field, or around it: the id of the button that Enter presses there, or "next" for the next field.

const CONTROL = "button, a, summary";
export const TEXT_BOX = "textarea, input:not([type=hidden], [type=radio], [type=checkbox], [type=file], [type=range])";
const DOUBLE_TAP_MS = 350;
const TYPING_MS = 700;
const LEAVING_MS = 5000;

const cancelEvent = (event) => {
  event.preventDefault();
  event.stopImmediatePropagation();
};

// Safari doesn't count taps, so they are timed.
let lastTap = null;
let tapCount = 0;
export let isSecondTap = false;
addEventListener("pointerdown", ({ pointerType, timeStamp, clientX, clientY }) => {
  const tap = pointerType === "touch" ? { timeStamp, clientX, clientY } : null;
  isSecondTap = Boolean(tap && lastTap) && timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS && Math.hypot(clientX - lastTap.clientX, clientY - lastTap.clientY) < 12;
  tapCount = isSecondTap ? tapCount + 1 : 1;
  lastTap = tap;
}, true);

// A double click's second click is dropped. Further clicks count, as someone is clicking on purpose,
// unless they land on another control that has taken the place of the first.
let clicked = null; // the control that has the focus only because it was clicked
let counted = {}; // the latest click that counted: its control, and the value that this had
addEventListener("click", (event) => {
  const control = event.target.closest(CONTROL);
  const count = event.detail && Math.max(event.detail, tapCount);
  const isRepeat = count === 2 || (count > 2 && (control !== counted.control || control?.value !== counted.value));
  const repeats = (each) => each?.closest("[data-repeats]");
  if (isRepeat && control && !(repeats(control) && repeats(counted.control))) return cancelEvent(event);
  if (event.detail === 0) return;
  clicked = control;
  counted = { control, value: control?.value };
}, true);
addEventListener("focusin", ({ target }) => target !== clicked && (clicked = null));

/** Whether a key press is for the page's shortcuts, and not for a control that the user reached by keyboard. */
export const isShortcutKey = ({ target }) =>
  (target === clicked && target.matches("button") && !target.closest(".menu")) || !target.closest("button, a, summary, select, textarea, input");

// Firefox presses a button when Space comes up, whatever became of its going down.
let spaceWasTaken = false;
addEventListener("keydown", (event) => event.key === " " && (spaceWasTaken = event.defaultPrevented));
addEventListener("keyup", (event) => event.key === " " && spaceWasTaken && event.preventDefault());

let typedAt = -Infinity;
document.addEventListener("keydown", (event) => {
  const { key, target, timeStamp } = event;
  const isOnAButton = target.matches("button") && !target.closest("[data-repeats]");
  // A held Enter is one press, and a space between words is none.
  if (key === "Enter" && event.repeat && (isOnAButton || target.matches("input"))) cancelEvent(event);
  else if (key === " " && isOnAButton && timeStamp - typedAt < TYPING_MS) event.preventDefault();
  else if (key === "Enter" && !event.isComposing && target.matches("input") && pressEnter(target)) event.preventDefault();
  typedAt = /^\p{L}$/u.test(key) && isOnAButton ? timeStamp : -Infinity;
});

/**
 * Does what the field's data-enter asks for, and gives whether it did anything.
 * In a form whose first button is disabled, Enter goes to the next field.
 */
export function pressEnter(field) {
  const wanted = field.closest("[data-enter]")?.dataset.enter ?? (field.form?.querySelector("button:not([type=button])")?.disabled ? "next" : null);
  if (wanted === "next") focusAfter(field);
  else if (wanted) document.getElementById(wanted).click();
  return Boolean(wanted);
}

export function focusAfter(field) {
  const fields = [...field.form.elements].filter((each) => each === field || (each.matches(TEXT_BOX) && each.offsetWidth));
  const next = fields[fields.indexOf(field) + 1];
  next?.focus();
  next?.select();
}

// While the next page loads, this one posts nothing more.
let leftAt = -Infinity;
export const leaving = () => (leftAt = performance.now());
addEventListener("submit", (event) => performance.now() - leftAt < LEAVING_MS && cancelEvent(event), true);
addEventListener("submit", ({ defaultPrevented, target }) => !defaultPrevented && target.method === "post" && leaving());
