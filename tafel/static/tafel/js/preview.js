// What the form would write, worked out from the server's figures. The server's own result is the
// one that is stored; a browser test walks every legal game through both.
import { book, fill, say } from "./dom.js";

const [SCHNEIDER, TO_WIN, ALL] = book.augen;

export class Refusal extends Error {
  // `early` reasons are shown while tapping; the others only mean that the entry is not complete.
  constructor(reason, facts = {}, early = true) {
    super(fill(book.reasons[reason] ?? book.words[reason] ?? reason, facts));
    this.early = early;
    this.sitsOut = reason.endsWith("sits_out");
  }
}

export function wholeNumber(typed) {
  const text = (typed ?? "").replace(/[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069]/g, "").trim();
  if (!text) return null;
  const match = text.replace(/[−–—‐‑‒－]/g, "-").match(/^(?:([+-]?) ?(\d+)|(\d+) ?(-))$/);
  if (!match) throw new Refusal("not_a_number", { text }, /[^+−-]/.test(text)); // a sign alone is a number begun
  const number = Number(match[2] ?? match[3]);
  if (number > book.mostPoints) throw new Refusal("too_large", { number: text });
  return match[1] === "-" || match[4] ? -number : number;
}

const isSchneider = (augen) => Math.min(augen, ALL - augen) <= SCHNEIDER;

export function stagesOf(fields, augen = null) {
  const names = Object.keys(book.stages);
  const counted = names.filter((name) => fields.has(name)).flatMap((name) => [name, ...book.stages[name]]);
  if (augen !== null && isSchneider(augen)) counted.push("schneider");
  return names.filter((name) => counted.includes(name));
}

export const valueOf = (game, spitzen, stages) => book.bases[game] * (spitzen + 1 + stages.length);

export function readPlay(fields) {
  const cell = fields.get("cell");
  if (!cell) throw new Refusal("game", {}, false);
  const augen = wholeNumber(fields.get("augen"));
  const bid = wholeNumber(fields.get("bid"));
  if (bid !== null && !book.bids.includes(bid)) throw new Refusal("bid", { bid });
  if (augen < 0 || augen > ALL) throw new Refusal("augen");
  const play = cell in book.fixed ? nullGame(cell, fields, augen, bid) : trumpGame(cell, fields, augen, bid);
  const doublings = fields.has("re") ? ["Kontra", "Re"] : fields.has("kontra") ? ["Kontra"] : [];
  const label = [play.label, ...doublings.slice(-1)].join(" ");
  return { ...play, augen, label, doublings: doublings.map((word) => [word, 2]) };
}

function nullGame(cell, fields, augen, bid) {
  const [game, ...inCell] = cell.split("-");
  const stages = Object.keys(book.stages).filter((stage) => fields.has(stage) || inCell.includes(stage));
  const asNull = book.fixed[["null", ...stages].join("-")];
  if (!asNull || fields.get("spitzen")) throw new Refusal("null_stages");
  const value = game === "null" ? asNull : book.fixed[game];
  if (value < bid) throw new Refusal("null_bid", { value, bid });
  const label = [game, ...(game === "null" ? [...stages].reverse() : [])].map((word) => say(word)).join(" ");
  return { game, stages, value, label, made: augen ? false : null, said: `${label} = ${value}` };
}

function trumpGame(cell, fields, augen, bid) {
  const [game, row] = cell.split("-");
  const spitzen = Number(fields.get("spitzen") || row);
  const stages = stagesOf(fields, augen);
  const announced = (stage) => stages.includes(`${stage}_angesagt`);
  if (spitzen > book.mostSpitzen[game]) throw new Refusal("spitzen", { most: book.mostSpitzen[game] });

  let made = null;
  if (augen !== null) {
    if (fields.has("schwarz") && !announced("schwarz") && augen % ALL) throw new Refusal("schwarz", { augen });
    if (fields.has("schneider") && !announced("schneider") && !isSchneider(augen)) throw new Refusal("schneider", { augen });
    if (announced("schwarz")) made = augen < ALL ? false : null;
    else made = augen >= (announced("schneider") ? ALL - SCHNEIDER : TO_WIN);
  }

  const base = book.bases[game];
  let value = valueOf(game, spitzen, stages);
  let said = [
    say(fields.get("side") || (spitzen === 1 ? "spitze" : "spitzen"), { n: spitzen }),
    say("game", { n: spitzen + 1 }),
    ...stages.map((stage, index) => `${say(stage)} ${spitzen + 2 + index}`),
    say("times", { kind: say(game), base, value }),
  ].join(", ");
  const overbid = value < bid;
  if (overbid) {
    const n = Math.ceil(bid / base);
    value = n * base;
    said += `. ${say("overbid", { bid, n, base, value })}`;
  }
  const allTricks = fields.has("schwarz") && augen === ALL;
  return { game, stages, value, overbid, made, allTricks, said, label: `${say(game)} ${spitzen} ${book.initials[stages]}` };
}

