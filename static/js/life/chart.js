// Cells, sheep and wolves over the latest steps, each on a scale of its own.

const STEPS_SHOWN = 1000;
const MIN_STEPS = 50;
const REDRAW_MS = 100;

let census = [];
let lastStep = 0;
let drawnAt = 0;

/** Adds a frame to the chart. If the frame doesn't follow the last one, `whole` has all the counts up to it. */
export function chart(frame, whole) {
  census = whole ?? [...census.slice(-STEPS_SHOWN), [frame.population, frame.sheep, frame.wolves]];
  lastStep = frame.step;
  if (whole || performance.now() - drawnAt > REDRAW_MS) draw();
}

function draw() {
  drawnAt = performance.now();
  document.querySelector("#chart-span").textContent = `steps ${lastStep - Math.max(0, census.length - 1)} to ${lastStep}`;
  const across = 100 / Math.max(MIN_STEPS, census.length - 1);
  document.querySelectorAll(".series").forEach((series, column) => {
    const counts = census.map((record) => record[column]);
    const most = Math.max(0, ...counts);
    const points = counts.map((count, place) => `${(place * across).toFixed(1)} ${(100 - (96 * count) / (most || 1)).toFixed(1)}`);
    const line = most ? `M${points.join("L")}` : "";
    series.querySelector(".line").setAttribute("d", line);
    series.querySelector(".area").setAttribute("d", line && `${line}V100H0z`);
    series.querySelector(".hint").textContent = most ? `${counts.at(-1).toLocaleString("en")} now, at most ${most.toLocaleString("en")}` : "none";
  });
}
