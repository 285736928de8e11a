// Plans the dragon's flight: from its lair to each pot that it robs, and home again.

const FLAP_MS = 280;
const HOVER = 0.3; // the part of the time between two stops that it spends at the first
const AT_REST = { x: 0, y: 0 };

/**
 * Plans the flight with `play`, which takes an element of `drawn`, keyframes and options. `timing` has the flight's
 * `delay` and `duration`. Places are measured on `stage`, which has the same roads as `drawn`.
 */
export function planFlight(stage, drawn, play, timing) {
  const dragon = drawn.querySelector(".dragon");
  const lair = stage.querySelector(".lair").getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = stage.querySelector(".dragon");
  const robbed = [...drawn.querySelectorAll(".pot:has(.robbed)")];
  const overPots = robbed.map((pot) => {
    const box = stage.querySelector(`#${pot.id} .halo`).getBoundingClientRect();
    return { x: box.left + box.width / 2 - lair.left - width / 4, y: box.top + box.height / 3 - lair.top - height / 1.4 };
  });
  const stops = overPots.length ? overPots : [{ x: -2 * width, y: height / 2 }];
  const step = 1 / (stops.length + 1);
  const arrival = (place) => step * (place + 1 - HOVER / 2);
  const fly = (element, frames) => play(element, frames, { ...timing, fill: "backwards" });
  const at = (offset, { x, y }) => ({ offset, translate: `${x}px ${y}px`, easing: "ease-in-out" });
  const switchAt = (offset, before, after) => [{ opacity: before }, { opacity: before, offset }, { opacity: after, offset }, { opacity: after }];

  const visits = stops.flatMap((stop, place) => [at(arrival(place), stop), at(arrival(place) + step * HOVER, stop)]);
  fly(dragon, [at(0, AT_REST), ...visits, at(1, AT_REST)]);
  const flaps = Math.max(1, Math.round(timing.duration / FLAP_MS));
  play(dragon.querySelector(".wing"), { scale: ["1 1", "1 -0.5", "1 1"] }, { ...timing, duration: timing.duration / flaps, iterations: flaps });
  if (robbed.length) fly(dragon.querySelector(".carried"), switchAt(arrival(0), 0, 1));
  robbed.forEach((pot, place) => {
    for (const after of pot.querySelectorAll(".robbed, .coins:not(.before), .pot-facts")) fly(after, switchAt(arrival(place), 0, 1));
    fly(pot.querySelector(".coins.before"), switchAt(arrival(place), 1, 0));
  });
}
