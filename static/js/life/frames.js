// Worlds as the server sends them. Their layout is described in webapp/web/life/frames.py and in grid.py.
import { CONNECTION_LOST, unexplained } from "../frame.js";

export class Frame {
  constructor(facts, bytes, offset) {
    Object.assign(this, facts);
    this.rowWords = Math.ceil(this.width / 64);
    const agentsAt = offset + this.height * this.rowWords * 8;
    this.end = agentsAt + (this.sheep + this.wolves) * 8;
    this.cells = bytes.subarray(offset, agentsAt);
    this.agents = new Uint16Array(bytes.slice(agentsAt, this.end).buffer); // kind, x, y, heading
  }

  holds({ x, y }) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  isAlive(x, y) {
    const bit = Math.floor(x / this.rowWords);
    return (this.cells[this.#byte(x, y, bit)] >> (bit & 7)) & 1;
  }

  /** Shows a stroke before the server has confirmed it. */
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

/** Posts a form's data, and gives the reply with its frames. Throws an error whose message is for the visitor. */
export async function fetchFrames(url, body) {
  let response, bytes;
  try {
    response = await fetch(url, { method: "POST", body, headers: { "HX-Request": "true" } });
    bytes = new Uint8Array(await response.arrayBuffer());
  } catch {
    throw new Error(CONNECTION_LOST);
  }
  const text = (end) => new TextDecoder().decode(bytes.subarray(0, end));
  if (!response.ok) {
    const isSentence = response.headers.get("Content-Type")?.startsWith("text/plain");
    const message = isSentence ? text(2000) : unexplained(response);
    throw Object.assign(new Error(message), { isPassing: response.headers.has("Retry-After") });
  }
  let offset = bytes.indexOf(10) + 1;
  const reply = JSON.parse(text(offset));
  reply.frames = reply.frames.map((facts) => {
    const frame = new Frame(facts, bytes, offset);
    offset = frame.end;
    return frame;
  });
  return reply;
}
