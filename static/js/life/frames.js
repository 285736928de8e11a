// Worlds as the server sends them. Their layout is described in webapp/web/life/frames.py and in grid.py.
import { request } from "../requests.js";

const SLOW_MS = 1500;

export class Frame {
  constructor(facts, bytes, offset) {
    Object.assign(this, facts);
    this.rowWords = Math.ceil(this.width / 64);
    const agentsAt = offset + this.height * this.rowWords * 8;
    this.end = agentsAt + (this.sheep + this.wolves) * 8;
    this.cells = bytes.subarray(offset, agentsAt);
    this.agents = new Uint16Array(bytes.slice(agentsAt, this.end).buffer); // kind, x, y, heading
  }

  /** Whether the cell is inside the grid. */
  holds({ x, y }) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  isAlive(x, y) {
    const bit = Math.floor(x / this.rowWords);
    return (this.cells[this.#byte(x, y, bit)] >> (bit & 7)) & 1;
  }

  /** Sets a cell in this copy of the world, to show a stroke before the server has confirmed it. */
  set(x, y, alive) {
    const bit = Math.floor(x / this.rowWords);
    if (this.holds({ x, y }) && this.isAlive(x, y) !== Number(alive)) this.cells[this.#byte(x, y, bit)] ^= 1 << (bit & 7);
  }

  #byte(x, y, bit) {
    return (y * this.rowWords + (x % this.rowWords)) * 8 + (bit >> 3);
  }

  /** Calls `visit(x, y)` for each live cell of some rows. */
  eachAlive(top, bottom, visit) {
    const { cells, rowWords } = this;
    for (let y = top; y < bottom; y++) {
      for (let place = 0; place < rowWords * 8; place++) {
        for (let byte = cells[y * rowWords * 8 + place]; byte; byte &= byte - 1) {
          visit(((place & 7) * 8 + 31 - Math.clz32(byte & -byte)) * rowWords + (place >> 3), y);
        }
      }
    }
  }

  /** The box around its cells and agents, or null if it has none. */
  bounds() {
    const box = { x0: Infinity, y0: Infinity, x1: 0, y1: 0 };
    const take = (x, y) => Object.assign(box, { x0: Math.min(box.x0, x), y0: Math.min(box.y0, y), x1: Math.max(box.x1, x + 1), y1: Math.max(box.y1, y + 1) });
    this.eachAlive(0, this.height, (x, y) => (x < box.x0 || x >= box.x1 || y >= box.y1) && take(x, y));
    for (let at = 0; at < this.agents.length; at += 4) take(this.agents[at + 1], this.agents[at + 2]);
    return box.x1 ? box : null;
  }

  /** Describes a cell in words, for screen readers. */
  describe({ x, y }) {
    const counts = [0, 0];
    for (let at = 0; at < this.agents.length; at += 4) {
      if (this.agents[at + 1] === x && this.agents[at + 2] === y) counts[this.agents[at]]++;
    }
    const [sheep, wolves] = counts;
    const here = [sheep && `${sheep} sheep`, wolves && `${wolves} ${wolves > 1 ? "wolves" : "wolf"}`];
    return `x ${x}, y ${y}: ${[this.isAlive(x, y) ? "a live cell" : "a dead cell", ...here].filter(Boolean).join(", ")}`;
  }
}

/** Posts a form's data, and gives the reply with its frames. */
export async function fetchFrames(url, body) {
  const sign = document.querySelector("#busy").classList;
  const timer = setTimeout(() => sign.add("slow"), SLOW_MS);
  try {
    return parseFrames((await request(url, body, { read: (response) => response.arrayBuffer() })).content);
  } finally {
    clearTimeout(timer);
    sign.remove("slow");
  }
}

/** Parses a reply: one line of JSON, followed by the bytes of each frame. */
export function parseFrames(buffer) {
  const bytes = new Uint8Array(buffer);
  let offset = bytes.indexOf(10) + 1;
  const reply = JSON.parse(new TextDecoder().decode(bytes.subarray(0, offset)));
  reply.frames = reply.frames.map((facts) => {
    const frame = new Frame(facts, bytes, offset);
    offset = frame.end;
    return frame;
  });
  return reply;
}
