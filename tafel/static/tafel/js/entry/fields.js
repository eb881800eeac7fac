// A draft as the form fields of docs/interface.md, and back.
import { book, figure } from "../skat/book.js";
import { allowsRamsch, lineOf } from "../skat/line.js";
import { seatsOf } from "../skat/numbers.js";
import { attempt } from "../skat/refusal.js";
import { blankDraft, GRID_ROWS, usesMore } from "./draft.js";
import { numberIn, numbersOf, withBonusesImplied } from "./pad.js";

const KONTRA = ["kontra", "re"];
const OF_RAMSCH = ["jungfrau", "durchmarsch"];
const OF_NULL = ["hand", "ouvert"];

/** The deal with what the draft says otherwise. @param {Draft} draft @param {Table} table @param {Deal} due @returns {Deal} */
export function dealOf(draft, table, due) {
  const dealer = table.lineup.includes(Number(draft.dealer)) ? Number(draft.dealer) : due.dealer;
  const out = dealer === due.dealer ? due.out : table.deals[dealer].out;
  return { ...due, dealer, out, bock: Number(draft.bock) || due.bock };
}

/** Only what the face shows counts. @param {Draft} draft @param {Table} table @param {Deal} deal @returns {URLSearchParams} */
export function fieldsOf(draft, table, deal) {
  const seats = draft.seats.filter((seat) => table.lineup.includes(seat));
  /** @param {string[]} names */
  const ticked = (names) => names.filter((name) => draft.flags.includes(name)).map((name) => [name, "1"]);
  const dealt = [
    ["dealer", draft.dealer && String(deal.dealer)],
    ["bock", draft.bock],
  ];

  if (draft.face === "pad") {
    const numbers = Object.entries(numbersOf(draft, table, deal)).map(([seat, text]) => [
      `points_${seat}`,
      text,
    ]);
    return new URLSearchParams([
      ...filled(dealt),
      ...numbers,
      ...ticked(allowsRamsch(table, deal) ? ["ramsch"] : []),
    ]);
  }
  const who = [...dealt, ...seats.map((seat) => ["declarer", String(seat)])];
  if (draft.face === "ramsch") {
    const told = [
      ["game", "ramsch"],
      ["augen", draft.ramschAugen],
      ["geschoben", draft.geschoben],
    ];
    return new URLSearchParams(filled([...who, ...told, ...ticked(OF_RAMSCH)]));
  }

  const [game, ...rest] = draft.cell.split("-");
  const told = [
    ["game", game],
    ["augen", draft.augen],
    ["bid", draft.bid],
    ...ticked(Object.keys(book.stages)),
    ...ticked(table.rules.with_kontra ? KONTRA : []),
  ];
  const fields = new URLSearchParams(filled([...who, ...told]));
  if (game in book.bases) {
    fields.set("spitzen", draft.spitzen || rest[0]);
    if (draft.side) fields.set("side", draft.side);
  } else {
    for (const stage of rest) fields.set(stage, "1");
  }
  return fields;
}

/**
 * @param {URLSearchParams} fields
 * @param {Face} face for fields that need no particular one
 * @param {Table} table @param {Deal} due
 * @returns {Draft}
 */
export function draftOf(fields, face, table, due) {
  /** @param {string} name */
  const text = (name) => fields.getAll(name).at(-1) ?? "";
  const flags = [...Object.keys(book.stages), ...KONTRA, ...OF_RAMSCH, "ramsch"].filter((name) =>
    ["1", "on"].includes(text(name)),
  );
  const seats = fields.getAll("declarer").map(Number);
  const told = {
    ...blankDraft(face),
    open: true,
    untouched: true,
    flags,
    seats,
    dealer: text("dealer"),
    bock: text("bock"),
  };
  const deal = dealOf(told, table, due);

  const typed = Object.fromEntries(
    filled(table.lineup.map((seat) => [String(seat), text(`points_${seat}`).replace("-", "−")])),
  );
  if (seatsOf(typed).length) {
    const [lowest] = seatsOf(typed).sort((a, b) => numberIn(typed[a]) - numberIn(typed[b]));
    return withBonusesImplied({ ...told, face: "pad", typed, seats: [lowest] }, table, deal);
  }
  const draft = withPointsOnPad(told, fields, table, deal);
  if (text("game") === "ramsch") {
    return {
      ...draft,
      face: "ramsch",
      ramschAugen: text("augen"),
      geschoben: text("geschoben").replace("0", ""),
    };
  }

  const game = text("game") in book.bases || text("game") in book.fixed ? text("game") : "";
  const spitzen = Number(text("spitzen"));
  let cell = text("cell") || game;
  if (game in book.bases) cell = `${game}-${Math.min(spitzen, GRID_ROWS)}`;
  if (game === "null") {
    cell = [game, ...OF_NULL.filter((stage) => flags.includes(stage))].join("-");
    draft.flags = flags.filter((flag) => !OF_NULL.includes(flag));
  }
  const rare = {
    spitzen: spitzen > GRID_ROWS ? String(spitzen) : "",
    augen: text("augen"),
    bid: text("bid"),
  };
  const more = usesMore({ ...draft, ...rare });
  return { ...draft, ...rare, face: cell ? "calculator" : face, cell, more, side: text("side") };
}

/**
 * A counted line finds its numbers on the pad, so that a loss stays a loss when one is typed over.
 * @param {Draft} draft @param {URLSearchParams} fields @param {Table} table @param {Deal} deal
 * @returns {Draft}
 */
function withPointsOnPad(draft, fields, table, deal) {
  const points = attempt(() => lineOf(fields, table, deal))[0]?.points ?? {};
  const typed = Object.fromEntries(seatsOf(points).map((seat) => [seat, figure(points[seat])]));
  return fields.get("game") === "ramsch"
    ? { ...draft, typed }
    : withBonusesImplied({ ...draft, typed }, table, deal);
}

/** @param {string[][]} pairs @returns {string[][]} */
function filled(pairs) {
  return pairs.filter(([, value]) => value);
}
