// Plays one day on the map. The server has drawn each figure at its final place and said how it got there,
// so every animation ends on the page as it already is.

import { holdBack } from "../holding.js";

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

/** The figures in words, each with its text. */
export const figuresOn = (stage) => new Map([...stage.querySelectorAll("#status, #vault, .tally b, .roll-call span")].map((each) => [each, each.textContent]));

export function animateDay(stage, duration, figuresBefore) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches || duration < 150) return;
  const play = (element, frames, options) => element && running.add(element.animate(frames, { duration, ...options }));
  const bothWays = stage.querySelector(".party.home") && stage.querySelector(".party.leaving");
  const day = { stage, play, duration, times: bothWays ? BOTH_WAYS : ONE_WAY };

  stage.querySelectorAll(".lane").forEach((lane, index) => {
    const branch = stage.querySelectorAll(".branches .way")[index];
    for (const party of lane.querySelectorAll(".party")) animateParty(day, lane, branch, party);
    if (lane.querySelector(".home")) play(lane.querySelector(".sign"), switchAt(day.times.atGate, { opacity: 0 }, { opacity: 1 }));
  });
  for (const [figure, before] of stage.querySelector(".party.home") ? figuresBefore : []) {
    const time = figure.matches(".roll-call *") ? day.times.home : day.times.atGate;
    running.add(holdBack(figure, before.replace(/^Day [\d,]+/, `Day ${stage.dataset.day}`), time * duration));
  }
  const hoard = stage.querySelector("[data-rise]");
  play(hoard, slideAt(day.times.atGate, hoard?.dataset.rise));
  play(stage.querySelector(".gain"), switchAt(day.times.atGate, { opacity: 0, scale: 0.3 }, { opacity: 1, scale: 1 }));
}

function animateParty(day, lane, branch, party) {
  const { play, times } = day;
  const track = lane.querySelector(".track").getBoundingClientRect();
  const onScreen = (x, y) => ({ x: track.left + (track.width * x) / 100, y: track.top + (track.height * y) / 100 });
  const anchor = onScreen(parseFloat(party.getAttribute("x")), parseFloat(party.getAttribute("y")));
  const pace = party.matches(".home") ? times.roadEnds : 1;
  const road = party.dataset.walk.split(" ").filter(Boolean).map((stop) => {
    const [time, x, y] = stop.split(",").map(Number);
    return { time: time * pace, ...onScreen(x, y) };
  });
  const turn = party.dataset.turn ? Math.min(party.dataset.turn * pace, 0.95) : null;
  const fork = [0, 0.25, 0.5, 0.75, 1].map((part) => pointOn(branch, part));

  party.querySelectorAll(".walker").forEach((walker, place) => {
    const beside = walker.parentElement.x.baseVal.value;
    const seat = day.stage.querySelector(`#seat-${walker.dataset.dwarf}`);
    const label = walker.querySelector(".names"); // hidden in the gate, where names would pile up
    const lag = 0.015 * place; // through the gate in single file
    let route = road.map((stop) => ({ ...stop, x: stop.x + beside }));
    if (party.matches(".home")) {
      const atGate = times.atGate - 0.03 + lag;
      route.push(...spread(fork.toReversed(), times.roadEnds + 0.03 + lag, atGate), { time: times.home, ...(footOf(seat) ?? fork[0]) });
      play(walker, switchAt(times.home, { visibility: "visible", opacity: 1 }, { visibility: "visible", opacity: 0 }));
      play(label, switchAt(times.roadEnds, { opacity: 1 }, { opacity: 0 }));
      play(seat?.querySelector("small"), switchAt(times.home, { opacity: 0 }, { opacity: 1 }));
      play(seat, switchAt(times.home, { opacity: 0 }, { opacity: 1 }), { pseudoElement: "::after" });
      if (!seat?.matches(".away")) play(seat?.firstElementChild, switchAt(times.home, AWAY, PRESENT));
    } else if (party.matches(".leaving")) {
      const at = (part) => times.leave + (1 - times.leave) * part;
      const start = footOf(seat) ?? fork[0];
      route = [{ time: times.leave, ...start }, ...spread(fork, at(0.45 - 4 * lag), at(0.82 - 4 * lag))];
      route.push({ time: 1, x: anchor.x + beside, y: anchor.y });
      play(walker, switchAt(times.leave, { opacity: 0 }, { opacity: 1 }));
      play(label, switchAt(0.95, { opacity: 0 }, { opacity: 1 }));
      play(seat?.querySelector("small"), switchAt(times.leave, { opacity: 0 }, { opacity: 1 }));
      if (!day.stage.querySelector(`.home [data-dwarf="${walker.dataset.dwarf}"]`)) {
        play(seat?.firstElementChild, switchAt(times.leave, PRESENT, AWAY));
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
  const gold = turn !== null && lane.querySelector("[data-drain]");
  if (!gold) return;
  play(gold, slideAt(turn, gold.dataset.drain));
  for (const left of lane.querySelectorAll(".coins, .pot-facts")) play(left, switchAt(turn, { opacity: 0 }, { opacity: 1 }));
}

/** Keyframes that hold `before` until `time`, then quickly become `after`. */
function switchAt(time, before, after, length = 0.04) {
  return [before, { ...before, offset: time }, { ...after, offset: Math.min(1, time + length) }, after];
}

const slideAt = (time, from) => switchAt(time, { translate: `0 ${from}px` }, { translate: "0 0" }, 0.2);

const spread = (points, from, to) => points.map((point, index) => ({ time: from + ((to - from) * index) / (points.length - 1), ...point }));

function pointOn(path, part) {
  const { x, y } = path.getPointAtLength(part * path.getTotalLength()).matrixTransform(path.getScreenCTM());
  return { x, y };
}

function footOf(seat) {
  const box = seat?.firstElementChild.getBoundingClientRect();
  return box && { x: box.left + box.width / 2, y: box.bottom - box.height / 10 };
}
