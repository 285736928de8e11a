// The next day, fetched before it is asked for, so that a click needn't wait for the server.
import { htmx } from "../live.js";
import { figuresOn, planDay } from "./motion.js";

// htmx lends its morph to extensions. Unlike a swap, it takes elements that were parsed before the click.
let morph;
htmx.registerExtension("day-ahead", { init: (api) => (morph = (old, fresh) => api.morph(old, fragmentOf(fresh), false)) });

export class DayAhead {
  #stage;
  #today;
  #parts;
  #motion;
  #plannedFor;

  /** `html` is the whole stage, or the parts of it that change. */
  constructor(stage, html) {
    const template = Object.assign(document.createElement("template"), { innerHTML: html });
    [this.#stage, this.#today, this.#parts] = [stage, stage.cloneNode(true), [...template.content.children]];
    for (const held of this.#today.querySelectorAll("[data-before]")) ["data-before", "style"].forEach((name) => held.removeAttribute(name));
  }

  /** Computes the animation now, so that the click doesn't have to. */
  prepare(duration) {
    if (!hasOnlyAttributes(this.#parts[0])) return; // the whole stage may have other roads
    const copy = this.#today.cloneNode(true);
    for (const part of this.#parts.slice(1)) {
      const old = copy.querySelector(`#${part.id}`);
      if (hasOnlyAttributes(part)) copyAttributes(old, part);
      else old.replaceWith(part.cloneNode(true));
    }
    this.#motion = planDay(this.#stage, copy, duration, figuresOn(this.#stage));
    this.#plannedFor = timingAndSize(duration);
  }

  /** Returns the function that starts the prepared animation, or null if the speed or the window's size has changed. */
  motion(duration) {
    return this.#plannedFor === timingAndSize(duration) ? this.#motion : null;
  }

  /** Shows the next day on the stage. */
  draw() {
    for (const part of this.#parts) {
      const old = document.getElementById(part.id);
      if (hasOnlyAttributes(part)) copyAttributes(old, part);
      else if (!old.isEqualNode(part)) morph(old, part);
    }
  }

  /** Shows today on the stage again, after `draw`. */
  takeBack() {
    morph(this.#stage, this.#today);
  }
}

const timingAndSize = (duration) => `${duration} ${innerWidth} ${innerHeight}`;

/** Whether a part of the reply only updates its element's attributes, and leaves the children as they are. */
const hasOnlyAttributes = (part) => part.hasAttribute("data-outside");

function copyAttributes(old, fresh) {
  for (const { name, value } of fresh.attributes) {
    if (name !== "data-outside" && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

function fragmentOf(element) {
  const fragment = element.ownerDocument.createDocumentFragment();
  fragment.append(element);
  return fragment;
}
