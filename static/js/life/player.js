// Plays a Life run from frames that were fetched ahead. Requests are sent one at a time, and each names the step on the screen.
// A far step takes several requests. They count as one command, so no other command starts from a halfway step.
import { hideBanner, showBanner } from "../banner.js";
import { offerFollowing, stopFollowing } from "../follow.js";
import { report } from "../failures.js";
import { fetchFrames, parseFrames } from "./frames.js";

const SECONDS_AHEAD = 0.5;

export class Player {
  frame = null;
  playing = false;
  speed = 20;
  #form;
  #show;
  #ahead = [];
  #turns = Promise.resolve();
  #holds = 0; // while a request or a stroke is in progress, the picture stands still
  #fetchRound = 0; // rises when frames that are still on their way become useless
  #stops = 0; // a command is dropped if this has risen since it was given
  #waitingEdits = 0; // they would be lost with the page
  #fetching = false;
  #started = 0;
  #due = 0;

  /**
   * `show.frame(frame, reply)` gets the reply, with its census, only when the frame doesn't follow the last one.
   * `show.jump(target)` gets the step that a long jump is making for, and null once it has ended.
   */
  constructor(form, show) {
    this.#form = form;
    this.url = form.getAttribute("action");
    this.#show = show;
    this.revision = Number(form.elements.revision.value);
    // While it plays, the server hears of the step only now and then, and of a viewer's never, so
    // this tab remembers it for a reload.
    const [revision, step] = JSON.parse(sessionStorage.getItem(form.action)) ?? [];
    this.step = revision === this.revision ? step : Number(form.elements.step.value);
    this.stay();
    offerFollowing({ read: (response) => response.arrayBuffer(), show: (buffer) => this.#showOwnersStep(parseFrames(buffer)) });
    addEventListener("beforeunload", (event) => this.#waitingEdits && event.preventDefault());
  }

  /** Freezes the picture and drops the frames that were fetched ahead, until `release` is called. */
  hold() {
    this.#holds++;
    this.#fetchRound++;
    this.#ahead = [];
  }

  release() {
    this.#holds--;
  }

  /** Pauses, and tells the server which step is shown. */
  stay() {
    this.pause();
    return this.command(this.posting({ move: "stay" }));
  }

  /** Ends a long jump where it is, and drops the commands that wait for it. */
  stop() {
    this.#stops++;
  }

  /** Drops earlier moves, unless an edit waits for them. Call it before a move that names its own step. */
  overtake() {
    if (!this.#waitingEdits) this.stop();
  }

  /**
   * Makes a request once all earlier commands have reached their steps. Gives its reply, or null if it failed or was dropped.
   * `ask(state)` sends it, with the revision and step of that moment. `onAccepted` is called just before the reply is shown.
   */
  async command(ask, { isEdit = false, onAccepted } = {}) {
    const stops = this.#stops;
    this.hold();
    this.#waitingEdits += isEdit;
    const reply = await this.#enqueue(async () => {
      this.#waitingEdits -= isEdit;
      const first = stops === this.#stops && (await ask(this.#state));
      if (!first) return null;
      onAccepted?.();
      this.#showReply(first);
      await this.#continueJump(first, stops);
      return first;
    });
    this.release();
    return reply;
  }

  /** Returns an `ask` function for `command` that posts these fields, for commands that have no form. */
  posting(fields, url = this.url) {
    return (state) => {
      const body = new FormData();
      for (const [name, value] of Object.entries({ ...fields, ...state })) body.set(name, value);
      return fetchFrames(url, body);
    };
  }

  get isIdle() {
    return !this.#holds;
  }

  pause() {
    this.#setPlaying(false);
  }

  toggle() {
    if (this.playing) return this.stay();
    stopFollowing();
    this.#setPlaying(true);
    const started = (this.#started = this.#due = performance.now());
    const tick = (now) => {
      if (!this.playing || this.#started !== started) return;
      this.#tick(now);
      requestAnimationFrame(tick);
    };
    requestAnimationFrame(tick);
  }

  /** Shows the step that the owner is on, once the viewer's own requests have ended. */
  async #showOwnersStep(reply) {
    this.#setPlaying(false);
    this.#fetchRound++;
    this.stop();
    await this.#turns;
    this.#showReply(reply);
  }

  /** Keeps asking for the target step until a reply reaches it. */
  async #continueJump({ unreached, notice }, stops) {
    try {
      while (unreached != null && stops === this.#stops) {
        this.#show.jump(unreached);
        const reply = await this.posting({ move: "to", target: unreached })(this.#state);
        this.#showReply({ ...reply, notice: reply.notice || notice });
        ({ unreached } = reply);
      }
    } catch (error) {
      this.stop(); // those that wait were meant for a step that wasn't reached
      throw error;
    } finally {
      this.#show.jump(null);
    }
  }

  get #state() {
    return { csrf_token: this.#form.elements.csrf_token.value, revision: this.revision, step: this.step };
  }

  #setPlaying(playing) {
    this.playing = playing;
    this.#show.playing(playing);
  }

  #tick(now) {
    if (this.#holds) return;
    // A quarter of a frame early is on time, or 60 a second would skip beats on a 60 Hz screen.
    if (now >= this.#due - 4 && this.#ahead.length) {
      this.#due = Math.max(this.#due + 1000 / this.speed, now - 20);
      this.#present(this.#ahead.shift());
    }
    const count = Math.ceil(this.speed * SECONDS_AHEAD);
    if (!this.#fetching && this.#ahead.length <= count) this.#fetchAhead(count);
  }

  async #fetchAhead(count) {
    const fetchRound = this.#fetchRound;
    const first = (this.#ahead.at(-1)?.step ?? this.step) + 1;
    this.#fetching = true;
    await this.#enqueue(async () => {
      const reply = await this.posting({ move: "play", first, count })(this.#state).catch(waitIfBusy);
      if (reply?.census) {
        this.#setPlaying(false); // it was edited elsewhere
        this.#showReply(reply);
        await this.#continueJump(reply, this.#stops);
      } else if (reply && fetchRound === this.#fetchRound) this.#ahead.push(...reply.frames);
    });
    this.#fetching = false;
  }

  /** Runs a task after the earlier ones. If it throws, reports the error and returns null. */
  #enqueue(task) {
    return (this.#turns = this.#turns.then(task).catch((error) => {
      this.#setPlaying(false);
      report(error);
      return null;
    }));
  }

  #showReply(reply) {
    this.revision = reply.revision;
    this.#ahead = [];
    this.#present(reply.frames[0], reply);
    if (reply.notice) showBanner(reply.notice, { calm: true });
    else hideBanner();
  }

  #present(frame, reply) {
    this.frame = frame;
    this.step = frame.step;
    if (reply && !this.#form.closest(".read-only")) sessionStorage.removeItem(this.#form.action);
    else sessionStorage.setItem(this.#form.action, JSON.stringify([this.revision, this.step]));
    this.#show.frame(frame, reply);
  }
}

/** Waits a second if the error only says that the server is busy, so that playing goes on. Throws any other error. */
function waitIfBusy(error) {
  if (!error.response?.headers.has("Retry-After")) throw error;
  return new Promise((resolve) => setTimeout(resolve, 1000, null));
}
