// The page's own number pad: nothing depends on the phone's keyboard.
import { book } from "../skat/book.js";
import { bonuses } from "../skat/line.js";
import { seatsOf, wholeNumber } from "../skat/numbers.js";
import { attempt } from "../skat/refusal.js";
import { changed } from "./draft.js";

const MOST_DIGITS = 6;

/**
 * @param {Draft} draft
 * @param {string} key a digit, "Backspace", "±", or from a keyboard "-" or "+"
 * @param {Table} table @param {Deal} deal
 * @returns {Draft}
 */
export function pressed(draft, key, table, deal) {
  if (draft.face === "ramsch") {
    const ramschAugen = edited(draft.ramschAugen, key, draft.fresh).replace("−", "");
    return changed(draft, { ramschAugen, fresh: false });
  }
  const [seat] = draft.seats;
  if (!seat) return changed(draft, { refused: book.reasons.declarer });
  const before = numbersOf(draft, table, deal)[seat] ?? "";
  // A bonus is erased whole, and to 0: one that is merely blank would come straight back.
  const erasesBonus = key === "Backspace" && before && !draft.typed[seat];
  // It came when the number there was erased, and this is only one tap too many.
  if (erasesBonus && !draft.fresh) return draft;
  const text = erasesBonus ? "0" : edited(before, key, draft.fresh);
  return changed(draft, { typed: { ...draft.typed, [seat]: text }, fresh: draft.fresh && isSign(key) });
}

/**
 * What stands in each seat's field. In a tournament a sole minus brings the others' bonuses along,
 * wherever nothing is typed. They are never stored in the draft, so no order of typing can lose them.
 * @param {Draft} draft @param {Table} table @param {Deal} deal
 * @returns {Record<number, string>}
 */
export function numbersOf(draft, table, deal) {
  const loser = soleLoser(draft, table);
  const due = loser ? bonuses(loser, table, deal) : {};
  return Object.fromEntries(table.lineup.map((seat) => [seat, draft.typed[seat] || String(due[seat] ?? "")]));
}

/**
 * The other way round, for a line that is opened again: usual bonuses are left to follow, and
 * missing ones are said to be 0.
 * @param {Draft} draft @param {Table} table @param {Deal} deal
 * @returns {Draft}
 */
export function withBonusesImplied(draft, table, deal) {
  const loser = soleLoser(draft, table);
  if (!loser) return draft;
  const due = bonuses(loser, table, deal);
  const typed = { ...draft.typed };
  for (const seat of seatsOf(due))
    typed[seat] = numberIn(typed[seat]) === due[seat] ? "" : typed[seat] || "0";
  return { ...draft, typed };
}

/** @param {Draft} draft @returns {Draft} without the zeros that keep the bonuses away */
export function withAllBonuses(draft) {
  const kept = Object.entries(draft.typed).filter(([, text]) => numberIn(text));
  return changed(draft, { typed: Object.fromEntries(kept) });
}

/** @param {string | undefined} text @returns {number} 0 where it is none */
export function numberIn(text) {
  return attempt(() => wholeNumber(text))[0] ?? 0;
}

/** @param {Draft} draft @param {Table} table @returns {number | null} */
function soleLoser(draft, table) {
  const losers = table.lineup.filter((seat) => numberIn(draft.typed[seat]) < 0);
  return losers.length === 1 && !draft.flags.includes("ramsch") ? losers[0] : null;
}

/** @param {string} key */
function isSign(key) {
  return "±+-".includes(key);
}

/**
 * A fresh digit replaces the number, but not its sign: a loss stays a loss.
 * @param {string} text @param {string} key @param {boolean} fresh @returns {string}
 */
function edited(text, key, fresh) {
  let minus = /[-−–]/.test(text);
  let digits = text.replace(/\D/g, "");
  if (key === "Backspace") {
    digits = digits.slice(0, -1);
    minus &&= digits !== "";
  } else if (isSign(key)) {
    minus = key === "±" ? !minus : key === "-";
  } else {
    digits = fresh || digits === "0" ? key : digits + key;
  }
  return (minus ? "−" : "") + digits.slice(0, MOST_DIGITS);
}
