// The words for a request that failed, and taking them down again.
import { hideBanner, showBanner } from "./banner.js";

const CONNECTION_LOST = "The connection to the server was lost. Nothing is gone: try again once it is back.";
const PROBE_MS = 1500;

/** A request that failed. Its message is for the visitor. It has the `response`, if there was one. */
export class Trouble extends Error {
  constructor(message, response) {
    super(message);
    this.response = response;
  }
}

const isASentence = (response) => response.headers.get("Content-Type")?.startsWith("text/plain");

/** A 422 in HTML is a form with its problems marked, which the page shows like any other reply. */
export const isUsable = (response) => response.ok || (response.status === 422 && !isASentence(response));

/** The Trouble in a response with this text, or null if it is usable. */
export function troubleIn(response, text) {
  if (isUsable(response)) return null;
  const sentence = isASentence(response) && text.slice(0, 2000);
  return new Trouble(sentence || `The server answered with error ${response.status}. Please try again.`, response);
}

/** The Trouble with a request that got no answer. */
export async function troubleSending(body) {
  // A browser won't send a file that was saved again after it was chosen.
  for (const file of [...(body?.values() ?? [])].filter((value) => value.size)) {
    const isReadable = await file.slice(0, 1).arrayBuffer().catch(() => null);
    if (!isReadable) return new Trouble(`“${file.name}” has changed since you chose it. Choose it again.`);
  }
  probe();
  return new Trouble(CONNECTION_LOST);
}

let probing;

/** Once the server answers again, the banner goes, and the body gets the event "reconnected". */
function probe() {
  clearTimeout(probing);
  probing = setTimeout(async () => {
    const response = await fetch(document.body.dataset.health).catch(() => null);
    if (!response?.ok) return probe();
    hideBanner(CONNECTION_LOST);
    document.body.dispatchEvent(new Event("reconnected"));
  }, PROBE_MS);
}

export function report(error) {
  if (error instanceof Trouble) return showBanner(error.message);
  showBanner("This page hit a fault. Your run is safe; reload the page if it goes on.");
  reportError(error);
}
