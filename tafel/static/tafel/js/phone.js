// What the phone keeps besides the outbox. Copies and the wake lock need https or localhost.
import { one, remember } from "./dom.js";

// A half-filled entry outlives a look at the help. A phone that stores nothing just forgets it.
export function leaveDraft(url, draft) {
  try {
    sessionStorage.setItem(url, JSON.stringify(draft || {}));
  } catch {}
}

export function takeDraft(url) {
  try {
    return JSON.parse(sessionStorage.getItem(url)) ?? {};
  } catch {
    return {};
  }
}

// The page as it stands, for the service worker to show when there is no connection.
export async function keepCopy(url) {
  if (!window.caches) return;
  const html = `<!doctype html>${document.documentElement.outerHTML}`;
  const copy = new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } });
  await caches.open(document.documentElement.dataset.build).then((cache) => cache.put(url, copy)).catch(() => {});
}

let lock = null;

export async function keepAwake() {
  if (!navigator.wakeLock) return;
  const wanted = document.cookie.includes("awake=true");
  one("#awake").hidden = false;
  one("#awake input").checked = wanted;
  if (!wanted) await lock?.release();
  else if (!document.hidden && (lock?.released ?? true)) lock = await navigator.wakeLock.request().catch(() => null);
}

document.addEventListener("visibilitychange", keepAwake); // hiding the page ends the lock
document.addEventListener("change", ({ target }) => {
  if (!target.closest("#awake")) return;
  remember("awake", target.checked);
  keepAwake();
});
