// The page's own number pad: nothing depends on the phone's keyboard.
import { book } from "../skat/book.js";
import { bonuses } from "../skat/line.js";
import { seatsOf, wholeNumber } from "../skat/numbers.js";
import { attempt } from "../skat/refusal.js";
import { changed, withFlag, withSeat } from "./draft.js";

const MOST_DIGITS = 6;
const OWN_BONUSES = "own_bonuses";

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
  return withNumber(draft, seat, text, draft.fresh && isSign(key));
}

/** @param {Draft} draft @param {number} seat @param {string} text @param {boolean} fresh @returns {Draft} */
export function withNumber(draft, seat, text, fresh) {
  return changed(draft, { typed: { ...draft.typed, [seat]: text }, seats: [seat], untouched: false, fresh });
}

/**
 * A name is tapped. The declarer's number goes along to it, as a game on the grid does.
 * @param {Draft} draft @param {number} seat @param {Table} table @returns {Draft}
 */
export function nameTapped(draft, seat, table) {
  const numbers = table.lineup.map((each) => draft.typed[each]).filter(Boolean);
  const moves = numbers.length === 1 && !takesSecondNumber(draft, table);
  return withSeat(moves ? { ...draft, typed: { [seat]: numbers[0] } } : draft, seat);
}

/** @param {Draft} draft @param {Table} table */
function takesSecondNumber(draft, table) {
  if (draft.face === "ramsch" || draft.flags.includes("ramsch")) return true;
  if (draft.flags.includes(OWN_BONUSES)) return soleLoser(draft, table) !== null;
  // Where both opponents write, the first of their two numbers has to stay.
  const opponentsWrite = "++" in table.shapes || "--" in table.shapes;
  return opponentsWrite && !draft.untouched;
}

/** The key that lets bonuses be typed. Switching it off brings back the usual ones. @param {Draft} draft @param {Table} table @returns {Draft} */
export function ownBonusesTapped(draft, table) {
  const wasOn = draft.flags.includes(OWN_BONUSES);
  return withFlag(wasOn ? withUsualBonuses(draft, table) : draft, OWN_BONUSES);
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
  const hasOwn = seatsOf(due).some((seat) => typed[seat]);
  return { ...draft, typed, flags: hasOwn ? [...draft.flags, OWN_BONUSES] : draft.flags };
}

/** @param {Draft} draft @param {Table} table @returns {Draft} with only the loss typed */
export function withUsualBonuses(draft, table) {
  const loser = soleLoser(draft, table);
  return loser ? withSeat({ ...draft, typed: { [loser]: draft.typed[loser] } }, loser) : draft;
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
