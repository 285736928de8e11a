// A notice or a preview speaks of a form as it was sent. Once the form has changed, it is no longer shown.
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
