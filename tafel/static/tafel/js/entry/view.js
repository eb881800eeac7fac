// What the entry shows for a draft, and what it writes when it is finished.
import { book, say, signed } from "../skat/book.js";
import { checkPlays, doubled, lineOf, shareKind, shares } from "../skat/line.js";
import { seatsOf } from "../skat/numbers.js";
import { gameValue, readPlay, stagesOf } from "../skat/play.js";
import { attempt, SitsOut, Unfinished } from "../skat/refusal.js";
import { changed, GRID_ROWS } from "./draft.js";
import { dealOf, fieldsOf } from "./fields.js";
import { withUsualBonuses } from "./pad.js";

/**
 * @typedef {object} OutcomeKey
 * @property {"won" | "lost" | "overbid" | "impossible"} look
 * @property {string} number
 *
 * @typedef {object} EntryView
 * @property {Deal} deal
 * @property {string} said the count as it is spoken, or what to tap next
 * @property {string} reason why this cannot be entered
 * @property {boolean} sitsOut whether the reason may be a wrong dealer
 * @property {string} hint
 * @property {number} [meant] the number that a typed one probably should be
 * @property {Points} points
 * @property {string[]} stages that count, tapped or not
 * @property {DeclaredGame | null} play
 * @property {Record<string, OutcomeKey>} outcomes
 */

/** @param {Draft} draft @param {Table} table @param {Deal} due @returns {EntryView} */
export function entryView(draft, table, due) {
  const deal = dealOf(draft, table, due);
  const fields = fieldsOf(draft, table, deal);
  const counted =
    draft.face === "calculator" ? playView(fields, table, deal) : numbersView(fields, table, deal);
  const [, sitsOut] = attempt(() => checkPlays(draft.face === "pad" ? [] : draft.seats, table, deal));
  const refusal = sitsOut ?? counted.refusal;
  return {
    points: {},
    stages: [],
    play: null,
    outcomes: {},
    ...counted,
    deal,
    said: counted.said || prompt(draft, table),
    reason: draft.refused || (refusal instanceof Unfinished ? "" : (refusal?.message ?? "")),
    sitsOut: refusal instanceof SitsOut,
  };
}

/** The number on a key of the grid. @param {string} cell @param {Draft} draft @param {string[]} stages @returns {string} */
export function cellValue(cell, draft, stages) {
  const [game, row] = cell.split("-");
  if (!(game in book.bases)) return String(book.fixed[cell]);
  const spitzen = Number(row) === GRID_ROWS ? Number(draft.spitzen || row) : Number(row);
  return spitzen > book.mostSpitzen[game] ? "–" : String(gameValue(game, spitzen, stages));
}

/**
 * The table has tapped a key that enters the line. That gives the line, or a draft that says why not.
 * @param {Draft} draft @param {Table} table @param {Deal} due
 * @param {{name: string, value: string}} key the field that it adds
 * @returns {{draft: Draft, line?: undefined} | {line: Line, fields: URLSearchParams, deal: Deal}}
 */
export function finish(draft, table, due, { name, value }) {
  const deal = dealOf(draft, table, due);
  const told = name === "bonuses" && value === "usual" ? withUsualBonuses(draft, table) : draft;
  const fields =
    value === "eingepasst"
      ? new URLSearchParams(draft.dealer && { dealer: draft.dealer })
      : fieldsOf(told, table, deal);
  if (name) fields.set(name, value);
  const [line, refusal] = attempt(() => lineOf(fields, table, deal));
  if (!line) return { draft: changed(draft, { refused: refusal.message }) };
  const unusual = seatsOf(line.usualBonuses).find((seat) => line.points[seat] !== line.usualBonuses[seat]);
  if (unusual && name !== "bonuses") {
    const facts = { typed: line.points[unusual] ?? 0, due: line.usualBonuses[unusual] };
    const refused = say("ask_bonuses", { name: table.names[unusual], ...facts });
    return { draft: changed(draft, { refused, asksBonuses: true }) };
  }
  return { line, fields, deal };
}

