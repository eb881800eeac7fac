// Mending a line on the Tafel itself: the entry opens with it, and the later games are asked about.
import { draftOf } from "../entry/fields.js";
import { dealToInsert } from "../partie/mends.js";
import { MENDS } from "../partie/steps.js";
import { say, sayOf } from "../skat/book.js";
import { dealOfRow } from "../skat/course.js";
import { samePoints } from "../skat/numbers.js";
import { attempt } from "../skat/refusal.js";
import { tableOf } from "../skat/table.js";
import { cleared, halfEntered } from "./actions.js";
import { known, ownNumbers } from "./list.js";
import { showing, stepOf, taken } from "./steps.js";

/** @typedef {import("./steps.js").Stamp} Stamp */

/** @param {State} state @returns {Row | undefined} the line that the entry is open for */
export function mendedLine(state) {
  return known(state).partie.lines.find((line) => line.uid === state.mending?.uid);
}

/** @param {State} state @param {string | undefined} uid of a line @returns {WaitingStep[]} */
export function mendsWaitingFor({ outbox }, uid) {
  return outbox.flatMap((each) => (uid && each.step && each.line === uid ? each : []));
}

/** The table and the deal that the entry counts for. @param {State} state @returns {{table: Table, deal: Deal}} */
export function entrySetting(state) {
  const { partie, table, turn } = known(state);
  const row = state.mending && mendedLine(state);
  if (!row) return { table, deal: turn.deal };
  const where = state.mending?.where;
  const shortNames = row.lineup.length > partie.lineup.length ? undefined : table.shortNames;
  return {
    table: tableOf({ names: partie.names, lineup: row.lineup, rules: row.rules, shortNames }),
    deal: where ? dealToInsert(partie, row.uid, where) : dealOfRow(row),
  };
}

/** @param {State} state @param {string} uid @param {Mending["where"]} [where] to insert a game beside it @returns {State} */
export function lineOpened(state, uid, where) {
  const row = known(state).partie.lines.find((line) => line.uid === uid);
  if (!row) return state;
  const { points, dealer, struck } = row;
  const next = {
    ...state,
    mending: { uid, where, seen: { points, dealer, struck }, aside: halfEntered(state) },
    notice: "",
    undoing: "",
  };
  const { table, deal } = entrySetting(next);
  const fields = new URLSearchParams(where ? "" : row.fields);
  if (where && deal.ramschRound) fields.set("game", "ramsch");
  fields.set("dealer", String(deal.dealer));
  fields.set("bock", String(deal.bock));
  return { ...next, draft: draftOf(fields, state.face, table, deal) };
}

/** The entry is finished for the open line. @param {State} state @param {{line: Line, fields: URLSearchParams, deal: Deal}} finished @param {Stamp} stamp @returns {State} */
export function lineMended(state, finished, stamp) {
  const where = state.mending?.where;
  if (where)
    return mended(state, "insert", new URLSearchParams([...finished.fields, ["where", where]]), stamp);
  const row = mendedLine(state);
  return row && isSame(row, finished) ? cleared(state) : mended(state, "correct", finished.fields, stamp);
}

/**
 * Mends the open line, or first asks if that would move later games.
 * @param {State} state @param {string} mend @param {URLSearchParams} fields @param {Stamp} stamp @returns {State}
 */
export function mended(state, mend, fields, stamp) {
  if (!state.mending) return state;
  const line = mend === "insert" ? { uid: state.mending.uid } : state.mending;
  const step = stepOf(state, mend, new URLSearchParams([...fields, ["later", "ask"]]), stamp, line);
  return bothWays(state, step)?.consequences.length ? showing(state, "later", step) : taken(state, step);
}

/** @param {State} state @param {string} later "keep" or "follow" @returns {State} */
export function laterAnswered(state, later) {
  if (!state.pending) return state;
  const { step, fields, uid, at, line = "", seen } = state.pending;
  const answer = new URLSearchParams(fields);
  answer.set("later", later);
  return taken(state, stepOf(state, step, answer, { uid, at }, { uid: line, seen: seen?.line }));
}

/** @param {State} state @param {WaitingStep} step @returns {import("../partie/mends.js").Mended | null} */
export function bothWays(state, step) {
  return attempt(() => MENDS[step.step](known(state).partie, new URLSearchParams(step.fields), step))[0];
}

/**
 * Says what this phone has just mended, undone or redone. `tafel/partie/display/last_mend.py` is the original.
 * @param {Pick<State, "tafel" | "outbox">} state
 * @returns {{text: string, key: string, isUndone: boolean, arrow: string} | null} `arrow` labels ↶ while it undoes the mend
 */
export function mendNote(state) {
  const { partie } = known(state);
  const { mine, mend, no = 0, stage, lines = [] } = partie.lastMend ?? {};
  const line = mine && partie.lines.find(({ uid }) => uid === lines[0]?.uid);
  if (!line) return null;
  const [now, before] = [line, lines[0]].map((each) => ownNumbers(each, partie));
  const numbers = mend === "corrected" && now !== before ? say("instead", { now, before }) : now;
  const isUndone = stage === "undone";
  const along = lines.length > 1 ? ` ${sayOf("moved_along", lines.length - 1)}` : "";
  const text = say(`${isUndone ? "undone" : "done"}_${mend}`, { no, numbers }) + along;
  const key = say(isUndone ? `redo_${mend}` : "undo_key");
  return { text, key, isUndone, arrow: stage === "done" ? `${key}: ${text}` : "" };
}

/** Undoes the last mend, or redoes it. @param {State} state @param {Stamp} stamp @returns {State} */
export function mendTurned(state, stamp) {
  const { lastMend: last, lines } = known(state).partie;
  const row = lines.find(({ uid }) => uid === last?.lines[0]?.uid);
  if (!last?.mine || !row) return state;
  const { uid, points, dealer, struck } = row;
  const line = { uid, seen: { points, dealer, struck } };
  return taken(state, stepOf(state, last.stage === "undone" ? "redo" : "undo", {}, stamp, line));
}

/** Whether the entry says just what the line says. @param {Row} row @param {{line: Line, fields: URLSearchParams, deal: Deal}} finished */
function isSame(row, { line, fields, deal }) {
  /** @param {Line | Row} game @param {Deal} dealt @param {URLSearchParams} said */
  function facts({ result, declarers, title, notes }, { dealer, bock }, said) {
    const untold = ["augen", "bid", "side", "geschoben"].map(
      (name) => said.get(name)?.replace(/^0$/, "") ?? "",
    );
    return String([result, declarers, title, notes, dealer, bock, untold]);
  }
  return (
    samePoints(row.points, line.points) &&
    facts(row, row, new URLSearchParams(row.fields)) === facts(line, deal, fields)
  );
}
