// Whole numbers as people type them, and points by seat.
import { book } from "./book.js";
import { Refusal, Unfinished } from "./refusal.js";
import { tidy, withPlainDashes } from "./typed.js";

/**
 * @param {string | null | undefined} typed
 * @param {string} [name] whose field it is
 * @returns {number | null} null where it is blank
 */
export function wholeNumber(typed, name) {
  const text = tidy(typed ?? "");
  if (!text) return null;
  const plain = withPlainDashes(text);
  const match = plain.match(/^(?:([+-]?) ?(\d+)|(\d+) ?(-))$/);
  if (!match) {
    if (name === undefined) throw new Refusal("not_a_number", { text });
    if (plain === "-" || plain === "+") throw new Unfinished("only_a_sign", { name });
    throw new Refusal("no_number", { name, text });
  }
  const size = Number(match[2] ?? match[3]);
  const number = size && (match[1] === "-" || match[4]) ? -size : size;
  if (size > book.mostPoints) throw new Refusal("too_large", { number });
  return number;
}

/** @param {...Points} all @returns {Points} */
export function addUp(...all) {
  /** @type {Points} */
  const totals = {};
  for (const points of all) {
    for (const seat of seatsOf(points)) totals[seat] = (totals[seat] ?? 0) + points[seat];
  }
  return totals;
}

/** @param {Record<number, unknown>} bySeat @returns {number[]} */
export function seatsOf(bySeat) {
  return Object.keys(bySeat).map(Number);
}

/** A blank is the same as 0. @param {Points} one @param {Points} other @returns {boolean} */
export function samePoints(one, other) {
  return seatsOf({ ...one, ...other }).every((seat) => (one[seat] ?? 0) === (other[seat] ?? 0));
}
