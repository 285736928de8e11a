// "Follow", on a shared run: the page moves when the owner does, until the viewer makes a move of their own.
import { hideBanner } from "./banner.js";
import { report, request } from "./requests.js";

const RETRY_MS = 2000;

const button = document.querySelector("#follow");
const follower = Math.random().toString(36).slice(2);
let following = null;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function stopFollowing() {
  following?.abort();
  following = null;
  button?.setAttribute("aria-pressed", "false");
  if (button) sessionStorage.removeItem(button.dataset.url);
}

/** `show` gets what `read` makes of each reply, and gives false to get it again. `query` gives what the viewer has picked, to go with the request. */
export function offerFollowing({ show, read, query = () => "" }) {
  async function follow() {
    const { signal } = (following = new AbortController());
    button.setAttribute("aria-pressed", "true");
    sessionStorage.setItem(button.dataset.url, "on");
    let seen = "";
    let trouble = null;
    while (!signal.aborted) {
      // A hidden tab would hold one of the few connections that a browser allows.
      while (document.hidden) await pause(300);
      const picked = query();
      try {
        const { response, content } = await request(button.dataset.url + picked, null, { read, signal, headers: { "X-Seen": seen, "X-Follower": follower } });
        if (trouble) hideBanner(trouble.message);
        if (picked !== query()) continue;
        if (response.status === 200 && !signal.aborted && (await show(content)) === false) continue;
        seen = response.headers.get("X-Revision") ?? seen;
        await pause(Number(response.headers.get("X-Pause")));
      } catch (error) {
        if (signal.aborted) return;
        report((trouble = error));
        if (error.response?.status === 404) return stopFollowing();
        await pause(RETRY_MS);
      }
    }
  }

  button?.addEventListener("click", () => (following ? stopFollowing() : follow()));
  if (button && sessionStorage.getItem(button.dataset.url)) follow();
}

/** Followers all get the same stage, whose forms therefore come without the visitor's own token. */
export function withOwnToken(html) {
  const token = document.querySelector("[name=csrf_token]")?.value ?? "";
  return html.replaceAll('name="csrf_token" value=""', `name="csrf_token" value="${token}"`);
}
