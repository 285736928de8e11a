// Hides a notice or preview when the form that it describes has changed since it was sent.
//   data-about-form  on such an element inside the form. It gets data-outdated, which the next reply takes off.
import { onHtmx } from "./live.js";

let changes = 0;

function markOutdated(form) {
  for (const part of form?.querySelectorAll("[data-about-form]") ?? []) part.toggleAttribute("data-outdated", true);
}

document.addEventListener("input", ({ target }) => {
  changes++;
  markOutdated(target.form);
});
onHtmx("before:request", (ctx) => (ctx.changesSent = changes));
onHtmx("after:swap", (ctx) => ctx.changesSent !== changes && markOutdated(ctx.request.form));
