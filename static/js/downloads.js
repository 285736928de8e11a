// A download that takes a while to make says so, and doesn't get in the way of the next one.
import { setStandingNotice } from "./banner.js";
import { request } from "./requests.js";
import { report } from "./trouble.js";

const NOTICE_AFTER_MS = 250;
const RETRY_MS = 1000;
const underWay = new Map(); // the name of each, by its address

const showNotice = () => setStandingNotice(underWay.size ? `Making ${[...underWay.values()].join(" and ")}… Keep this page open.` : "");

function nameIn(response) {
  const header = response.headers.get("Content-Disposition");
  const inAnyScript = header.match(/filename\*=UTF-8''([^;]+)/)?.[1];
  return inAnyScript ? decodeURIComponent(inAnyScript) : header.match(/filename="?([^"]+)/)[1];
}

/** The server makes only a few files at once for one visitor, and tells the others to ask again. */
async function fetchInTurn(url) {
  try {
    return await request(url, null, { read: (reply) => reply.blob(), patient: true });
  } catch (error) {
    if (!error.response?.headers.has("Retry-After")) throw error;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    return fetchInTurn(url);
  }
}

addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-slow]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const url = link.href;
  if (underWay.has(url)) return;
  underWay.set(url, link.dataset.slow);
  setTimeout(() => underWay.has(url) && showNotice(), NOTICE_AFTER_MS);
  try {
    const { response, content } = await fetchInTurn(url).finally(() => {
      underWay.delete(url);
      showNotice();
    });
    const saving = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: nameIn(response) });
    saving.click();
    setTimeout(() => URL.revokeObjectURL(saving.href), 60_000);
  } catch (error) {
    report(error);
  }
});

addEventListener("beforeunload", (event) => underWay.size && event.preventDefault());
