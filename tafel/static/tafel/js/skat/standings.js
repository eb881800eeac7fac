// Places, and who has lost a Bierlachs. `tafel/rules/standings.py` and `counting.py` are the originals.
import { addUp, seatsOf } from "./numbers.js";
import { rule, wayOf } from "./table.js";

/** @typedef {{rank: number, seat: number, total: number, won: number, lost: number}} Place */

/** The best first. @param {number[]} seats @param {Row[]} lines @param {Rules} rules @returns {Place[]} */
export function places(seats, lines, rules) {
  const totals = addUp(...lines.map((line) => line.points));
  const results = seats.map((seat) => {
    const own = lines.filter((line) => line.declarers.includes(seat)).map((line) => line.result);
    const [won, lost] = ["won", "lost"].map((result) => own.filter((each) => each === result).length);
    return { seat, total: totals[seat] ?? 0, won, lost };
  });
  /** Above 0 if the other is ahead. @param {Omit<Place, "rank">} one @param {Omit<Place, "rank">} other */
  function behind(one, other) {
    const byGames = wayOf(rules).gamesBreakTies ? other.won - one.won || one.lost - other.lost : 0;
    return other.total - one.total || byGames;
  }
  return results
    .map((each) => ({ ...each, rank: 1 + results.filter((other) => behind(each, other) > 0).length }))
    .sort(behind);
}

/**
 * Who lost a Bierlachs in each series. One that nobody has lost goes on in the next series.
 * @param {{lines: Row[], rules: Rules}[]} series @returns {number[][]}
 */
export function beatenBySeries(series) {
  /** @type {Points} */
  let totals = {};
  return series.map(({ lines, rules }) => {
    const limit = wayOf(rules).hasLimit ? Number(rule(rules, "bierlachs_limit")) : Infinity;
    for (const line of lines) {
      totals = addUp(totals, line.points);
      const lowest = Math.min(...Object.values(totals));
      if (lowest > -limit) continue;
      const losers = seatsOf(totals).filter((seat) => totals[seat] === lowest);
      totals = {};
      return losers;
    }
    return [];
  });
}
