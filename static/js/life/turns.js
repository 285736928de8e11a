// The forms of a Life run are htmx requests. This makes them take their turns with strokes and playing, and hands
// their replies, which are frames and not HTML, to the player.
import { stopFollowing } from "../follow.js";
import { cancel, onHtmx } from "../live.js";
import { errorForNoAnswer } from "../failures.js";
import { parseFrames } from "./frames.js";

/** Returns a promise that has its own `resolve` function as a property. */
function deferred() {
  let resolve;
  return Object.assign(new Promise((settle) => (resolve = settle)), { resolve });
}

/** Sends the forms inside `part` through the player's queue. `onDone(form, reply)` follows each; the reply is null if it failed. */
export function queueFormsWithPlayer(part, player, onDone) {
  onHtmx("config:request", async (ctx, event) => {
    if (!part.contains(ctx.control)) return;
    if (ctx.request.submitter?.ariaDisabled === "true" && player.isIdle) return cancel(event);
    const move = ctx.fieldsAtPress.get("move");
    const isEdit = ctx.request.action !== player.url;
    if (!isEdit) stopFollowing();
    if (!isEdit || ["undo", "redo"].includes(move)) player.pause(); // they all go to another step
    if (["to", "rewind"].includes(move)) player.overtake();
    // A request with `confirm` waits until it is let go, and its time limit starts only then.
    const [turn, answer] = [deferred(), deferred()];
    Object.assign(ctx, { confirm: true, turn, answer });
    const ask = (state) => {
      turn.resolve((ctx.state = state));
      return answer;
    };
    const reply = await player.command(ask, { isEdit });
    turn.resolve(null);
    onDone(ctx.request.form, reply);
  });

  onHtmx("confirm", async (ctx, event) => {
    if (!ctx.turn) return;
    event.preventDefault();
    if (await ctx.turn) event.detail.issueRequest();
    else event.detail.dropRequest();
  });

  // What the form held when it was pressed goes to the step that the earlier commands have led to.
  onHtmx("before:request", (ctx) => {
    if (!ctx.turn) return;
    for (const [name, value] of Object.entries(ctx.state)) ctx.fieldsAtPress.set(name, value);
    ctx.request.body = ctx.request.body instanceof FormData ? ctx.fieldsAtPress : new URLSearchParams(ctx.fieldsAtPress);
  });

  onHtmx("before:response", (ctx, event) => {
    if (!ctx.turn || !ctx.response.raw.ok) return;
    cancel(event);
    ctx.frames = ctx.response.raw.arrayBuffer().then(parseFrames, async () => Promise.reject(await errorForNoAnswer()));
  });

  onHtmx("finally:request", (ctx) => {
    if (ctx.turn && ctx.hasFailed) player.pause();
    ctx.answer?.resolve(ctx.frames ?? null);
  });
}
