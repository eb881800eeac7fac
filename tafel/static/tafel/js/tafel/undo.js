// The arrow that takes a game back, and the key that brings it back. Both work with no connection.
import { say } from "../skat/book.js";
import { cleared } from "./actions.js";
import { nextTurn, numbersTold, standingLines, waitingLines } from "./list.js";

/**
 * A tap on the arrow. Another phone's line may have come just before it, so that one is asked about.
 * @param {State} state @returns {State}
 */
export function undoTapped(state) {
  const last = standingLines(state).at(-1);
  if (!last) return state;
  return last.theirs || isOfAnotherTable(last, state)
    ? { ...state, undoing: last.uid, notice: "" }
    : undone(state, last.uid);
}

/** The mend, undo or redo that was the last thing this phone did. @param {Pick<State, "tafel" | "outbox">} state @returns {StepNote | null} */
export function lastStep({ tafel, outbox }) {
  return outbox.length ? null : tafel.step;
}

/** @param {ShownLine} line @param {State} state @returns {boolean} */
export function isOfAnotherTable(line, state) {
  return !line.waiting && String(line.lineup) !== String(state.tafel.table.lineup);
}

/** Takes back this line and no other. @param {State} state @param {string} uid @returns {State} */
export function undone(state, uid) {
  const standing = standingLines(state);
  const line = standing.find((each) => each.uid === uid);
  if (!line) return { ...state, undoing: "" };
  const waiting = waitingLines(state).find((each) => each.uid === uid);
  const outbox = state.outbox.filter((each) => each.uid !== uid);
  // Bringing a line back raises its version, and the answer to that may not have come.
  const isComingBack = state.outbox.some((each) => each.uid === uid && each.withdrawn);
  // A line that was tried may have arrived without its answer, so the server has to be told.
  if (!waiting || waiting.tried)
    outbox.push({ uid, withdrawn: true, version: isComingBack ? undefined : line.version });

  const facts = { no: standing.indexOf(line) + 1, numbers: numbersTold(line, state.tafel.table) };
  const { deal, rounds, series } = nextTurn(state);
  const { after } = nextTurn({ ...state, outbox });
  const taken = { uid, facts, after, waiting, next: { dealer: deal.dealer, rounds, series } };
  const takenBack = [...state.takenBack, taken];
  return changedList({ ...state, outbox, takenBack, notice: say("undone", facts) });
}

/**
 * The game that was taken back last. Once the list has gone on, a saved one is left to its own page.
 * @param {State} state @returns {TakenBack | undefined}
 */
export function toBringBack(state) {
  const taken = state.takenBack.at(-1);
  if (!taken || state.tafel.closed) return undefined;
  return taken.waiting || taken.after === nextTurn(state).after ? taken : undefined;
}

/** @param {State} state @param {string} newUid for a waiting line, whose old one may be withdrawn @returns {State} */
export function broughtBack(state, newUid) {
  const taken = toBringBack(state);
  if (!taken) return state;
  const { uid, waiting, next, facts } = taken;
  let takenBack = state.takenBack.slice(0, -1);
  /** @type {Outgoing[]} */
  let outbox;
  if (waiting) {
    outbox = [...state.outbox, { ...waiting, uid: newUid, tried: false }];
    takenBack = takenBack.map((later) =>
      later.waiting?.after === uid ? { ...later, waiting: { ...later.waiting, after: newUid } } : later,
    );
  } else {
    outbox = [...state.outbox.filter((each) => each.uid !== uid), { uid, withdrawn: true, back: next }];
  }
  const more = toBringBack({ ...state, outbox, takenBack });
  const notice = more ? say("undone", more.facts) : say("back", facts);
  return changedList({ ...state, outbox, takenBack, notice });
}

/** Questions about the list as it was are void. A half-entered game stays. @param {State} state @returns {State} */
function changedList(state) {
  const next = { ...state, undoing: "", question: null, answer: null };
  return state.draft.open ? next : cleared(next);
}
