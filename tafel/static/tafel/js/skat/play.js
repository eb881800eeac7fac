// What a declarer's game is worth, read from the form fields. `tafel/rules/values.py` is the original.
import { book, say } from "./book.js";
import { wholeNumber } from "./numbers.js";
import { Refusal, Unfinished } from "./refusal.js";

/** @param {number} augen */
function isSchneider(augen) {
  return Math.min(augen, book.augen.all - augen) <= book.augen.schneider;
}

/**
 * The stages that count in a suit game or Grand: those said, those implied, and Schneider seen in the Augen.
 * @param {URLSearchParams} fields
 * @param {number | null} augen
 * @returns {string[]}
 */
export function stagesOf(fields, augen) {
  const names = Object.keys(book.stages);
  const counted = names.filter((name) => fields.has(name)).flatMap((name) => [name, ...book.stages[name]]);
  if (augen !== null && isSchneider(augen)) counted.push("schneider");
  return names.filter((name) => counted.includes(name));
}

/** @param {string} game @param {number} spitzen @param {string[]} stages @returns {number} */
export function gameValue(game, spitzen, stages) {
  return book.bases[game] * (spitzen + 1 + stages.length);
}

/** @param {URLSearchParams} fields @returns {DeclaredGame} */
export function readPlay(fields) {
  const game = fields.get("game");
  if (!game) throw new Unfinished("game");
  const augen = wholeNumber(fields.get("augen"));
  const bid = wholeNumber(fields.get("bid"));
  if (bid !== null && !book.bids.includes(bid)) throw new Refusal("bid", { bid });
  if (augen !== null && (augen < 0 || augen > book.augen.all)) throw new Refusal("augen");
  const play = (game in book.bases ? trumpGame : nullGame)(game, fields, augen, bid ?? 0);

  /** @type {string[]} */
  let doublings = [];
  if (fields.has("kontra")) doublings = ["Kontra"];
  if (fields.has("re")) doublings = ["Kontra", "Re"];
  const notes = [...play.notes, ...doublings.slice(-1)];
  return { ...play, game, augen, notes, doublings: doublings.map((word) => [word, 2]) };
}

/**
 * Whether the game is won, given what the table says of it.
 * @param {DeclaredGame} play
 * @param {string | null} outcome
 * @returns {boolean}
 */
export function isWon(play, outcome) {
  if (play.overbid) return false;
  const facts = { augen: play.augen ?? 0 };
  if (outcome === "lost" && play.made) throw new Refusal("not_lost", facts);
  if (outcome === "won" && play.made === false) {
    const announced = ["schwarz", "schneider"].find((stage) => play.stages.includes(`${stage}_angesagt`));
    throw new Refusal(`not_${announced ?? "won"}`, facts);
  }
  if (outcome) return outcome === "won";
  if (play.allTricks) return true;
  if (play.made === null) throw new Unfinished("outcome");
  return play.made;
}

/** @typedef {(game: string, fields: URLSearchParams, augen: number | null, bid: number) => Omit<DeclaredGame, "game" | "augen" | "doublings">} Reader */

/** @type {Reader} */
function nullGame(game, fields, augen, bid) {
  const stages = Object.keys(book.stages).filter((stage) => fields.has(stage));
  const asNull = book.fixed[["null", ...stages].join("-")];
  if (!asNull || fields.get("spitzen")) throw new Refusal("null_stages");
  const value = game === "null" ? asNull : book.fixed[game];
  if (value < bid) throw new Refusal("null_bid", { value, bid });
  const words = game === "null" ? [game, ...[...stages].reverse()] : [game];
  const title = words.map((word) => say(word)).join(" ");
  const made = augen ? false : null;
  const said = `${title} = ${value}`;
  return {
    stages,
    value,
    plainValue: value,
    overbid: false,
    made,
    allTricks: false,
    said,
    suit: "",
    title,
    notes: [],
  };
}

/** @type {Reader} */
function trumpGame(game, fields, augen, bid) {
  const spitzen = Number(fields.get("spitzen"));
  const most = book.mostSpitzen[game];
  if (!(spitzen >= 1 && spitzen <= most)) throw new Refusal("spitzen", { most });
  const stages = stagesOf(fields, augen);
  const made = augen === null ? null : madeWith(augen, stages, fields);

  const base = book.bases[game];
  const plainValue = gameValue(game, spitzen, stages);
  const side = fields.get("side");
  const held = say(side || (spitzen === 1 ? "spitze" : "spitzen"), { n: spitzen });
  let said = [
    held,
    say("game", { n: spitzen + 1 }),
    ...stages.map((stage, index) => `${say(stage)} ${spitzen + 2 + index}`),
    say("times", { kind: say(game), base, value: plainValue }),
  ].join(", ");

  // An announcement says all that it implies, but players do say Hand with it.
  const implied = stages.flatMap((stage) => book.stages[stage]);
  const notes = stages
    .filter((stage) => stage === "hand" || !implied.includes(stage))
    .map((stage) => say(stage));
  if (augen === book.augen.all / 2) notes.push(`${augen}:${augen}`);

  const overbid = plainValue < bid;
  const value = overbid ? Math.ceil(bid / base) * base : plainValue;
  if (overbid) {
    said += `. ${say("overbid", { bid, n: value / base, base, value })}`;
    notes.push(say("is_overbid"));
  }
  const allTricks = fields.has("schwarz") && augen === book.augen.all;
  const title = `${say(game)}${side ? "" : ","} ${held.replace(" ", "\u00a0")}`;
  return {
    stages,
    value,
    plainValue,
    overbid,
    made,
    allTricks,
    said,
    suit: game === "grand" ? "" : game,
    title,
    notes,
  };
}

/** @param {number} augen @param {string[]} stages @param {URLSearchParams} fields @returns {boolean | null} */
function madeWith(augen, stages, fields) {
  const { schneider, toWin, all } = book.augen;
  // An announced stage counts even when it was missed, so it may be ticked with any Augen.
  if (stages.includes("schwarz_angesagt")) return augen < all ? false : null;
  if (fields.has("schwarz") && augen > 0 && augen < all) throw new Refusal("schwarz", { augen });
  if (stages.includes("schneider_angesagt")) return augen >= all - schneider;
  if (fields.has("schneider") && !isSchneider(augen)) throw new Refusal("schneider", { augen });
  return augen >= toWin;
}
