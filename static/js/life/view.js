// Draws a frame on the canvas, zoomed and panned. Lengths are in the screen's own pixels.

const LARGEST_CELL = 64;
const AIM = { mouse: 2.5, finger: 8 }; // the smallest cell that each can pick
const SPRITE_PIXELS = 128;
const SPECK = 2.5; // in a world whose cells are smaller than this, a small pattern is shown from closer
const DOT = 4; // in a world whose cells are specks, the side of each live one while there is room
const MAX_FOLLOWED = 50_000; // cells

export class View {
  frame = null;
  cursor = null;
  scale = 1; // pixels a cell
  left = 0; // where the grid's corner is
  top = 0;
  #isFitted = true;
  #followsThePattern = false;
  #isDrawDue = false;
  #patch = document.createElement("canvas");
  #sprites = [];

  constructor(canvas) {
    this.canvas = canvas;
    this.pen = canvas.getContext("2d");
    new ResizeObserver(() => this.#resize()).observe(canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#resize());
    [canvas.dataset.sheep, canvas.dataset.wolf].forEach((url, kind) => this.#loadSprite(url, kind));
    this.#resize();
  }

  show(frame) {
    const isNewSize = frame.width !== this.frame?.width || frame.height !== this.frame?.height;
    this.frame = frame;
    if (isNewSize) this.frameThePattern();
    else if (this.#followsThePattern) this.#follow();
    this.#draw();
  }

  /** Zooms to what lives, and follows it until someone zooms or pans. */
  frameThePattern({ evenIfLarge = false } = {}) {
    if (!this.frame) return;
    this.fit();
    if (evenIfLarge || this.scale < SPECK * this.ratio) this.#follow({ anew: true });
  }

  #follow({ anew = false } = {}) {
    if (this.frame.population > MAX_FOLLOWED) return this.fit();
    const box = this.frame.bounds();
    const { width, height } = this.canvas;
    const [from, to] = [this.cellAt({ x: 0, y: 0 }), this.cellAt({ x: width, y: height })];
    if (!box || (!anew && box.x0 >= from.x && box.y0 >= from.y && box.x1 <= to.x + 1 && box.y1 <= to.y + 1)) return;
    const roomy = Math.min(width / (box.x1 - box.x0), height / (box.y1 - box.y0)) / 2;
    this.scale = Math.max(this.#fittingScale, Math.min(roomy, 14 * this.ratio));
    this.left = (width - (box.x0 + box.x1) * this.scale) / 2;
    this.top = (height - (box.y0 + box.y1) * this.scale) / 2;
    this.pan(0, 0);
    this.#isFitted = this.scale === this.#fittingScale;
    this.#followsThePattern = !this.#isFitted;
  }

  get isZoomed() {
    return !this.#isFitted;
  }

  /** Returns the cell that a click means. If cells are too small to aim at, a click on an animal's picture means its cell. */
  cellMeant(point, kind, { byFinger }) {
    if (this.scale >= (byFinger ? AIM.finger : AIM.mouse) * this.ratio) return this.cellAt(point);
    const { agents } = this.frame;
    let [nearest, reach] = [this.cellAt(point), 0.45 * this.#spriteSide(kind)];
    for (let at = 0; at < agents.length; at += 4) {
      const [x, y] = [agents[at + 1], agents[at + 2]];
      const away = Math.max(Math.abs(this.left + (x + 0.5) * this.scale - point.x), Math.abs(this.top + (y + 0.5) * this.scale - point.y));
      if (agents[at] === kind && away < reach) [nearest, reach] = [{ x, y }, away];
    }
    return nearest;
  }

  /** Where a pointer is on the canvas. */
  pointOf({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    return { x: (clientX - box.left) * this.ratio, y: (clientY - box.top) * this.ratio };
  }

  cellAt({ x, y }) {
    return { x: Math.floor((x - this.left) / this.scale), y: Math.floor((y - this.top) / this.scale) };
  }

  get middle() {
    return { x: this.canvas.width / 2, y: this.canvas.height / 2 };
  }

  get #fittingScale() {
    const margin = 12 * this.ratio;
    const { width, height } = this.canvas;
    return Math.min((width - margin) / this.frame.width, (height - margin) / this.frame.height, LARGEST_CELL * this.ratio);
  }

  fit() {
    if (!this.frame) return;
    this.scale = this.#fittingScale;
    this.pan(0, 0);
    this.#isFitted = true;
  }

  zoom(factor, about = this.middle) {
    if (!this.frame) return;
    const scale = Math.max(this.#fittingScale, Math.min(this.scale * factor, LARGEST_CELL * this.ratio));
    const change = scale / this.scale - 1;
    this.scale = scale;
    this.#isFitted = scale === this.#fittingScale;
    this.pan((this.left - about.x) * change, (this.top - about.y) * change);
  }

  /** Moves the grid. It can't be pushed out of sight, and it stays centred along a side that fits. */
  pan(dx, dy) {
    this.#followsThePattern = false;
    const placed = (at, room, cells) => {
      const [spare, margin] = [room - cells * this.scale, 24 * this.ratio];
      return spare >= 0 ? spare / 2 : Math.min(margin, Math.max(spare - margin, at));
    };
    this.left = placed(this.left + dx, this.canvas.width, this.frame.width);
    this.top = placed(this.top + dy, this.canvas.height, this.frame.height);
    this.redraw();
  }

  bringIntoSight({ x, y }) {
    const outside = (at, room) => Math.max(0, this.scale - at) - Math.max(0, at + 2 * this.scale - room);
    this.pan(outside(this.left + x * this.scale, this.canvas.width), outside(this.top + y * this.scale, this.canvas.height));
  }

  redraw() {
    if (!this.#isDrawDue) requestAnimationFrame(() => this.#isDrawDue && this.#draw());
    this.#isDrawDue = true;
  }

  #resize() {
    this.ratio = devicePixelRatio;
    this.canvas.width = Math.round(this.canvas.clientWidth * this.ratio);
    this.canvas.height = Math.round(this.canvas.clientHeight * this.ratio);
    const style = getComputedStyle(this.canvas);
    this.colours = Object.fromEntries(["soil", "grass", "edge", "focus"].map((name) => [name, style.getPropertyValue(`--${name}`)]));
    if (!this.frame) return;
    if (this.#isFitted) this.fit();
    else if (this.#followsThePattern) this.#follow({ anew: true });
    else this.zoom(1);
    this.#draw();
  }

  async #loadSprite(url, kind) {
    const image = Object.assign(new Image(), { src: url });
    await image.decode().catch(() => {});
    this.#sprites[kind] = [1, -1].map((facing) => {
      const sprite = Object.assign(document.createElement("canvas"), { width: SPRITE_PIXELS, height: SPRITE_PIXELS });
      const pen = sprite.getContext("2d");
      pen.scale(facing, 1);
      if (image.naturalWidth) pen.drawImage(image, 0, 0, facing * SPRITE_PIXELS, SPRITE_PIXELS);
      return sprite;
    });
    this.redraw();
  }

  #draw() {
    this.#isDrawDue = false;
    const { pen, frame, scale, left, top, canvas } = this;
    if (!frame) return;
    const [from, to] = [this.cellAt({ x: 0, y: 0 }), this.cellAt({ x: canvas.width, y: canvas.height })];
    const [x0, y0] = [Math.max(0, from.x), Math.max(0, from.y)];
    const sight = { x0, y0, x1: Math.min(frame.width, to.x + 1), y1: Math.min(frame.height, to.y + 1) };
    const outline = [left, top, frame.width * scale, frame.height * scale];
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.fillStyle = this.colours.soil;
    pen.fillRect(...outline);
    const dot = this.#dotSide;
    if (dot) this.#drawDots(sight, dot);
    else this.#drawCells(sight);
    if (scale >= 5 * this.ratio) this.#drawLines(sight);
    pen.strokeStyle = this.colours.edge;
    pen.lineWidth = 2 * this.ratio;
    pen.setLineDash(frame.border === "looping" ? [6 * this.ratio, 6 * this.ratio] : []);
    pen.strokeRect(...outline);
    pen.setLineDash([]);
    this.#drawAgents(sight);
    if (this.cursor && frame.holds(this.cursor)) {
      const side = Math.max(scale, 6 * this.ratio);
      pen.strokeStyle = this.colours.focus;
      pen.strokeRect(left + (this.cursor.x + 0.5) * scale - side / 2, top + (this.cursor.y + 0.5) * scale - side / 2, side, side);
    }
  }

  /** Returns the size at which to draw the few cells of a large world so that each can be seen, or 0 for their own size. */
  get #dotSide() {
    const { frame, scale, ratio } = this;
    const room = Math.sqrt((frame.width * frame.height) / (frame.population + 1)) * scale;
    const side = Math.min(DOT * ratio, room / 4);
    return scale < SPECK * ratio && side > Math.max(scale, 1.5 * ratio) && frame.population < MAX_FOLLOWED ? side : 0;
  }

  #drawDots({ y0, y1 }, side) {
    const { pen, scale, left, top } = this;
    const start = (corner, cell) => Math.round(corner + (cell + 0.5) * scale - side / 2);
    pen.fillStyle = this.colours.grass;
    this.frame.eachAlive(y0, y1, (x, y) => pen.fillRect(start(left, x), start(top, y), side, side));
  }

  /** Draws the cells: one pixel of an offscreen canvas for each cell, or for each block of cells when zoomed far out. */
  #drawCells({ x0, y0, x1, y1 }) {
    const shift = Math.max(0, Math.ceil(Math.log2(1 / this.scale)));
    const [width, height] = [((x1 - x0 - 1) >> shift) + 1, ((y1 - y0 - 1) >> shift) + 1];
    if (width < 1 || height < 1) return;
    const image = new ImageData(width, height);
    const alpha = image.data;
    const share = Math.min(255, 512 >> (2 * shift) || 1); // a half-full block is fully green, so sparse life shows
    this.frame.eachAlive(y0, y1, (x, y) => {
      if (x >= x0 && x < x1) alpha[(((y - y0) >> shift) * width + ((x - x0) >> shift)) * 4 + 3] += share;
    });
    const ink = Object.assign(this.#patch, { width, height }).getContext("2d");
    ink.putImageData(image, 0, 0);
    ink.globalCompositeOperation = "source-in";
    ink.fillStyle = this.colours.grass;
    ink.fillRect(0, 0, width, height);
    const { pen, scale } = this;
    pen.imageSmoothingEnabled = scale < 2;
    pen.drawImage(this.#patch, this.left + x0 * scale, this.top + y0 * scale, (width << shift) * scale, (height << shift) * scale);
  }

  #drawLines({ x0, y0, x1, y1 }) {
    const { pen, scale, left, top } = this;
    pen.fillStyle = this.colours.edge;
    pen.globalAlpha = 0.16;
    for (let x = x0 + 1; x < x1; x++) pen.fillRect(Math.round(left + x * scale), top + y0 * scale, 1, (y1 - y0) * scale);
    for (let y = y0 + 1; y < y1; y++) pen.fillRect(left + x0 * scale, Math.round(top + y * scale), (x1 - x0) * scale, 1);
    pen.globalAlpha = 1;
  }

  /** Returns the size of an animal's picture. It is larger than a cell while there is room, so that it can be recognised. */
  #spriteSide(kind) {
    const { width, height, agents } = this.frame;
    const room = Math.sqrt((width * height) / (agents.length / 4)) * this.scale * 0.7;
    const smallest = Math.max(8 * this.ratio, Math.min(22 * this.ratio, room));
    return Math.round(Math.max(this.scale * 1.1, smallest * (1 + 0.25 * kind)));
  }

