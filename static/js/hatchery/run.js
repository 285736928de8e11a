// Marks the boxes that the forecast finds fault with, and plays a quarter in the picture. The server calculates both.
import { holdBack } from "../holding.js";
import { onHtmx } from "../live.js";
import { rememberPosition, reveal } from "../reveal.js";
import { prefersReducedMotion, onEachMove, onRedraw, stage } from "../stage.js";

const QUARTER_MS = 3600;

const status = () => stage.querySelector("#status");
let statusBefore = status().textContent;

onEachMove(() => {
  reveal(stage.querySelector("#picture"));
  if (!prefersReducedMotion()) animateQuarter();
});
onRedraw(() => (statusBefore = status().textContent));

// A forecast may be longer than the last one, and the box that is being typed into must not move.
onHtmx("before:swap", (ctx) => (ctx.restoreBoxPosition = ctx.target.id === "outlook" && rememberPosition(document.activeElement)));
onHtmx("after:swap", (ctx) => {
  if (ctx.restoreBoxPosition) ctx.restoreBoxPosition();
  markProblems();
});

function markProblems() {
  const faulty = [...stage.querySelectorAll("[data-path]")].map((problem) => problem.dataset.path);
  for (const box of stage.querySelectorAll("[data-at]")) box.ariaInvalid = faulty.includes(box.dataset.at) || null;
}

// Offsets: selling ends at 0.35, paying at 0.5, the losses at 0.68, restocking at 0.88.
function animateQuarter() {
  holdBack(status(), statusBefore, 0.88 * QUARTER_MS);
  const all = (selector, frames, options) =>
    stage.querySelectorAll(selector).forEach((part, place) => {
      part.animate(frames(part, place), { duration: QUARTER_MS, ...options?.(place) });
    });
  all(".fish", (_, place) => [
    { transform: "none", opacity: 1, offset: (place % 7) * 0.02, easing: "ease-out" },
    { transform: "translate(16px, -34px) rotate(-20deg)", opacity: 1, offset: 0.22, easing: "ease-in" },
    { transform: "translate(44px, -46px) rotate(10deg)", opacity: 0, offset: 0.35 },
    { transform: "scale(0.2)", opacity: 0, offset: 0.85 },
    { transform: "none", opacity: 1 },
  ]);
  all(".level", ({ dataset }) => {
    const [left, kept, closing] = dataset.levels.split(" ");
    const steps = [[0, 1], [0.35, left], [0.5, left], [0.68, kept], [0.88, closing], [0.93, closing]];
    return steps.map(([offset, level]) => ({ offset, transform: `scale(1, ${level})` }));
  });
  all(".planned", () => [{ opacity: 0 }, { opacity: 0, offset: 0.9 }]);
  all(
    ".technician svg",
    () => [{ transform: "none" }, { transform: "translateY(-5px) rotate(4deg)" }, { transform: "none" }],
    (place) => ({ duration: 420, iterations: 3, delay: place * 90 }),
  );
  all(".phases li", (_, place) => {
    const from = [0, 0.35, 0.5, 0.68, 0.88][place];
    const hidden = { opacity: 0, transform: "translateY(8px)" };
    return [hidden, { ...hidden, offset: from }, { opacity: 1, transform: "none", offset: from + 0.06 }];
  });
}

markProblems();
