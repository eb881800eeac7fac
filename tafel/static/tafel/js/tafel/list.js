// The list as this phone knows it: the saved Partie with the waiting steps applied.
import { standingOf, turnOf } from "../partie/progress.js";
import { withOutbox } from "../partie/steps.js";
import { say, signed } from "../skat/book.js";
import { seatsOf } from "../skat/numbers.js";
import { tableOf } from "../skat/table.js";

/** @typedef {Pick<State, "tafel" | "outbox">} Known */

/** @type {(Known & {partie: Partie, table: Table, turn: Turn}) | undefined} */
let latest; // A tap in the entry must not have to count 2,000 games again.

/** @param {Known} state @returns {{partie: Partie, table: Table, turn: Turn}} */
export function known({ tafel, outbox }) {
  if (latest?.tafel !== tafel || latest.outbox !== outbox) {
    const partie = withOutbox(tafel, outbox);
    latest = { tafel, outbox, partie, table: tableOf(partie), turn: turnOf(partie) };
  }
  return latest;
}

/** @param {Known} state @returns {Turn} the game that the table enters next */
export function nextTurn(state) {
  return known(state).turn;
}

/** @param {Known} state @returns {Row[]} */
export function standingLines(state) {
  return standingOf(known(state).partie);
}

/** A struck line has the number of the game that follows it. @param {Partie} partie @param {string} uid @returns {number} */
export function numberOf({ lines }, uid) {
  const index = lines.findIndex((line) => line.uid === uid);
  return lines.slice(0, index).filter((line) => !line.struck).length + 1;
}

/** Such as "Bernd −110, Anna +40": the declarer first. @param {Pick<Row, "points" | "declarers">} line @param {Pick<Table, "names">} table @returns {string} */
export function numbersTold({ points, declarers }, { names }) {
  const seats = seatsOf(points).sort((a, b) => Number(declarers.includes(b)) - Number(declarers.includes(a)));
  return seats.map((seat) => `${names[seat]} ${signed(points[seat])}`).join(", ") || say("result_eingepasst");
}

/** The same without the others' bonuses. @param {Row} line @param {Pick<Table, "names">} table @returns {string} */
export function ownNumbers(line, table) {
  const own = line.declarers.filter((seat) => line.points[seat]).map((seat) => [seat, line.points[seat]]);
  return numbersTold(own.length ? { ...line, points: Object.fromEntries(own) } : line, table);
}
