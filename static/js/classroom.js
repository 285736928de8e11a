// What the pages of a live class add to htmx. Their requests stand in the templates.
import { cancel, htmx, onHtmx } from "./live.js";

// A hidden tab would hold one of the few connections that a browser allows.
onHtmx("config:request", (ctx, event) => document.hidden && ctx.sourceEvent.type === "every" && cancel(event));

// A phone that has slept may have lost its connection without knowing. The next request starts within a second.
document.addEventListener("visibilitychange", () => {
  const listener = document.querySelector("#listener");
  if (listener) htmx.trigger(listener, "htmx:abort");
});

// An answer that got no reply is sent again when the server is back. Sending it twice does no harm.
let unsent = null;
onHtmx("config:request", ({ control, buttonId }) => {
  if (!control.matches(".vote")) return;
  unsent = { form: control.id, button: buttonId };
  for (const button of control.querySelectorAll(".answer")) button.ariaPressed = button.id === buttonId;
  control.querySelector("#sent").textContent = "Sending…";
});
onHtmx("after:request", (ctx) => ctx.buttonId === unsent?.button && ctx.response.status < 500 && (unsent = null));
document.body.addEventListener("failed", ({ detail: { ctx } }) => ctx.control.matches(".vote") && setTimeout(sendAgain, 1500));

function sendAgain() {
  const form = document.getElementById(unsent?.form);
  form?.requestSubmit(document.getElementById(unsent.button));
}
