// Requests whose replies are not HTML, so that htmx can't swap them in: Life's frames, and downloads.
import { isUsable, Trouble, troubleIn, troubleSending } from "./trouble.js";

const PATIENCE_MS = 60_000;

/** A GET, or with a `body` a POST. Gives the response and what `read` makes of it, or throws a Trouble. */
export async function request(url, body, { read, patient = false }) {
  const hasFiles = [...(body?.values() ?? [])].some((value) => value.size);
  const signal = patient || hasFiles ? undefined : AbortSignal.timeout(PATIENCE_MS);
  try {
    const response = await fetch(url, { method: body ? "POST" : "GET", body, headers: { "HX-Request": "true" }, signal });
    if (isUsable(response)) return { response, content: await read(response) };
    throw troubleIn(response, await response.text());
  } catch (error) {
    throw error instanceof Trouble ? error : await troubleSending(body);
  }
}