  /** Draws the sheep, and then the wolves on top. */
  #drawAgents({ x0, y0, x1, y1 }) {
    const { pen, scale, frame: { agents } } = this;
    pen.imageSmoothingEnabled = true;
    this.#sprites.forEach((facings, kind) => {
      const side = this.#spriteSide(kind);
      const sized = facings.map((sprite) => shrunk(sprite, side));
      for (let at = 0; at < agents.length; at += 4) {
        const [x, y] = [agents[at + 1], agents[at + 2]];
        if (agents[at] !== kind || x < x0 || x >= x1 || y < y0 || y >= y1) continue;
        const [across, down] = [this.left + (x + 0.5) * scale - side / 2, this.top + (y + 0.5) * scale - side / 2];
        pen.drawImage(sized[agents[at + 3] >> 1], Math.round(across), Math.round(down));
      }
    });
  }
}

/** Returns a cached copy of the sprite at this size. Scaling it at each drawing would be slow and rough. */
function shrunk(sprite, side) {
  if (sprite.copy?.width !== side) {
    sprite.copy = Object.assign(document.createElement("canvas"), { width: side, height: side });
    const pen = sprite.copy.getContext("2d");
    pen.imageSmoothingQuality = "high";
    pen.drawImage(sprite, 0, 0, side, side);
  }
  return sprite.copy;
}