function readRamsch(fields, losers, players) {
  if (!losers) throw new Refusal("ramsch_who", {}, false);
  const times = Number(fields.get("geschoben"));
  const doublings = times ? [[say("geschoben", { n: times }), 2 ** times]] : [];
  if (fields.has("durchmarsch")) {
    if (losers > 1) throw new Refusal("durchmarsch");
    const value = book.durchmarsch;
    return { kind: "durchmarsch", label: "Durchmarsch", value, doublings, said: `Durchmarsch ${value}` };
  }
  const withTricks = players - fields.has("jungfrau");
  if (losers > withTricks) throw new Refusal("jungfrau");
  const [least, most] = [withTricks, losers].map((n) => Math.floor(ALL / n));
  const value = wholeNumber(fields.get("augen"));
  if (value < least || value > most) throw new Refusal(least === most ? "ramsch_tie" : "ramsch_augen", { least, most }, false);
  if (fields.has("jungfrau")) doublings.unshift(["Jungfrau", 2]);
  return { kind: "ramsch", label: `Ramsch ${value}${fields.has("jungfrau") ? " J" : ""}`, value, doublings, said: `Ramsch, ${value} Augen` };
}

// The value with Kontra, Jungfrau and Bock, and the count as it is spoken.
export function doubled({ value, said, doublings }, bock) {
  for (const [word, factor] of bock > 1 ? [...doublings, ["Bock", bock]] : doublings) {
    value *= factor;
    said += `, ${word} ${value}`;
  }
  return { value, said };
}

// What the declarer writes, each opponent, and each who sits out.
export function shares(table, kind, value) {
  return table.shares[kind].map(([factor, bonus]) => factor * value + bonus);
}

export function outcomeOf(play, outcome) {
  const lost = play.stages.includes("hand") ? "lostHand" : "lost";
  if (play.overbid) return lost;
  if (outcome && play.made === (outcome === "lost")) throw new Refusal(`not_${outcome}`, { augen: play.augen });
  const won = outcome ? outcome === "won" : play.allTricks || play.made;
  if (won === null) throw new Refusal("outcome", {}, false);
  return won ? "won" : lost;
}

export function dealOf(fields, table, turn) {
  const dealer = Number(fields.get("dealer") || turn.dealer);
  const { bock = 1, ramsch_round: ramschRound } = turn.ahead[0] ?? {};
  const out = (dealer === turn.dealer && turn.out) || table.deals[dealer].out;
  return { dealer, out, ramschRound, bock: Number(fields.get("bock") || bock) };
}

export function checkPlays(seats, table, { dealer, out }) {
  const seat = seats.find((each) => out.includes(each));
  if (seat) throw new Refusal(seat === dealer ? "deals_and_sits_out" : "sits_out", { name: table.names[seat] });
}

function typedLine(fields, table, deal) {
  const numbers = Object.keys(table.deals).map((seat) => [Number(seat), wholeNumber(fields.get(`points_${seat}`))]);
  if (numbers.every(([, number]) => number === null)) throw new Refusal("blank", {}, false);
  const written = numbers.filter(([, number]) => number).sort((a, b) => a[1] - b[1]);
  if (!written.length) return { points: {}, declarers: [], passed: true };

  const shape = written.map(([, number]) => (number > 0 ? "+" : "-")).join("");
  const equal = written.every(([, number]) => number === written[0][1]);
  const seats = written.map(([seat]) => seat);
  if (fields.has("ramsch")) {
    if (!table.ramschShapes.includes(shape) || !equal) throw new Refusal("ramsch_shape", {}, false);
  } else if (!table.shapes.includes(shape) || (table.equalNumbers && !equal) || (equal && seats.length === numbers.length)) {
    throw new Refusal(table.wrongShape, {}, false);
  }
  const declarers = equal ? seats : seats.slice(0, 1);
  checkPlays(declarers, table, deal);
  const unpaid = !table.shares.lost[2][1] && seats.find((seat) => deal.out.includes(seat));
  if (unpaid) throw new Refusal("no_bonus", { name: table.names[unpaid] });
  return { points: Object.fromEntries(written), declarers, label: fields.has("ramsch") ? "Ramsch" : "" };
}

function countedLine(fields, table, deal) {
  const declarers = fields.getAll("declarer").map(Number);
  const seats = Object.keys(table.deals).map(Number);
  checkPlays(declarers, table, deal);
  const isRamsch = fields.get("game") === "ramsch";
  if (!isRamsch && !declarers.length) throw new Refusal("declarer", {}, false);
  const game = isRamsch ? readRamsch(fields, declarers.length, Math.min(seats.length, 3)) : readPlay(fields);
  const { value, said } = doubled(game, deal.bock);
  const [declarer, opponent, out] = shares(table, game.kind ?? outcomeOf(game, fields.get("outcome")), value);
  const points = seats.map((seat) => [seat, declarers.includes(seat) ? declarer : deal.out.includes(seat) ? out : opponent]);
  const again = deal.ramschRound && game.game === "grand" && game.stages.includes("hand");
  return { points: Object.fromEntries(points.filter(([, number]) => number)), declarers, said, again, label: game.label };
}

// The whole line, or a Refusal.
export function preview(fields, table, turn) {
  const deal = dealOf(fields, table, turn);
  const dealt = { dealer: deal.dealer, bock: deal.bock };
  if (fields.getAll("game").includes("eingepasst")) return { ...dealt, points: {}, declarers: [], passed: true };
  const typed = [...fields.keys()].some((name) => name.startsWith("points_"));
  return { ...dealt, ...(typed ? typedLine : countedLine)(fields, table, deal) };
}

// [result, null] or [null, refusal]
export function attempt(work) {
  try {
    return [work(), null];
  } catch (error) {
    if (error instanceof Refusal) return [null, error];
    throw error;
  }
}
