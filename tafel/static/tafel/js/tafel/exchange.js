// What goes to the server next, and what its reply makes of the state. The server decides every conflict.
import { book, say } from "../skat/book.js";
import { cleared } from "./actions.js";
import { nextTurn } from "./list.js";

/**
 * Take-backs go first, as the lines behind them were meant to take their place.
 * @param {Outgoing[]} outbox @param {Answer | null} answer @param {number} now in milliseconds
 * @returns {Parcel | null}
 */
export function nextParcel(outbox, answer, now) {
  const withdrawn = outbox.find((line) => line.withdrawn);
  if (withdrawn?.withdrawn) {
    const { uid, version, back } = withdrawn;
    return { withdrawn: back ? { uid, back: true } : { uid, version } };
  }
  const waiting = /** @type {WaitingLine[]} */ (outbox).slice(0, answer?.sent ?? book.linesAtOnce);
  if (!waiting.length) return null;
  const lines = waiting.map(({ uid, fields, played, points, series, names, at, begun }) => ({
    ...{ uid, fields, played, points, series, names },
    age: at === undefined ? null : (now - at) / 1000,
    begun: begun === undefined ? null : { after: begun || null },
  }));
  const { after, no, doubtful } = waiting[0];
  // A line that an older page held back is compared with the game that it may double.
  return doubtful
    ? { after: null, no: doubtful, lines, answer }
    : { after: after || null, no, lines, answer };
}

/** @param {Outgoing[]} outbox @param {Parcel | null} parcel @returns {Outgoing[]} */
export function tried(outbox, parcel) {
  if (!parcel?.lines) return outbox;
  return outbox.map((line) => (holds(parcel, line) ? { ...line, tried: true } : line));
}

/**
 * A game that was entered and taken back with no connection is nothing that the table waits for.
 * @param {Pick<State, "tafel" | "outbox">} state @returns {number}
 */
export function unsavedCount({ tafel, outbox }) {
  const changes = outbox.filter(
    ({ uid, withdrawn }) => !withdrawn || tafel.lines.some((line) => line.uid === uid),
  );
  return changes.length || outbox.length;
}

/** @param {Reply} reply @returns {boolean} whether the same request may succeed later */
export function isForLater({ status }) {
  return status === 0 || status === 403 || status === 429 || status >= 500;
}

/** Without what the server has dealt with. @param {Outgoing[]} outbox @param {Parcel | null} parcel @param {Reply} reply @returns {Outgoing[]} */
export function delivered(outbox, parcel, reply) {
  if (!parcel || isForLater(reply) || reply.status === 404 || reply.question) return outbox;
  if (parcel.withdrawn) {
    const { uid, back } = parcel.withdrawn;
    // The table may have changed its mind while this was under way.
    return outbox.filter((line) => !(line.withdrawn && line.uid === uid && !line.back === !back));
  }
  return reply.status === 200 ? outbox.filter((line) => !holds(parcel, line)) : outbox;
}

/** @param {State} state @param {Parcel | null} parcel @param {Reply} reply @returns {State} */
export function replied(state, parcel, reply) {
  const online = reply.status !== 0;
  // With no way to answer it, a question must not keep the table from playing on.
  if (isForLater(reply)) return { ...state, online, question: null, trouble: reply.reason ?? "" };
  if (reply.status === 404) {
    const link = reply.deleted ? "deleted" : "replaced";
    return {
      ...state,
      online,
      link,
      question: null,
      trouble: "",
      stuck: reply.deleted ? uids(state.outbox) : [],
    };
  }
  const isAnswered = state.answer !== (parcel?.answer ?? null); // once more, while this was under way
  const notice = state.notice === say("needs_connection") ? "" : state.notice;
  const calm = { ...state, online, notice, trouble: "", stuck: [], question: null, answer: null };
  if (reply.question) {
    if (isAnswered) return { ...state, online };
    const { version, slots, recount } = reply.question;
    const answer = { version, slots, recount: recount ?? true, sent: parcel?.lines?.length };
    return { ...calm, question: reply.question, answer };
  }

  const next = withNews(
    { ...calm, outbox: delivered(state.outbox, parcel, reply) },
    reply,
    nextTurn(state).after,
  );
  if (!reply.reason) return next;
  if (parcel?.withdrawn) return { ...next, notice: reply.reason };
  return { ...next, trouble: reply.reason, stuck: reply.unusable ? [reply.unusable] : uids(next.outbox) };
}

/**
 * Whether to make another trip at once, in a while, or only when something happens.
 * @param {Pick<State, "outbox">} state after the reply @param {Parcel | null} parcel @param {Reply} reply
 * @returns {"more" | "later" | "done"}
 */
export function whatNext({ outbox }, parcel, reply) {
  if (isForLater(reply)) return "later";
  const isThrough = parcel?.withdrawn ? reply.status !== 404 : reply.status === 200 && !reply.question;
  return isThrough && outbox.length ? "more" : "done";
}

/** @param {State} state @param {Reply} reply @param {string} lastKnown @returns {State} */
function withNews(state, { tafel, since }, lastKnown) {
  if (!tafel) return state;
  const lines = since ? [...state.tafel.lines, ...tafel.lines] : tafel.lines;
  const next = { ...state, tafel: { ...tafel, lines } };
  if (!state.draft.open) return cleared(next);
  // A dealer named for one game says nothing about the next.
  return nextTurn(next).after === lastKnown
    ? next
    : { ...next, begun: state.begun ?? lastKnown, draft: { ...state.draft, dealer: "", refused: "" } };
}

/** @param {Parcel} parcel @param {Outgoing} line */
function holds(parcel, line) {
  return !line.withdrawn && parcel.lines?.some((sent) => sent.uid === line.uid);
}

/** @param {Outgoing[]} outbox */
function uids(outbox) {
  return outbox.map((line) => line.uid);
}
