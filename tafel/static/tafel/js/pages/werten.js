// The server's page for Werten does not know of the steps that are still on this phone, so it waits for them.
import { all, one } from "../browser/dom.js";
import { Outbox } from "../phone/outbox.js";

export function checkWerten() {
  for (const notice of all("[data-outbox]")) {
    const waiting = new Outbox(notice.dataset.outbox ?? "").read().length > 0;
    notice.hidden = !waiting;
    one("[data-saved-first]").toggleAttribute("disabled", waiting);
  }
}

export function holdWerten() {
  checkWerten();
  for (const event of ["storage", "pageshow", "htmx:afterSwap"]) addEventListener(event, checkWerten);
}
