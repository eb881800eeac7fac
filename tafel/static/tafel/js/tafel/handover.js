// Storage belongs to one address. When a laptop gets a new one, the waiting steps travel there in the link.
import { say } from "../skat/book.js";

const MARK = "#steps=";

/** They also stay under this address, in case the new one does not open. @param {import("./input.js").TafelPage} page @param {string} pasted */
export function handOver({ now, change }, pasted) {
  const { url, outbox } = now();
  const [, scheme = "http://", host] = pasted.match(`(https?://)?([^/\\s]+)${url.slice(0, -1)}`) ?? [];
  if (!host || host === location.host)
    return change((state) => ({ ...state, refused: say("other_address") }));
  location.assign(scheme + host + url + MARK + encodeURIComponent(JSON.stringify(outbox)));
}

/** @param {Outgoing[]} outbox @param {string} hash of this page's address @returns {Outgoing[]} with the steps that it brings */
export function withHandedOver(outbox, hash) {
  if (!hash.startsWith(MARK)) return outbox;
  try {
    /** @type {Outgoing[]} */
    const steps = JSON.parse(decodeURIComponent(hash.slice(MARK.length)));
    const isNew = (/** @type {Outgoing} */ step) => !outbox.some((each) => each.uid === step.uid);
    return [...outbox, ...steps.filter(isNew)];
  } catch {
    return outbox; // the link was cut short, and the old address still has them
  }
}
