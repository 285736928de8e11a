// A queue for the requests of a run page. Each is built only when its turn comes, so it names the revision
// that the one before it left: six quick clicks are six moves.
import htmx from "../vendor/htmx/htmx.esm.min.js";

export class RequestQueue {
  #waiting = [];
  #busy = false;

  /** `onReply(swapped)` is called after each request. */
  constructor(target, onReply) {
    this.target = target;
    this.onReply = onReply;
  }

  get isIdle() {
    return !this.#busy;
  }

  /**
   * `build` gives `{method, url, values}`, or nothing if the request is no longer needed.
   * A request with a `kind` replaces a waiting one of that kind.
   */
  add(build, kind) {
    if (kind) this.#waiting = this.#waiting.filter((request) => request.kind !== kind);
    this.#waiting.push({ build, kind });
    if (!this.#busy) this.#drain();
  }

  async #drain() {
    while (this.#waiting.length) {
      const request = this.#waiting.shift().build();
      if (!request) continue;
      this.#busy = true;
      const swapped = await this.#send(request);
      if (!swapped) this.#waiting = [];
      this.#busy = this.#waiting.length > 0;
      this.onReply(swapped);
    }
    this.#busy = false;
  }

  async #send({ method, url, values }) {
    let swapped = false;
    const note = () => (swapped = true);
    this.target.addEventListener("htmx:after:settle", note);
    await htmx.ajax(method, url, { source: this.target, target: this.target, swap: "outerMorph", values });
    this.target.removeEventListener("htmx:after:settle", note);
    return swapped;
  }
}
