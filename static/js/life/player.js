// Plays frames that were fetched ahead. Every request waits its turn and names the step on the screen.
import { hideBanner, showBanner } from "../banner.js";
import { offerFollowing, stopFollowing } from "../follow.js";
import { report } from "../requests.js";
import { fetchFrames, framesIn } from "./frames.js";

const SECONDS_AHEAD = 0.5;

export class Player {
  frame = null;
  playing = false;
  speed = 20;
  #form;
  #show;
  #ahead = [];
  #turns = Promise.resolve();
  #holds = 0; // while a request or a stroke is under way, the picture stands still
  #era = 0; // frames that were asked for in an earlier era are of no use
  #edits = 0; // on their way; all but the first would be lost with the page
  #fetching = false;
  #started = 0;
  #due = 0;

  /**
   * `show.frame(frame, reply)` gets the reply, with its census, only when the frame doesn't follow the last one.
   * `show.jump(target)` gets the step that a long jump is making for, and null once it has ended.
   */
  constructor(form, show) {
    this.#form = form;
    this.#show = show;
    this.revision = Number(form.elements.revision.value);
    // While it plays, the server hears of the step only now and then, and of a viewer's never, so
    // this tab remembers it for a reload.
    const [revision, step] = JSON.parse(sessionStorage.getItem(form.action)) ?? [];
    this.step = revision === this.revision ? step : Number(form.elements.step.value);
    this.go("stay");
    offerFollowing({ read: (response) => response.arrayBuffer(), show: (buffer) => this.#catchUp(framesIn(buffer)) });
    addEventListener("beforeunload", (event) => this.#edits > 1 && event.preventDefault());
  }

  hold() {
    this.#holds++;
    this.#era++;
    this.#ahead = [];
  }

  release() {
    this.#holds--;
  }

  /** Pause, and go to another step. A far one takes several requests, until something else is asked for. */
  go(move, target = "") {
    if (move !== "stay") stopFollowing();
    this.#setPlaying(false);
    return this.send(this.#form.action, { move, target });
  }

  /** `onAccepted` is called just before the reply is shown. */
  async send(url, fields, onAccepted = () => {}) {
    this.hold();
    const [era, isEdit] = [this.#era, url !== this.#form.action];
    this.#edits += isEdit;
    const reply = await this.#request(url, fields, (answer) => {
      onAccepted();
      this.#land(answer);
    });
    this.#edits -= isEdit;
    this.release();
    const goesOn = reply?.unreached != null && era === this.#era;
    this.#show.jump(goesOn ? reply.unreached : null);
    return goesOn ? this.go("to", reply.unreached) : reply;
  }

  get isIdle() {
    return !this.#holds;
  }

  pause() {
    this.#setPlaying(false);
  }

  toggle() {
    if (this.playing) return this.go("stay");
    stopFollowing();
    this.#era++; // ends a jump that is under way
    this.#setPlaying(true);
    const started = (this.#started = this.#due = performance.now());
    const tick = (now) => {
      if (!this.playing || this.#started !== started) return;
      this.#tick(now);
      requestAnimationFrame(tick);
    };
    requestAnimationFrame(tick);
  }

  /** With the owner, after any request of the viewer's own. */
  async #catchUp(reply) {
    this.#setPlaying(false);
    this.#era++;
    await this.#turns;
    this.revision = reply.revision;
    this.#land(reply);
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
    const era = this.#era;
    const first = (this.#ahead.at(-1)?.step ?? this.step) + 1;
    this.#fetching = true;
    await this.#request(this.#form.action, { move: "play", first, count }, (reply) => {
      if (reply.census) {
        this.#setPlaying(false); // it was edited elsewhere
        this.#land(reply);
      } else if (era === this.#era) this.#ahead.push(...reply.frames);
    });
    this.#fetching = false;
  }

  #request(url, fields, onReply) {
    return (this.#turns = this.#turns.then(async () => {
      const body = new FormData();
      const state = { csrf_token: this.#form.elements.csrf_token.value, revision: this.revision, step: this.step };
      for (const [name, value] of Object.entries({ ...fields, ...state })) body.set(name, value);
      try {
        const reply = await fetchFrames(url, body);
        this.revision = reply.revision;
        onReply(reply);
        return reply;
      } catch (error) {
        // A busy server slows the playing down, but doesn't stop it.
        if (error.response?.headers.has("Retry-After") && fields.move === "play") return new Promise((resolve) => setTimeout(resolve, 1000, null));
        this.#setPlaying(false);
        report(error);
        return null;
      }
    }));
  }

  #land(reply) {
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
