// Error messages for requests that failed. They are shown in the banner.
import { hideBanner, showBanner } from "./banner.js";

const CONNECTION_LOST = "The connection to the server was lost. Nothing is gone: try again once it is back.";
const RECONNECT_MS = 1500;

/** A request that failed. Its message is for the visitor. It has the `response`, if there was one. */
export class RequestError extends Error {
  constructor(message, response) {
    super(message);
    this.response = response;
  }
}

const isPlainText = (response) => response.headers.get("Content-Type")?.startsWith("text/plain");

/** Whether the page can show the response. That includes a 422 in HTML, which is a form with its problems marked. */
export const isUsable = (response) => response.ok || (response.status === 422 && !isPlainText(response));

/** Returns the RequestError that a response stands for, or null if the response is usable. */
export function errorInResponse(response, text) {
  if (isUsable(response)) return null;
  const sentence = isPlainText(response) && text.slice(0, 2000);
  return new RequestError(sentence || `The server answered with error ${response.status}. Please try again.`, response);
}

/** Returns the RequestError for a request that got no answer: a changed file, or a lost connection. */
export async function errorForNoAnswer(body) {
  // A browser won't send a file that was saved again after it was chosen.
  for (const file of [...(body?.values() ?? [])].filter((value) => value.size)) {
    const isReadable = await file.slice(0, 1).arrayBuffer().catch(() => null);
    if (!isReadable) return new RequestError(`“${file.name}” has changed since you chose it. Choose it again.`);
  }
  watchForReconnection();
  return new RequestError(CONNECTION_LOST);
}

let reconnectionTimer;

/** Polls the server until it answers. Then hides the banner, and sends the event "reconnected" to the body. */
function watchForReconnection() {
  clearTimeout(reconnectionTimer);
  reconnectionTimer = setTimeout(async () => {
    const response = await fetch(document.body.dataset.health).catch(() => null);
    if (!response?.ok) return watchForReconnection();
    hideBanner(CONNECTION_LOST);
    document.body.dispatchEvent(new Event("reconnected"));
  }, RECONNECT_MS);
}

/** Shows an error in the banner. Anything but a RequestError is a bug in our scripts, and is also logged. */
export function report(error) {
  if (error instanceof RequestError) return showBanner(error.message);
  showBanner("This page hit a fault. Your run is safe; reload the page if it goes on.");
  reportError(error);
}
