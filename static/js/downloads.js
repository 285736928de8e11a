// Slow downloads: shows a notice while the server makes the file, and lets several be asked for at once.
import { setStandingNotice } from "./banner.js";
import { request } from "./requests.js";
import { report } from "./failures.js";

const NOTICE_AFTER_MS = 250;
const RETRY_MS = 1000;
const downloading = new Map(); // the name of each, by its address

const showNotice = () => setStandingNotice(downloading.size ? `Making ${[...downloading.values()].join(" and ")}… Keep this page open.` : "");

function fileNameIn(response) {
  const header = response.headers.get("Content-Disposition");
  const inAnyScript = header.match(/filename\*=UTF-8''([^;]+)/)?.[1];
  return inAnyScript ? decodeURIComponent(inAnyScript) : header.match(/filename="?([^"]+)/)[1];
}

/** Fetches a file. The server makes only a few at once for one visitor, so this asks again when told to wait. */
async function fetchWithRetries(url) {
  try {
    return await request(url, null, { read: (reply) => reply.blob(), noTimeout: true });
  } catch (error) {
    if (!error.response?.headers.has("Retry-After")) throw error;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    return fetchWithRetries(url);
  }
}

addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-slow]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const url = link.href;
  if (downloading.has(url)) return;
  downloading.set(url, link.dataset.slow);
  setTimeout(() => downloading.has(url) && showNotice(), NOTICE_AFTER_MS);
  try {
    const { response, content } = await fetchWithRetries(url).finally(() => {
      downloading.delete(url);
      showNotice();
    });
    const saving = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: fileNameIn(response) });
    saving.click();
    setTimeout(() => URL.revokeObjectURL(saving.href), 60_000);
  } catch (error) {
    report(error);
  }
});

addEventListener("beforeunload", (event) => downloading.size && event.preventDefault());
