// The arrow that takes a game back, and the key that brings it back.
import { isLine } from "../phone/parcels.js";
import { say } from "../skat/book.js";
import { cleared } from "./actions.js";
import { known, nextTurn, numbersTold, standingLines } from "./list.js";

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

/** @param {Row} line @param {State} state @returns {boolean} */
export function isOfAnotherTable(line, state) {
  return String(line.lineup) !== String(known(state).partie.lineup);
}

/** Takes back this line and no other. @param {State} state @param {string} uid @returns {State} */
export function undone(state, uid) {
  const standing = standingLines(state);
  const line = standing.find((each) => each.uid === uid);
  if (!line) return { ...state, undoing: "" };
  const index = state.outbox.findLastIndex((each) => !isOfNoLine(each, state));
  const last = state.outbox[index];
  // A line that nothing builds on just leaves the outbox. A Bock round called before it builds on it.
  const waiting = last?.uid === uid && isLine(last) && !line.called ? last : undefined;
  const outbox = waiting ? state.outbox.filter((each) => each !== waiting) : withoutLast(state.outbox, uid);
  // A line that was tried may have arrived without its answer, so the server has to be told.
  // What waits before this may yet change the line's version.
  if (!waiting || waiting.tried) {
    const isSettled = state.outbox.every((each) => !each.step && each.uid !== uid);
    outbox.push({ uid, withdrawn: true, version: isSettled ? line.version : undefined });
  }

  const facts = { no: standing.indexOf(line) + 1, numbers: numbersTold(line, known(state).table) };
  const { after } = nextTurn({ ...state, outbox });
  const takenBack = [...state.takenBack, { uid, facts, after, waiting }];
  return changedList({ ...state, outbox, takenBack, notice: say("undone", facts) });
}

/**
 * The game that was taken back last. Once the list has gone on, a saved one is brought back by a tap on it.
 * @param {State} state @returns {TakenBack | undefined}
 */
export function toBringBack(state) {
  const taken = state.takenBack.at(-1);
  if (!taken || known(state).partie.closed) return undefined;
  return taken.waiting || taken.after === nextTurn(state).after ? taken : undefined;
}

/** @param {State} state @param {string} newUid for a waiting line, whose old one may be withdrawn @returns {State} */
export function broughtBack(state, newUid) {
  const taken = toBringBack(state);
  if (!taken) return state;
  const { uid, waiting, facts } = taken;
  let takenBack = state.takenBack.slice(0, -1);
  /** @type {Outgoing[]} */
  let outbox;
  if (waiting) {
    outbox = [...state.outbox, { ...waiting, uid: newUid, tried: false }];
    takenBack = takenBack.map((later) =>
      later.waiting?.after === uid ? { ...later, waiting: { ...later.waiting, after: newUid } } : later,
    );
  } else {
    outbox = [...withoutLast(state.outbox, uid), { uid, withdrawn: true, back: true }];
  }
  const more = toBringBack({ ...state, outbox, takenBack });
  const notice = more ? say("undone", more.facts) : say("done_restored", facts);
  return changedList({ ...state, outbox, takenBack, notice });
}

/** Whether it only withdraws a line that the list does not have. @param {Outgoing} outgoing @param {State} state */
function isOfNoLine({ withdrawn, uid }, state) {
  return withdrawn && !known(state).partie.lines.some((line) => line.uid === uid);
}

/** Taking a line back and bringing it back replace each other. @param {Outgoing[]} outbox @param {string} uid @returns {Outgoing[]} */
function withoutLast(outbox, uid) {
  const last = outbox.at(-1);
  return outbox.filter((each) => !(each === last && last.withdrawn && last.uid === uid));
}

/** Questions about the list as it was are void. A half-entered game stays. @param {State} state @returns {State} */
function changedList(state) {
  const next = { ...state, undoing: "", question: null, answer: null };
  return state.draft.open && !state.mending ? next : cleared(next);
}
