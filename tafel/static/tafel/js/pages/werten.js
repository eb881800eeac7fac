// Werten waits for the games that are still on this phone.
import { all, one } from "../browser/dom.js";

/** @param {string} watchKey @returns {boolean} */
function hasWaitingGames(watchKey) {
  try {
    return JSON.parse(localStorage.getItem(`outbox:${watchKey}`) ?? "{}").lines?.length > 0;
  } catch {
    return false; // a phone that refuses storage has stored nothing
  }
}

function check() {
  for (const notice of all("[data-outbox]")) {
    const waiting = hasWaitingGames(notice.dataset.outbox ?? "");
    notice.hidden = !waiting;
    one("[data-saved-first]").toggleAttribute("disabled", waiting);
  }
}

export function holdWerten() {
  check();
  for (const event of ["storage", "pageshow", "htmx:afterSwap"]) addEventListener(event, check);
}
