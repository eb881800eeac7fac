// Correcting or inserting a line: the Tafel's entry, sent as an ordinary form.
import { data, on, one } from "../browser/dom.js";
import { keepForTab, keptForTab } from "../browser/session.js";
import { shield } from "../browser/shield.js";
import { blankDraft } from "../entry/draft.js";
import { drawEntry } from "../entry/draw.js";
import { dealOf, draftOf, fieldsOf } from "../entry/fields.js";
import { listenToEntry } from "../entry/input.js";
import { tableOf } from "../skat/table.js";

/**
 * @typedef {object} Sent what the server puts into the page
 * @property {Seating} seating
 * @property {Deal} deal
 * @property {number} version
 * @property {Face} face
 * @property {string} fields
 * @property {string} reason
 */

export function startLine() {
  const name = location.pathname + (new URLSearchParams(location.search).get("where") ?? "");
  /** @type {Sent} */
  let sent = data("line");
  const opened = sentDraft(sent);
  let draft = opened;

  function draw() {
    const form = /** @type {HTMLElement | null} */ (document.querySelector(".entry"));
    if (form) drawEntry(form, draft, tableOf(sent.seating), sent.deal);
  }

  /** @param {Draft} next */
  function setDraft(next) {
    draft = next;
    keepForTab(name, { version: sent.version, draft });
    draw();
  }

  /** @param {Draft} some @returns {string} */
  function asSent(some) {
    const deal = dealOf(some, tableOf(sent.seating), sent.deal);
    return String(fieldsOf(some, tableOf(sent.seating), deal));
  }

  function dropDraft() {
    one("#unsaved").hidden = true;
    setDraft(opened);
  }

  /** Only a reload brings a draft back, and the page then says so. Whoever left has given it up. */
  function open() {
    const kept = wasReloaded() ? keptForTab(name) : null;
    dropDraft();
    if (kept?.version !== sent.version || asSent(kept.draft) === asSent(draft)) return;
    one("#unsaved").hidden = false;
    setDraft({ ...draft, ...kept.draft, refused: sent.reason, asksBonuses: false });
  }

  /** htmx has brought the page anew, with the reason for a refusal. */
  function refused() {
    const { version } = sent;
    if (!data("line")) return; // a question has taken the page
    sent = data("line");
    setDraft(sent.version === version ? { ...draft, refused: sent.reason } : sentDraft(sent));
  }

  open();
  on("click", "#unsaved button", (key) => {
    shield(key);
    dropDraft();
  });
  listenToEntry({
    now: () => ({ draft, table: tableOf(sent.seating), deal: sent.deal }),
    setDraft,
    clear: () => setDraft({ ...blankDraft(draft.face), open: true, dealer: draft.dealer, bock: draft.bock }),
    onLine() {},
    outcome: new URLSearchParams(data("line").fields).get("outcome") ?? undefined,
  });
  document.addEventListener("htmx:afterSwap", refused);
  addEventListener("pageshow", ({ persisted }) => {
    // Brought back from the history as it was left, draft and all.
    if (persisted && data("line")) dropDraft();
    // Safari resets the form of such a page, after this event.
    setTimeout(draw);
  });
}

/** @param {Sent} sent @returns {Draft} */
function sentDraft({ fields, face, seating, deal, reason }) {
  return { ...draftOf(new URLSearchParams(fields), face, tableOf(seating), deal), refused: reason };
}

/** A phone also reloads a tab that it had put away for want of memory. */
function wasReloaded() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return visit?.type === "reload" || ("wasDiscarded" in document && Boolean(document.wasDiscarded));
}
