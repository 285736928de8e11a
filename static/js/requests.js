// Requests whose replies are not HTML, so that htmx can't swap them in: Life's frames, and downloads.
import { isUsable, report, Trouble, troubleIn, troubleSending } from "./trouble.js";

export { report, Trouble };

const PATIENCE_MS = 60_000;

/** A GET, or with a `body` a POST. Gives the response and what `read` makes of it, or throws a Trouble. */
export async function request(url, body, { read = (response) => response.text(), patient = false } = {}) {
  const hasFiles = [...(body?.values() ?? [])].some((value) => value.size);
  const signal = patient || hasFiles ? undefined : AbortSignal.timeout(PATIENCE_MS);
  try {
    const response = await fetch(url, { method: body ? "POST" : "GET", body, headers: { "HX-Request": "true" }, signal });
    if (isUsable(response)) return { response, content: await read(response) };
    throw troubleIn(response, await response.text());
  } catch (error) {
    throw error instanceof Trouble ? error : await troubleSending(body);
  }
}

/** Runs tasks one after another, so that each sees the page that the last one left: six quick clicks are six moves. */
export class RequestQueue {
  #waiting = [];
  #isBusy = false;
  #onFailure;

  /** A task that throws is reported, and takes those that wait with it. The queue goes on. */
  constructor(onFailure = () => {}) {
    this.#onFailure = onFailure;
  }

  get isIdle() {
    return !this.#isBusy;
  }

  get hasWaiting() {
    return this.#waiting.length > 0;
  }

  /** Like `add`, for a caller that must know when the task is over or has been dropped. */
  async finished(task) {
    let isOver = false;
    this.add(() => task().finally(() => (isOver = true)));
    while (!isOver && this.#isBusy) await new Promise((resolve) => setTimeout(resolve, 20));
    return isOver;
  }

  /** A task with a `kind` replaces a waiting one of that kind. */
  add(task, kind) {
    if (kind) this.#waiting = this.#waiting.filter((other) => other.kind !== kind);
    this.#waiting.push({ task, kind });
    if (!this.#isBusy) this.#drain();
  }

  clear() {
    this.#waiting = [];
  }

  async #drain() {
    this.#isBusy = true;
    try {
      while (this.hasWaiting) {
        const done = this.#waiting.shift().task();
        if (done instanceof Promise) await done;
      }
    } catch (error) {
      this.clear();
      report(error);
      this.#onFailure();
    } finally {
      this.#isBusy = false;
    }
  }
}
