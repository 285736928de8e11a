// Changes the address bar without leaving the page. WebKit throws after 100 changes in 30 seconds.

const WINDOW_MS = 30_000;
const MAX_AT_ONCE = 40; // after these, one a second
let changedAt = [];
let wanted;
let timer;

export function setAddress(url) {
  wanted = new URL(url, location.href).href;
  changedAt = changedAt.filter((time) => time > performance.now() - WINDOW_MS);
  if (changedAt.length < MAX_AT_ONCE) change();
  else timer ??= setTimeout(change, 1000);
}

function change() {
  clearTimeout(timer);
  timer = undefined;
  if (wanted === location.href) return;
  changedAt.push(performance.now());
  try {
    history.replaceState(history.state, "", wanted);
  } catch {
    // The address is a convenience; the run doesn't depend on it.
  }
}
