// What has been tapped for one line. Every tap makes a new draft from the old.
import { book } from "../skat/book.js";

export const GRID_ROWS = 4;
const BEHIND_MORE = ["schwarz", "schneider_angesagt", "schwarz_angesagt", "ouvert", "re"];

/** @param {Face} face @returns {Draft} */
export function blankDraft(face) {
  return {
    face,
    open: false,
    more: false,
    seats: [],
    cell: "",
    spitzen: "",
    side: "",
    flags: [],
    augen: "",
    bid: "",
    ramschAugen: "",
    geschoben: "",
    typed: {},
    untouched: false,
    fresh: true,
    dealer: "",
    bock: "",
    refused: "",
    asksBonuses: false,
  };
}

/** Any tap opens the entry and puts away what was last said about it. @param {Draft} draft @param {Partial<Draft>} changes @returns {Draft} */
export function changed(draft, changes) {
  return { ...draft, open: true, refused: "", asksBonuses: false, ...changes };
}

/** A Ramsch can have several losers. @param {Draft} draft @param {number} seat @returns {Draft} */
export function withSeat(draft, seat) {
  if (draft.face === "ramsch") return changed(draft, { seats: toggled(draft.seats, seat) });
  return changed(draft, { seats: [seat], fresh: draft.fresh || draft.seats[0] !== seat });
}

/** @param {Draft} draft @param {string} cell @returns {Draft} */
export function withCell(draft, cell) {
  const [game, row] = cell.split("-");
  const keepsSpitzen = Number(row) === GRID_ROWS && Number(draft.spitzen) <= book.mostSpitzen[game];
  return changed(draft, { cell, spitzen: keepsSpitzen ? draft.spitzen : "" });
}

/** More than the grid has rows: they take its last. @param {Draft} draft @param {string} spitzen @returns {Draft} */
export function withSpitzen(draft, spitzen) {
  const [game] = draft.cell.split("-");
  return changed(draft, {
    spitzen,
    cell: spitzen && game in book.bases ? `${game}-${GRID_ROWS}` : draft.cell,
  });
}

/** @param {Draft} draft @param {string} side @returns {Draft} */
export function withSide(draft, side) {
  return changed(draft, { side: draft.side === side ? "" : side });
}

/** @param {Draft} draft @param {string} flag @returns {Draft} */
export function withFlag(draft, flag) {
  return changed(draft, { flags: toggled(draft.flags, flag) });
}

/** The seat stays chosen from face to face. @param {Draft} draft @param {Face} face @returns {Draft} */
export function withFace(draft, face) {
  const flags = draft.flags.filter((flag) => flag !== "ramsch");
  if (face === "pad" && draft.face === "ramsch") flags.push("ramsch");
  return changed(draft, { face, flags, seats: draft.seats.slice(0, 1), fresh: true });
}

/** Whether anything is set among the keys that "More" unfolds. @param {Draft} draft */
export function usesMore({ spitzen, augen, bid, flags }) {
  return Boolean(spitzen || augen || bid) || flags.some((flag) => BEHIND_MORE.includes(flag));
}

/** @template T @param {T[]} list @param {T} item @returns {T[]} */
function toggled(list, item) {
  return list.includes(item) ? list.filter((each) => each !== item) : [...list, item];
}
