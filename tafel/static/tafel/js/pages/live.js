// Tells the parts of a page that they may be out of date. Each fetches itself anew, with
// `hx-trigger="stale from:body"`. A page with `data-follow` also listens to that Partie's stream.
import { follow } from "../browser/stream.js";

function stale() {
  document.body.dispatchEvent(new Event("stale"));
}

export function keepLive() {
  addEventListener("pageshow", ({ persisted }) => persisted && stale());

  const { follow: url, version } =
    /** @type {HTMLElement | null} */ (document.querySelector("[data-follow]"))?.dataset ?? {};
  if (!url) return;
  let shown = Number(version);
  follow(url, (news) => {
    if (news !== shown) stale();
    shown = news ?? shown;
  });
  document.addEventListener("htmx:afterRequest", (event) => {
    const { xhr, successful } = /** @type {CustomEvent} */ (event).detail;
    if (!successful) shown = 0; // so the stream's next word brings another try
    if (xhr.status === 404) location.reload(); // the Partie is deleted
  });
}
