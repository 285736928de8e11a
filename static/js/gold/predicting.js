// Animates the map beside a question, when a reply brings the next day.
import { setAddress } from "../address.js";
import { onHtmx } from "../live.js";
import { DAY_MS, figuresOn, planDay, stopAnimations } from "./motion.js";

const stage = document.querySelector("#stage");

/** The text of the question that can be answered now, if there is one. */
const openQuestion = () => stage.querySelector("#answers") && stage.querySelector("#question").textContent;

onHtmx("before:swap", (ctx) => {
  if (ctx.target === stage) ctx.before = { day: Number(stage.dataset.day), figures: figuresOn(stage), question: openQuestion() };
});

onHtmx("after:swap", ({ target, before }) => {
  if (target !== stage) return;
  setAddress(location.pathname + stage.dataset.query.replace(/\?$/, ""));
  if (openQuestion() && openQuestion() !== before.question) scrollTo(0, 0); // on a phone, a new question stands above the map
  const day = Number(stage.dataset.day);
  if (day === before.day) return;
  stage.querySelector("#verdict")?.focus({ preventScroll: true });
  stopAnimations();
  if (day === before.day + 1 && before.figures.length === figuresOn(stage).length) planDay(stage, stage, DAY_MS, before.figures)();
});
