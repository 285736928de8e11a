// Plays one day on the map. The server has drawn each figure at its final place and said how it got there,
// so every animation ends on the page as it already is.

import { holdBack } from "../holding.js";
import { planFlight } from "./flight.js";

export const DAY_MS = 1700;

// When things happen, as parts of the day. Teams come home before others leave, as in the rules.
const BOTH_WAYS = { roadEnds: 0.46, atGate: 0.58, home: 0.68, leave: 0.68 };
const ONE_WAY = { roadEnds: 0.66, atGate: 0.83, home: 0.96, leave: 0 };
const STRIDE_MS = 340;
const PRESENT = { opacity: 1, filter: "grayscale(0)" };
const AWAY = { opacity: 0.22, filter: "grayscale(1)" };

const running = new Set();

export function stopAnimations() {
  running.forEach((animation) => animation.cancel());
  running.clear();
}

const FIGURES = "#status, #vault, .tally b, .roll-call span, #stolen";

/** Returns the texts on the stage that tell the day's result: the status, the vault and the counts. */
export const figuresOn = (stage) => [...stage.querySelectorAll(FIGURES)].map((figure) => figure.textContent);

/**
 * Gives a function that starts the day's animations on the stage. `drawn` is that stage, or a copy that is a day ahead
 * of it and has the same roads: all is then measured and built before the click. With `only`, just that party moves.
 */
export function planDay(stage, drawn, duration, figuresBefore, only = "") {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches || duration < 150) return () => {};
  const places = new Map([...drawn.querySelectorAll("*")].map((element, place) => [element, place]));
  const effects = [];
  const play = (element, frames, options) => element && effects.push([places.get(element), new KeyframeEffect(null, frames, { duration, ...options })]);
  const comesHome = !only && drawn.querySelector(".party.home");
  const times = comesHome && drawn.querySelector(".party.leaving") ? BOTH_WAYS : ONE_WAY;

  drawn.querySelectorAll(".lane").forEach((lane, index) => {
    const [track, branch] = [stage.querySelectorAll(".track")[index], stage.querySelectorAll(".branches .way")[index]];
    for (const party of lane.querySelectorAll(only || ".party")) planParty({ drawn, comesHome, play, duration, times }, { lane, track, branch }, party);
    if (comesHome && lane.querySelector(".home")) play(lane.querySelector(".sign"), switchAt(times.atGate, { opacity: 0 }, { opacity: 1 }));
  });
  const hoard = comesHome && drawn.querySelector("[data-rise]");
  play(hoard, slideAt(times.atGate, hoard?.dataset?.rise));
  play(comesHome && drawn.querySelector(".gain"), switchAt(times.atGate, { opacity: 0, scale: 0.3 }, { opacity: 1, scale: 1 }));
  const raid = only ? undefined : drawn.querySelector(".lair")?.dataset.raid;
  const flight = { delay: raid === "today" ? duration : 0, duration }; // today's visit comes after the teams have left
  if (raid) planFlight(stage, drawn, play, flight);
  const heldFor = (figure) => {
    if (raid && figure.matches(".tally *, #stolen")) return flight.delay + duration;
    return comesHome ? duration * (figure.matches(".roll-call *") ? times.home : times.atGate) : 0;
  };
  const sizes = [...stage.querySelectorAll(FIGURES)].map((figure) => figure.style.getPropertyValue("--held-size") || getComputedStyle(figure).fontSize);

  return () => {
    const elements = stage.querySelectorAll("*");
    for (const [place, effect] of effects) {
      effect.target = elements[place];
      const animation = new Animation(effect);
      running.add(animation);
      animation.play();
    }
    stage.querySelectorAll(FIGURES).forEach((figure, index) => {
      if (!heldFor(figure)) return;
      const before = figuresBefore[index].replace(/^Day [\d,]+/, `Day ${stage.dataset.day}`);
      running.add(holdBack(figure, before, heldFor(figure), sizes[index]));
    });
  };
}

