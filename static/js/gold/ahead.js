// The next day, fetched before it is asked for, so that a click needn't wait for the server.
import { morph } from "../requests.js";
import { figuresOn, planDay } from "./motion.js";

export class DayAhead {
  #stage;
  #html;
  #parts;
  #today;
  #motion;
  #plannedFor;

  /** `html` is the whole stage, or the parts of it that change. */
  constructor(stage, html) {
    const template = Object.assign(document.createElement("template"), { innerHTML: html });
    [this.#stage, this.#html, this.#today] = [stage, html, stage.cloneNode(true)];
    for (const held of this.#today.querySelectorAll("[data-before]")) ["data-before", "style"].forEach((name) => held.removeAttribute(name));
    this.#parts = template.content.firstElementChild.hasAttribute("data-outside") ? [...template.content.children] : null;
  }

  /** Works out the motion now, so that the click needn't. */
  prepare(duration) {
    if (!this.#parts) return;
    const copy = this.#today.cloneNode(true);
    apply(this.#parts.map((part) => part.cloneNode(true)), (id) => (id === copy.id ? copy : copy.querySelector(`#${id}`)));
    this.#motion = planDay(this.#stage, copy, duration, figuresOn(this.#stage));
    this.#plannedFor = circumstances(duration);
  }

  /** What starts the motion, if it was prepared and still fits. */
  motion(duration) {
    return this.#plannedFor === circumstances(duration) ? this.#motion : null;
  }

  draw() {
    return this.#parts ? apply(this.#parts, (id) => document.getElementById(id)) : morph(this.#stage, this.#html);
  }

  takeBack() {
    return morph(this.#stage, this.#today.outerHTML);
  }
}

const circumstances = (duration) => `${duration} ${innerWidth} ${innerHeight}`;

function apply(parts, find) {
  for (const part of parts) (part.hasAttribute("data-outside") ? copyAttributes : patch)(find(part.id), part);
}

function copyAttributes(old, fresh) {
  for (const { name, value } of fresh.attributes) {
    if (name !== "data-outside" && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

/** Keeps the elements that stay, and with them the focus. htmx's morph would take longer than the rest of a click. */
function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeName !== fresh.nodeName || old.id !== fresh.id || !old.attributes) return old.replaceWith(fresh);
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  copyAttributes(old, fresh);
  const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
  olds.forEach((child, place) => (freshes[place] ? patch(child, freshes[place]) : child.remove()));
  old.append(...freshes.slice(olds.length));
}
