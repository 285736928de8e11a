// Talking to the server: one request, and a queue of them.
import htmx from "../vendor/htmx/htmx.esm.min.js";
import { hideBanner, showBanner } from "./banner.js";

const CONNECTION_LOST = "The connection to the server was lost. Nothing is gone: try again once it is back.";
const PATIENCE_MS = 60_000;
const PROBE_MS = 1500;

/** A request that failed. Its message is for the visitor. It has the `response`, if there was one. */
export class Trouble extends Error {
  constructor(message, response) {
    super(message);
    this.response = response;
  }
}

/** A GET, or with a `body` a POST. Gives the response and what `read` makes of it. A 422 in HTML is a marked form. */
export async function request(url, body, { read = (response) => response.text(), patient = false, headers, ...options } = {}) {
  const files = [...(body?.values() ?? [])].filter((value) => value.size);
  const limit = patient || files.length ? undefined : AbortSignal.timeout(PATIENCE_MS);
  const signal = options.signal ? AbortSignal.any([options.signal, limit]) : limit;
  try {
    const response = await fetch(url, { method: body ? "POST" : "GET", body, headers: { "HX-Request": "true", ...headers }, ...options, signal });
    const isSentence = response.headers.get("Content-Type")?.startsWith("text/plain");
    if (response.ok || (response.status === 422 && !isSentence)) return { response, content: await read(response) };
    const sentence = isSentence && (await response.text()).slice(0, 2000);
    throw new Trouble(sentence || `The server answered with error ${response.status}. Please try again.`, response);
  } catch (error) {
    if (error instanceof Trouble || options.signal?.aborted) throw error;
    // A browser won't send a file that was saved again after it was chosen.
    for (const file of files) {
      await file.slice(0, 1).arrayBuffer().catch(() => {
        throw new Trouble(`“${file.name}” has changed since you chose it. Choose it again.`);
      });
    }
    probe();
    throw new Trouble(CONNECTION_LOST);
  }
}

let probing;

/** Takes the banner down once the server answers again. */
function probe() {
  clearTimeout(probing);
  probing = setTimeout(async () => {
    const response = await fetch(document.body.dataset.health).catch(() => null);
    if (response?.ok) hideBanner(CONNECTION_LOST);
    else probe();
  }, PROBE_MS);
}

export function report(error) {
  if (error instanceof Trouble) return showBanner(error.message);
  showBanner("This page hit a fault. Your run is safe; reload the page if it goes on.");
  reportError(error);
}

/** Makes `part` like the element with its id in `html`, keeping the elements that both have. */
export const morph = (part, html) =>
  htmx.swap({ sourceElement: document.body, target: part, text: html, select: `#${part.id}`, swap: "outerMorph ignoreTitle:true" });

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
