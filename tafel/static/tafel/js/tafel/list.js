// The list as this phone knows it: the saved lines, then the waiting ones, and the turn after them all.
import { nextGame, roundsAfter, starting } from "../skat/bock.js";
import { say, signed } from "../skat/book.js";
import { addUp, seatsOf } from "../skat/numbers.js";
import { dealerAfter } from "../skat/seating.js";

/** @typedef {Pick<State, "tafel" | "outbox">} Known */

/** @param {Known} known @returns {WaitingLine[]} */
export function waitingLines({ tafel, outbox }) {
  if (!outbox.length) return [];
  const saved = new Set(tafel.lines.map((line) => line.uid));
  return outbox.flatMap((line) => (line.withdrawn || saved.has(line.uid) ? [] : [line]));
}

/** A line that is being taken back is struck at once, and stands at once when brought back. @param {Known} known @returns {ShownLine[]} */
export function shownLines(known) {
  const { tafel, outbox } = known;
  const changes = withdrawals(outbox);
  const saved = tafel.lines.map((line) =>
    changes.has(line.uid) ? { ...line, struck: !changes.get(line.uid)?.back } : line,
  );
  const series = seriesOfWaiting(known);
  const waiting = waitingLines(known).map(({ uid, dealer, played, points, declarers, ...line }, index) => ({
    uid,
    series: series[index].number,
    dealer,
    points,
    declarers,
    lineup: played.lineup,
    out: tafel.table.deals[dealer]?.out ?? [],
    suit: line.suit ?? "",
    title: line.title ?? line.label ?? say("result_eingepasst"),
    notes: [...(line.notes ?? []), ...(line.startsBock ? [say("starts_bock")] : []), say("unsaved")],
    waiting: true,
  }));
  return [...saved, ...waiting];
}

/** @param {Known} known @returns {ShownLine[]} */
export function standingLines(known) {
  return shownLines(known).filter((line) => !line.struck);
}

/** @param {Known} known @returns {Turn} the game that the table enters next */
export function nextTurn(known) {
  const { table } = known.tafel;
  let { dealer, rounds } = afterSavedLines(known);
  for (const line of waitingLines(known)) {
    dealer = dealerAfter(line, table.lineup);
    rounds = roundsAfter(rounds, line, table);
  }
  const standing = standingLines(known);
  return {
    no: standing.length + 1,
    after: standing.at(-1)?.uid ?? "",
    deal: { dealer, out: table.deals[dealer].out, ...nextGame(rounds, table.rules) },
    series: seriesOfWaiting(known)[waitingLines(known).length],
    rounds,
    totals: addUp(...standing.map((line) => line.points)),
  };
}

/** Such as "Bernd −110, Anna +40": the declarer first. @param {Pick<ShownLine, "points" | "declarers">} line @param {Pick<Table, "names">} table @returns {string} */
export function numbersTold({ points, declarers }, { names }) {
  const seats = seatsOf(points).sort((a, b) => Number(declarers.includes(b)) - Number(declarers.includes(a)));
  return seats.map((seat) => `${names[seat]} ${signed(points[seat])}`).join(", ") || say("result_eingepasst");
}

/** @param {Outgoing[]} outbox @returns {Map<string, Withdrawal>} by uid */
function withdrawals(outbox) {
  return new Map(outbox.flatMap((line) => (line.withdrawn ? [[line.uid, line]] : [])));
}

/**
 * Taking back the last saved lines hands the deal back, and their Bock games too. A call stays called.
 * @param {Known} known
 */
function afterSavedLines({ tafel, outbox }) {
  const changes = withdrawals(outbox);
  const last = tafel.lines
    .filter(({ uid, struck }) => (changes.has(uid) ? changes.get(uid)?.back : !struck))
    .at(-1);
  const back = last?.struck && changes.get(last.uid)?.back;
  if (back && tafel.table.lineup.includes(back.dealer)) return back;

  let { dealer, rounds, series } = tafel;
  const standing = tafel.lines.filter((each) => !each.struck);
  for (let line = standing.pop(); line; line = standing.pop()) {
    const { uid, series: number = 1 } = line;
    if (!changes.has(uid) || changes.get(uid)?.back) break;
    const played = standing.filter((each) => (each.series ?? 1) === number).length;
    // An earlier series was full with this game, for all that this phone can tell.
    series = { number, length: number === series.number ? series.length : played + 1, played, called: false };
    if (tafel.table.lineup.includes(line.dealer)) dealer = line.dealer;
    const calls = tafel.lines.slice(tafel.lines.indexOf(line) + 1).map((later) => later.called ?? 0);
    rounds = line.rounds ?? [];
    for (const count of [...calls, tafel.bockCalled]) rounds = starting(rounds, count, tafel.table.rules);
  }
  return { dealer, rounds, series };
}

/** Of each waiting line, and last of the game to come. @param {Known} known @returns {Series[]} */
function seriesOfWaiting(known) {
  const all = [afterSavedLines(known).series];
  for (const _ of waitingLines(known)) all.push(oneGameOn(all[all.length - 1], known.tafel.laterLength));
  return all;
}

/** @param {Series} series @param {number | null} laterLength @returns {Series} */
function oneGameOn({ number, length, played }, laterLength) {
  if (laterLength !== null && length && played + 1 >= length)
    return { number: number + 1, length: laterLength, played: 0, called: false };
  return { number, length, played: played + 1, called: false };
}
