// Correcting or inserting a line: the Tafel's entry, sent as an ordinary form.
import { data } from "../browser/dom.js";
import { keepForTab, keptForTab } from "../browser/session.js";
import { blankDraft } from "../entry/draft.js";
import { drawEntry } from "../entry/draw.js";
import { draftOf } from "../entry/fields.js";
import { listenToEntry } from "../entry/input.js";

/**
 * @typedef {object} Sent what the server puts into the page
 * @property {Table} table
 * @property {Deal} deal
 * @property {number} version
 * @property {Face} face
 * @property {string} fields
 * @property {string} reason
 */

export function startLine() {
  const name = location.pathname + (new URLSearchParams(location.search).get("where") ?? "");
  /** @type {Sent} */
  let sent;
  /** @type {Draft} */
  let draft;

  function draw() {
    const form = /** @type {HTMLElement | null} */ (document.querySelector(".entry"));
    if (form) drawEntry(form, draft, sent.table, sent.deal);
  }

  /** @param {Draft} next */
  function setDraft(next) {
    draft = next;
    keepForTab(name, { version: sent.version, draft });
    draw();
  }

  /** Also after htmx has brought the page anew. A half-made correction outlives Back. */
  function start() {
    sent = data("line");
    if (!sent) return; // a question has taken the page
    const kept = keptForTab(name);
    const fresh = draftOf(new URLSearchParams(sent.fields), sent.face, sent.table, sent.deal);
    draft = { ...(kept?.version === sent.version ? kept.draft : fresh), refused: sent.reason };
    draw();
  }

  start();
  listenToEntry({
    now: () => ({ draft, table: sent.table, deal: sent.deal }),
    setDraft,
    clear: () => setDraft({ ...blankDraft(draft.face), open: true, dealer: draft.dealer, bock: draft.bock }),
    onLine() {},
    outcome: new URLSearchParams(data("line").fields).get("outcome") ?? undefined,
  });
  document.addEventListener("htmx:afterSwap", start);
  // Safari resets the form of a page that it brings back, after this event.
  addEventListener("pageshow", () => setTimeout(draw));
}
