// Buffers the keys that are typed while a new text box is on its way from the server, and types them into it on arrival.
//   data-adds  on a button: its reply has a new box, with the focus.
import { focusAfter, pressEnter, TEXT_BOX } from "./gestures.js";
import { onHtmx, queued } from "./live.js";

onHtmx("config:request", (ctx) => {
  if (!ctx.request.submitter?.matches("[data-adds]")) return;
  ctx.keys = [];
  ctx.onRedrawn = () => ctx.response.raw.ok && typeKeys(ctx.keys.splice(0));
});

/** Buffers the keys of this event, if a request that adds a box is in progress. */
function typeAhead(event, keys) {
  const { target } = event;
  const adding = [...queued].findLast((ctx) => ctx.keys);
  if (!adding || (target !== adding.focused && !target.matches("body, button"))) return;
  const isLeadingSpace = keys[0] === " " && !adding.keys.length;
  if (isLeadingSpace && target.matches("button")) return; // another press
  event.preventDefault();
  event.stopPropagation();
  if (!isLeadingSpace) adding.keys.push(...keys);
}

addEventListener("keydown", (event) => {
  const { key } = event;
  const isForTheBox = ([...key].length === 1 || ["Backspace", "Enter", "Tab"].includes(key)) && !event.metaKey && event.ctrlKey === event.altKey;
  if (isForTheBox) typeAhead(event, event.repeat && key === "Enter" ? [] : [key]);
}, true);
addEventListener("beforeinput", (event) => event.cancelable && event.data && typeAhead(event, [...event.data]), true); // phones name no keys
addEventListener("paste", (event) => typeAhead(event, [...event.clipboardData.getData("text").trim().replace(/\r?\n/g, " ")]), true);

/** Types the buffered keys into the box that has the focus. */
function typeKeys(keys) {
  const before = new Set(queued);
  for (const key of keys) {
    // An Enter among them may add another box, for which the rest are meant.
    const next = [...queued].find((ctx) => ctx.keys && !before.has(ctx));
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
