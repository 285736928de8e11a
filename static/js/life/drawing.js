// Mouse, touch and keyboard on the canvas.
import { isSecondTap } from "../gestures.js";

const MAX_CELLS = 20000;
const HOLD_MS = 250; // a finger that rests this long means to draw, not to scroll
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Lets the user draw on the canvas. Returns a function that redraws the unconfirmed strokes on a new frame. */
export function enableDrawing(view, player, editUrl, onCursor) {
  const { canvas } = view;
  const mode = () => canvas.dataset.mode;
  const pointers = new Map();
  const unconfirmed = new Set();
  let stroke = null;
  let pressed = null; // where a click began, until it becomes a drag
  let pressedAt = 0;
  let lastClicked = null;
  const isLastClicked = ({ x, y }) => x === lastClicked?.x && y === lastClicked?.y;

  const paint = (frame, cells, alive) => cells.forEach(({ x, y }) => frame.set(x, y, alive));

  const send = (fields, onAccepted) => player.command(player.posting(fields, editUrl), { isEdit: true, onAccepted });

  function point(cell) {
    view.cursor = cell && view.frame.holds(cell) ? cell : null;
    view.redraw();
    onCursor();
  }

  function begin(cell, alive = !(view.frame.holds(cell) && view.frame.isAlive(cell.x, cell.y))) {
    player.hold();
    // It keeps the cells that it doesn't change too, as it may be drawn on a picture that is about to be replaced.
    stroke = { alive, cells: new Map(), changed: [], last: cell };
    unconfirmed.add(stroke);
    extend(cell);
  }

  /** Extends the stroke in a straight line from its last point, because a quick hand skips cells. */
  function extend(to) {
    const { last, cells, changed, alive } = stroke;
    const length = Math.max(Math.abs(to.x - last.x), Math.abs(to.y - last.y), 1);
    for (let done = 0; done <= length && cells.size < MAX_CELLS; done++) {
      const [x, y] = ["x", "y"].map((axis) => Math.round(last[axis] + ((to[axis] - last[axis]) * done) / length));
      if (!view.frame.holds({ x, y })) continue;
      if (view.frame.isAlive(x, y) !== Number(alive)) changed.push({ x, y });
      cells.set(`${x},${y}`, { x, y });
      view.frame.set(x, y, alive);
    }
    stroke.last = to;
    view.redraw();
  }

  async function finish({ keep = true } = {}) {
    if (!stroke) return;
    const done = stroke;
    stroke = null;
    const fields = { move: done.alive ? "draw" : "erase", cells: [...done.cells.keys()].join(" ") };
    const sending = keep && done.changed.length && send(fields, () => unconfirmed.delete(done));
    player.release();
    if (await sending) return;
    unconfirmed.delete(done);
    paint(view.frame, done.changed, !done.alive);
    view.redraw();
  }

  /** Applies the chosen tool to one cell. `event` is given if the click came from a pointer. */
  function click(cell, event) {
    if (mode() === "cell") {
      begin(cell);
      finish();
    } else if (mode() !== "position") {
      const wanted = event ? view.cellMeant(pressed, Number(mode() === "wolf"), { byFinger: event.pointerType === "touch" }) : cell;
      if (view.frame.holds(wanted)) send({ move: mode(), ...wanted });
    }
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (!view.frame) return;
    canvas.setPointerCapture(event.pointerId);
    const at = view.pointOf(event);
    pointers.set(event.pointerId, at);
    pressed = pointers.size === 1 && event.button === 0 ? at : null;
    if (!pressed) return finish({ keep: false }); // the first finger of a pinch was no stroke
    pressedAt = event.timeStamp;
    point(view.cellAt(at));
    if (isSecondTap && isLastClicked(view.cellAt(at))) pressed = null;
    else if (mode() === "cell") begin(view.cellAt(at));
  });

  // The second click of a double click would take back the first. Only the mouse's own event counts clicks.
  canvas.addEventListener("mousedown", ({ detail }) => {
    if (detail < 2 || !pressed || !isLastClicked(view.cellAt(pressed))) return;
    pressed = null;
    finish({ keep: false });
  });

  // A swipe up or down scrolls the page, and cancels its stroke. These gestures are kept for the grid.
  let keepsTheTouch = null;
  canvas.addEventListener("touchstart", ({ touches }) => (keepsTheTouch = touches.length > 1 || null), { passive: true });
  canvas.addEventListener("touchmove", (event) => {
    keepsTheTouch ??= event.timeStamp - pressedAt > HOLD_MS || (mode() !== "cell" && view.isZoomed);
    if (keepsTheTouch && event.cancelable) event.preventDefault();
  }, { passive: false });

  canvas.addEventListener("pointermove", (event) => {
    if (!view.frame) return;
    const [at, before] = [view.pointOf(event), pointers.get(event.pointerId)];
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (pressed && !stroke && distance(at, pressed) < 6 * view.ratio) return;
    if (before) pointers.set(event.pointerId, at);
    if (stroke) extend(view.cellAt(at));
    else if (before && other) {
      view.zoom(distance(at, other) / (distance(before, other) || 1), other);
      view.pan((at.x - before.x) / 2, (at.y - before.y) / 2);
    } else if (before) view.pan(at.x - before.x, at.y - before.y);
    pressed = null;
    point(view.cellAt(at));
  });

  for (const ending of ["pointerup", "pointercancel"]) {
    canvas.addEventListener(ending, (event) => {
      pointers.delete(event.pointerId);
      lastClicked = view.frame && view.cellAt(view.pointOf(event));
      if (stroke) finish({ keep: ending === "pointerup" });
      else if (pressed && ending === "pointerup") click(view.cellAt(pressed), event);
      pressed = null;
    });
  }
  canvas.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && view.frame && point(null));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    if (view.frame) view.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.06 : 0.002)), view.pointOf(event));
  }, { passive: false });

  canvas.addEventListener("keydown", (event) => {
    const { key } = event;
    if (!view.frame || event.ctrlKey || event.metaKey || event.altKey) return;
    const cursor = view.cursor ?? view.cellAt(view.middle);
    if (key in ARROWS) {
      const next = { x: cursor.x + ARROWS[key][0], y: cursor.y + ARROWS[key][1] };
      if (view.frame.holds(next)) point(next);
      if (view.cursor) view.bringIntoSight(view.cursor);
      if (event.shiftKey && mode() === "cell") {
        if (!stroke) begin(cursor, true);
        extend(next);
      }
    } else if (key === " " || key === "Enter") {
      point(cursor);
      if (!event.repeat && !stroke) click(cursor);
    } else if ("+=-".includes(key)) view.zoom(key === "-" ? 1 / 1.5 : 1.5);
    else return;
    event.preventDefault();
  });
  canvas.addEventListener("keyup", ({ key }) => key === "Shift" && !pointers.size && finish());
  canvas.addEventListener("blur", () => finish());
  canvas.addEventListener("focus", () => view.frame && !view.cursor && point(view.cellAt(view.middle)));

  return (frame) => unconfirmed.forEach(({ cells, alive }) => paint(frame, cells, alive));
}

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
