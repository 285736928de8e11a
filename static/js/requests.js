// Requests whose replies are not HTML, so that htmx can't swap them in: Life's frames, and downloads.
import { isUsable, RequestError, errorInResponse, errorForNoAnswer } from "./failures.js";

const TIMEOUT_MS = 60_000;

/** Makes a GET request, or a POST if there is a `body`. Returns the response and the result of `read`, or throws a RequestError. */
export async function request(url, body, { read, noTimeout = false }) {
  const hasFiles = [...(body?.values() ?? [])].some((value) => value.size);
  const signal = noTimeout || hasFiles ? undefined : AbortSignal.timeout(TIMEOUT_MS);
  try {
    const response = await fetch(url, { method: body ? "POST" : "GET", body, headers: { "HX-Request": "true" }, signal });
    if (isUsable(response)) return { response, content: await read(response) };
    throw errorInResponse(response, await response.text());
  } catch (error) {
    throw error instanceof RequestError ? error : await errorForNoAnswer(body);
  }
}
