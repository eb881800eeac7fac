// Werten waits for the games that are still on this phone.
import { all, one } from "../browser/dom.js";
import { Outbox } from "../tafel/outbox.js";

function check() {
  for (const notice of all("[data-outbox]")) {
    const waiting = new Outbox(notice.dataset.outbox ?? "").read().length > 0;
    notice.hidden = !waiting;
    one("[data-saved-first]").toggleAttribute("disabled", waiting);
  }
}

export function holdWerten() {
  check();
  for (const event of ["storage", "pageshow", "htmx:afterSwap"]) addEventListener(event, check);
}
