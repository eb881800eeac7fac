// The entry by keyboard. The keys are listed on the help page.
import { book } from "../skat/book.js";
import { changed, GRID_ROWS, withCell, withFace } from "./draft.js";
import { nameTapped, pressed } from "./pad.js";

/** @type {Record<string, [across: number, down: number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {Draft} draft @param {string} key @param {Table} table @param {Deal} deal
 * @returns {Draft | null} null for a key that means nothing here
 */
export function keyed(draft, key, table, deal) {
  if (key in STEPS) return movedTo(draft, STEPS[key], table);
  if (!/^([\d+-]|Backspace)$/.test(key)) return null;
  return pressed(draft.face === "calculator" ? withFace(draft, "pad") : draft, key, table, deal);
}

/** The arrows move among the names, and once a game is chosen in the grid. @param {Draft} draft @param {number[]} step @param {Table} table @returns {Draft} */
function movedTo(draft, [across, down], table) {
  const { lineup } = table;
  const columns = gridColumns();
  const column = draft.face === "calculator" ? columns.findIndex((cells) => cells.includes(draft.cell)) : -1;
  if (column >= 0) {
    const row = columns[column].indexOf(draft.cell) + down;
    if (row < 0) return changed(draft, { cell: "" });
    return withCell(draft, columns[column + across]?.[row] ?? draft.cell);
  }
  if (down > 0) return withCell(withFace(draft, "calculator"), columns[0][0]);
  if (down < 0) return draft;
  const chosen = lineup.indexOf(draft.seats[0]);
  const next = chosen < 0 ? Math.min(across, 0) : (chosen + across) % lineup.length;
  return nameTapped({ ...draft, seats: [] }, lineup.at(next) ?? lineup[0], table);
}

/** @returns {string[][]} */
function gridColumns() {
  const trumps = Object.keys(book.bases).map((game) =>
    Array.from({ length: GRID_ROWS }, (_, row) => `${game}-${row + 1}`),
  );
  return [...trumps, Object.keys(book.fixed).filter((cell) => cell.startsWith("null"))];
}
