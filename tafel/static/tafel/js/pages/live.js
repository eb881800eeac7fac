// Tells the parts of a page that they may be out of date. Each fetches itself anew, with
// `hx-trigger="stale from:body"`. A page with `data-follow` also listens to that Partie's stream.
// That element's `data-version` is replaced along with what it stands for, so after an answer that
// was lost or came late, the stream's next word brings another try.
import { follow } from "../browser/stream.js";

const PROJECTOR = "(min-width: 60rem)";
const TURN = 10_000;

export function stale() {
  document.body.dispatchEvent(new Event("stale"));
}

/** @returns {DOMStringMap} */
function followed() {
  return /** @type {HTMLElement | null} */ (document.querySelector("[data-follow]"))?.dataset ?? {};
}

export function keepLive() {
  addEventListener("pageshow", ({ persisted }) => persisted && stale());

  // A screen as wide as a projector's turns the pages of a ranking by itself.
  setInterval(() => matchMedia(PROJECTOR).matches && document.body.dispatchEvent(new Event("turn")), TURN);

  const url = followed().follow;
  if (!url) return;
  /** @type {number | undefined} */
  let heard;
  follow(url, (version) => {
    heard = version;
    if (version !== Number(followed().version)) stale();
  });
  // The server then counts a ranking once for all pages that have heard the same.
  document.addEventListener("htmx:configRequest", (event) => {
    const { elt, parameters } = /** @type {CustomEvent} */ (event).detail;
    if (!heard || !("heard" in elt.dataset)) return;
    parameters.heard = heard;
    heard = undefined; // with a silent stream, the next request must not get that count again
  });
  document.addEventListener("htmx:afterRequest", (event) => {
    const { xhr } = /** @type {CustomEvent} */ (event).detail;
    if (xhr?.status === 404) location.reload(); // the Partie is deleted
  });
}
