// What every page shares: the banner for failed requests, and menus that close.
import "../vendor/htmx/htmx.esm.min.js";

export const CONNECTION_LOST = "The connection to the server was lost. Nothing is gone: try again once it is back.";
export const unexplained = (response) => `The server answered with error ${response.status}. Please try again.`;

const banner = document.querySelector("#banner");

export function showBanner(text, { calm = false } = {}) {
  banner.classList.toggle("calm", calm);
  banner.querySelector("p").setAttribute("role", "alert");
  banner.hidden = false;
  banner.querySelector("p").textContent = text;
}

export function hideBanner() {
  banner.hidden = true;
  banner.querySelector("p").removeAttribute("role");
}

banner.querySelector("button").addEventListener("click", hideBanner);

// A 422 in HTML is a form with its problems marked. Any other failure leaves the page as it is.
document.addEventListener("htmx:after:request", (event) => {
  const { response, text } = event.detail.ctx;
  const isSentence = response.headers.get("Content-Type")?.startsWith("text/plain") && text.length < 1000;
  if (response.status < 400 || (response.status === 422 && !isSentence)) return hideBanner();
  event.preventDefault();
  showBanner(isSentence ? text : unexplained(response));
});

document.addEventListener("htmx:error", () => {
  showBanner(CONNECTION_LOST);
});

async function copyFrom(box) {
  box.select();
  await navigator.clipboard?.writeText(box.value).then(() => showBanner("Copied the link.", { calm: true }), () => {});
}

document.addEventListener("click", ({ target }) => {
  if (target.dataset.copy) copyFrom(document.getElementById(target.dataset.copy));
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(target) || target.closest("a")) menu.open = false;
  }
});

document.addEventListener("keydown", ({ key }) => {
  const menu = document.querySelector(".menu[open]");
  if (key === "Escape" && menu) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});

// Back may bring a run's page out of the browser's memory, as it stood before later moves.
addEventListener("pageshow", ({ persisted }) => persisted && document.querySelector("#status") && location.reload());
