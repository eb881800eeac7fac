// From the form fields to what would stand on the line. It is the server's own result that is stored;
// `tests/scripts/test_against_python.py` walks every legal game through both.
import { bockName, say } from "./book.js";
import { seatsOf, wholeNumber } from "./numbers.js";
import { isWon, readPlay } from "./play.js";
import { readRamsch } from "./ramsch.js";
import { Refusal, SitsOut, Unfinished } from "./refusal.js";

const PLAIN = { suit: "", notes: [], said: "", usualBonuses: {}, again: false };

/** @param {URLSearchParams} fields @param {Table} table @param {Deal} deal @returns {Line} */
export function lineOf(fields, table, deal) {
  const game = fields.get("game");
  if (game === "eingepasst") return passed();
  const isTyped = [...fields.keys()].some((name) => name.startsWith("points_"));
  const line = isTyped ? typedLine(fields, table, deal) : countedLine(fields, table, deal);
  const notes = [...line.notes];
  if (deal.bock > 1 && line.result !== "eingepasst") notes.push(bockName(deal.bock));
  if (seatsOf(line.usualBonuses).some((seat) => !line.points[seat])) notes.push(say("lacks_bonuses"));
  return { ...line, notes };
}

/** The one rule for offering a Ramsch and for taking it. @param {Table} table @param {Deal} deal */
export function allowsRamsch(table, deal) {
  return Boolean(table.rules.with_ramsch) || deal.ramschRound;
}

/**
 * What the declarer writes, each opponent, and each who sits out.
 * @param {Table} table @param {ShareKind} kind @param {number} value @returns {number[]}
 */
export function shares(table, kind, value) {
  return table.shares[kind].map(([factor, bonus]) => factor * value + bonus);
}

/**
 * What the others are due in a tournament when this seat loses.
 * @param {number} loser @param {Table} table @param {Deal} deal @returns {Points}
 */
export function bonuses(loser, table, deal) {
  const [, opponent, out] = shares(table, "lost", 0);
  return spread([0, opponent, out], [loser], table, deal);
}

/**
 * The value with Kontra, Jungfrau and Bock, and the count as it is spoken.
 * @param {Counted} counted @param {number} bock @returns {{value: number, said: string}}
 */
export function doubled({ value, said, doublings }, bock) {
  /** @type {Counted["doublings"]} */
  const all = bock > 1 ? [...doublings, ["Bock", bock]] : doublings;
  for (const [word, factor] of all) {
    value *= factor;
    said += `, ${word} ${value}`;
  }
  return { value, said };
}

/** @param {DeclaredGame} play @param {string | null} outcome @returns {ShareKind} */
export function shareKind(play, outcome) {
  if (isWon(play, outcome)) return "won";
  return play.stages.includes("hand") ? "lostHand" : "lost";
}

/** @param {number[]} seats @param {Table} table @param {Deal} deal */
export function checkPlays(seats, table, { dealer, out }) {
  const seat = seats.find((each) => out.includes(each));
  if (seat) throw new SitsOut(seat, table.names[seat], seat === dealer);
}

/** @returns {Line} */
function passed() {
  return { ...PLAIN, result: "eingepasst", points: {}, declarers: [], title: say("result_eingepasst") };
}

/** @param {number[]} shares @param {number[]} declarers @param {Table} table @param {Deal} deal @returns {Points} */
function spread([own, opponent, out], declarers, table, deal) {
  /** @type {Points} */
  const points = {};
  for (const seat of table.lineup) {
    const others = deal.out.includes(seat) ? out : opponent;
    const number = declarers.includes(seat) ? own : others;
    if (number) points[seat] = number;
  }
  return points;
}

/** @param {URLSearchParams} fields @param {Table} table @param {Deal} deal @returns {Line} */
function countedLine(fields, table, deal) {
  const declarers = fields.getAll("declarer").map(Number);
  checkPlays(declarers, table, deal);
  if (fields.get("game") === "ramsch") {
    if (!allowsRamsch(table, deal)) throw new Refusal("switched_off", { rule: "Ramsch" });
    const ramsch = readRamsch(fields, declarers.length, Math.min(table.lineup.length, 3));
    const { value, said } = doubled(ramsch, deal.bock);
    const written = shares(table, fields.has("durchmarsch") ? "durchmarsch" : "ramsch", value);
    const points = spread(written, declarers, table, deal);
    return { ...PLAIN, title: ramsch.title, notes: ramsch.notes, result: "ramsch", points, declarers, said };
  }

  if (!declarers.length) throw new Unfinished("declarer");
  const play = readPlay(fields);
  const { value, said } = doubled(play, deal.bock);
  const kind = shareKind(play, fields.get("outcome"));
  const points = spread(shares(table, kind, value), declarers, table, deal);
  const { suit, title, notes } = play;
  const again = deal.ramschRound && isGrandHand(play);
  return {
    suit,
    title,
    notes,
    result: kind === "won" ? "won" : "lost",
    points,
    declarers,
    said,
    play,
    usualBonuses: {},
    again,
  };
}

/** @param {DeclaredGame} play */
export function isGrandHand(play) {
  return play.game === "grand" && play.stages.includes("hand");
}

/**
 * Typed numbers are finished. Their signs tell the result.
 * @param {URLSearchParams} fields @param {Table} table @param {Deal} deal @returns {Line}
 */
function typedLine(fields, table, deal) {
  /** @type {Points} */
  const points = {};
  let isBlank = true;
  for (const seat of table.lineup) {
    const number = wholeNumber(fields.get(`points_${seat}`), table.names[seat]);
    if (number !== null) isBlank = false;
    if (number) points[seat] = number;
  }
  if (isBlank) throw new Unfinished("blank");
  const seats = seatsOf(points).sort((a, b) => points[a] - points[b]);
  if (fields.has("ramsch") && !allowsRamsch(table, deal))
    throw new Refusal("switched_off", { rule: "Ramsch" });
  if (!seats.length) return passed();

  const shape = seats.map((seat) => (points[seat] > 0 ? "+" : "-")).join("");
  const equal = seats.every((seat) => points[seat] === points[seats[0]]);
  if (fields.has("ramsch")) {
    const isOneNumberASign = new Set(Object.values(points)).size === new Set(shape).size;
    if (!table.ramschShapes.includes(shape) || !isOneNumberASign) throw new Unfinished("ramsch_shape");
    checkPlays(seats, table, deal);
    return { ...PLAIN, result: "ramsch", points, declarers: [], title: say("result_ramsch") };
  }

  const result = table.shapes[shape];
  if (!result || (table.equalNumbers && !equal)) throw new Unfinished(table.wrongShape);
  const line = { ...PLAIN, result, points, title: say(`result_${result}`) };
  if (equal && seats.length === 2) {
    // Both opponents wrote, so the declarer is the one who did not.
    checkPlays(seats, table, deal);
    const rest = table.lineup.filter((seat) => !deal.out.includes(seat) && !seats.includes(seat));
    if (!rest.length) throw new Unfinished(table.wrongShape);
    return { ...line, declarers: rest.length === 1 ? rest : [] };
  }

  const [declarer, ...others] = seats;
  checkPlays([declarer], table, deal);
  const due = result === "lost" ? bonuses(declarer, table, deal) : {};
  const unpaid = others.find((seat) => !due[seat]);
  if (unpaid) throw new Refusal("no_bonus", { name: table.names[unpaid] });
  return { ...line, declarers: [declarer], usualBonuses: due };
}