/** @param {Draft} draft @param {Table} table @returns {string} */
function prompt({ face, seats }, table) {
  const name = table.names[seats[0]];
  if (face === "ramsch") return name ? "Ramsch" : book.reasons.ramsch_who;
  if (name === undefined) return book.reasons.declarer;
  return name && say(face === "pad" ? "type_number" : "pick_game", { name });
}

/** @param {URLSearchParams} fields @param {Table} table @param {Deal} deal */
function playView(fields, table, deal) {
  const [play, refusal] = attempt(() => readPlay(fields));
  const isTrump = !play || play.game in book.bases;
  // A Null's Hand and ouvert are cells of their own, and leave the rest of the grid alone.
  const stages = isTrump ? stagesOf(fields, play?.augen ?? null) : [];
  if (!play) return { refusal, stages, said: "", hint: "" };

  const { value, said: count } = doubled(play, deal.bock);
  // The Augen and the bid may be folded away, and must not count unseen.
  const facts = [count];
  if (play.augen !== null) facts.push(say("with_augen", { n: play.augen }));
  if (fields.has("bid") && !play.overbid) facts.push(say("bid_to", { n: Number(fields.get("bid")) }));
  const said = facts.join(" · ");
  /** @param {"won" | "lost"} outcome @returns {OutcomeKey} */
  function key(outcome) {
    const [kind] = attempt(() => shareKind(/** @type {DeclaredGame} */ (play), outcome));
    if (!kind) return { look: "impossible", number: "" };
    const [own, others] = shares(table, kind, value);
    const look = play?.overbid && outcome === "won" ? "overbid" : outcome;
    return { look, number: own ? signed(own) : say("each", { n: signed(others) }) };
  }
  // The opponents' top Bube takes a trick, and is worth two Augen.
  const takesAll = play.augen === null ? stages.includes("schwarz") : play.augen > book.augen.all - 2;
  const hint = fields.get("side") === "ohne" && takesAll ? say("ohne_hint") : "";
  return { refusal, stages, play, said, hint, outcomes: { won: key("won"), lost: key("lost") } };
}

/** @param {URLSearchParams} fields @param {Table} table @param {Deal} deal */
function numbersView(fields, table, deal) {
  const [line, refusal] = attempt(() => lineOf(fields, table, deal));
  const shown = { refusal, said: line?.said ?? "", points: line?.points ?? {}, hint: "" };
  if (line?.result !== "won" && line?.result !== "lost") return shown;
  const number = line.points[line.declarers[0]] ?? Object.values(line.points)[0];
  // A single digit is a number begun.
  if (Math.abs(number) < 10 || someGameGives(number, table, deal)) return shown;
  const meant = number + Math.sign(number) * table.bonus;
  const hint = say("no_such_game", { n: signed(number) });
  return { ...shown, hint, meant: someGameGives(meant, table, deal) ? meant : undefined };
}

/** @param {number} number @param {Table} table @param {Deal} deal @returns {boolean} */
function someGameGives(number, table, deal) {
  const values = [...book.bids, ...(table.rules.with_revolution ? [book.fixed.revolution] : [])];
  const overbids = Object.values(book.bases).flatMap((base) =>
    book.bids.map((bid) => Math.ceil(bid / base) * base),
  );
  const factors = (table.rules.with_kontra ? [1, 2, 4] : [1]).flatMap((factor) => [
    factor,
    factor * deal.bock,
  ]);
  /** @param {ShareKind} kind @param {number[]} some */
  const gives = (kind, some) =>
    some.some((value) =>
      factors.some((factor) => shares(table, kind, value * factor).find(Boolean) === number),
    );
  return (
    gives("won", values) ||
    gives("lost", [...values, ...overbids]) ||
    gives("lostHand", [...values, ...overbids])
  );
}