/** Plans the animation of one team: along its road, and into or out of the hall. */
function planParty(day, { lane, track, branch }, party) {
  const { play, times } = day;
  const [box, em] = [track.getBoundingClientRect(), parseFloat(getComputedStyle(track).fontSize)];
  const onScreen = (x, y) => ({ x: box.left + (box.width * x) / 100, y: box.top + (box.height * y) / 100 });
  const anchor = onScreen(parseFloat(party.getAttribute("x")), parseFloat(party.getAttribute("y")));
  const pace = party.matches(".home") ? times.roadEnds : 1;
  const road = party.dataset.walk.split(" ").filter(Boolean).map((stop) => {
    const [time, x, y] = stop.split(",").map(Number);
    return { time: time * pace, ...onScreen(x, y) };
  });
  const turn = party.dataset.turn ? Math.min(party.dataset.turn * pace, 0.95) : null;
  const fork = [0, 0.25, 0.5, 0.75, 1].map((part) => pointOn(branch, part));

  party.querySelectorAll(".walker").forEach((walker, place) => {
    const beside = em * parseFloat(walker.parentElement.getAttribute("x"));
    const seat = day.drawn.querySelector(`[data-seat="${walker.dataset.dwarf}"]`);
    const foot = footOf(seat && document.getElementById(seat.id)) ?? fork[0];
    const label = walker.querySelector(".names"); // hidden in the gate, where names would pile up
    const lag = 0.015 * place; // through the gate in single file
    let route = road.map((stop) => ({ ...stop, x: stop.x + beside }));
    if (party.matches(".home")) {
      const atGate = times.atGate - 0.03 + lag;
      route.push(...spread(fork.toReversed(), times.roadEnds + 0.03 + lag, atGate), { time: times.home, ...foot });
      play(walker, switchAt(times.home, { visibility: "visible", opacity: 1 }, { visibility: "visible", opacity: 0 }));
      play(label, switchAt(times.roadEnds, { opacity: 1 }, { opacity: 0 }));
      play(seat?.querySelector("small"), switchAt(times.home, { opacity: 0 }, { opacity: 1 }));
      if (!seat?.matches(".away")) play(seat?.querySelector("svg"), switchAt(times.home, AWAY, PRESENT));
    } else if (party.matches(".leaving")) {
      const at = (part) => times.leave + (1 - times.leave) * part;
      route = [{ time: times.leave, ...foot }, ...spread(fork, at(0.45 - 4 * lag), at(0.82 - 4 * lag))];
      route.push({ time: 1, x: anchor.x + beside, y: anchor.y });
      play(walker, switchAt(times.leave, { opacity: 0 }, { opacity: 1 }));
      play(label, switchAt(0.95, { opacity: 0 }, { opacity: 1 }));
      play(seat?.querySelector("small"), switchAt(times.leave, { opacity: 0 }, { opacity: 1 }));
      if (!day.comesHome || !day.drawn.querySelector(`.home [data-dwarf="${walker.dataset.dwarf}"]`)) {
        play(seat?.querySelector("svg"), switchAt(times.leave, PRESENT, AWAY));
      }
    }
    const frames = [{ ...route[0], time: 0 }, ...route, { ...route.at(-1), time: 1 }];
    play(walker, frames.map(({ time, x, y }) => ({ offset: time, translate: `${x - anchor.x - beside}px ${y - anchor.y}px` })));

    const figure = walker.querySelector(".figure");
    const strides = Math.max(1, Math.round(day.duration / STRIDE_MS));
    play(figure, { rotate: ["0deg", "5deg", "0deg", "-5deg", "0deg"] }, { duration: day.duration / strides, iterations: strides });
    if (turn !== null) {
      play(figure, switchAt(turn, { transform: "scaleX(1)" }, { transform: "scaleX(-1)" }));
      play(figure.querySelector(".carried"), switchAt(turn, { opacity: 0 }, { opacity: 1 }));
    }
  });
  if (turn === null) return;
  play(lane.querySelector(".gold-in-pot"), slideAt(turn, party.dataset.drain));
  for (const left of lane.querySelectorAll(".coins:not(.before), .pot-facts")) play(left, switchAt(turn, { opacity: 0 }, { opacity: 1 }));
}

/** Keyframes that hold `before` until `time`, then quickly become `after`. */
function switchAt(time, before, after, length = 0.04) {
  return [before, { ...before, offset: time }, { ...after, offset: Math.min(1, time + length) }, after];
}

const slideAt = (time, from) => switchAt(time, { translate: `0 ${from}px` }, { translate: "0 0" }, 0.2);

const spread = (points, from, to) => points.map((point, index) => ({ time: from + ((to - from) * index) / (points.length - 1), ...point }));

/** Returns the point on the screen that lies `part` (0 to 1) of the way along an SVG path. */
function pointOn(path, part) {
  const { x, y } = path.getPointAtLength(part * path.getTotalLength()).matrixTransform(path.getScreenCTM());
  return { x, y };
}

/** Returns the point on the screen where a dwarf stands in the hall. */
function footOf(seat) {
  const box = seat?.querySelector("svg").getBoundingClientRect();
  return box && { x: box.left + box.width / 2, y: box.bottom - box.height / 10 };
}
