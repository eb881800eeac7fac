// Extras that a browser grants only under https or on localhost.
import { one, remember } from "./dom.js";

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
