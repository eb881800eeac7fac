// What the table does on the Tafel. Each action makes a new state from the old.
import { blankDraft } from "../entry/draft.js";
import { startsBock } from "../skat/bock.js";
import { addUp } from "../skat/numbers.js";
import { nextTurn, waitingLines } from "./list.js";

/** @param {Pick<State, "url" | "writer" | "face" | "tafel">} sent @param {Outgoing[]} outbox @returns {State} */
export function opened({ url, writer, face, tafel }, outbox) {
  return cleared({
    ...{ url, writer, face, tafel, outbox },
    stored: true,
    draft: blankDraft(face),
    online: true,
    link: "good",
    trouble: "",
    stuck: [],
    notice: "",
    question: null,
    answer: null,
    undoing: "",
    takenBack: [],
    begun: null,
    awake: null,
  });
}

/** The entry at rest, with the face that the next game needs. @param {State} state @returns {State} */
export function cleared(state) {
  const face = nextTurn(state).deal.ramschRound ? "ramsch" : state.face;
  return { ...state, draft: blankDraft(face), begun: null };
}

/** The uid of the list's last line at the time when the entry was opened. @param {State} state @returns {string} */
export function begunAfter(state) {
  return state.begun ?? nextTurn(state).after;
}

/**
 * @param {State} state
 * @param {{line: Line, fields: URLSearchParams, deal: Deal}} finished
 * @param {{uid: string, at: number}} stamp
 * @returns {State}
 */
export function entered(state, { line, fields, deal }, stamp) {
  const { no, after, totals, series } = nextTurn(state);
  const { lineup, rules, names } = state.tafel.table;
  const { points, declarers, again, suit, title, notes } = line;
  /** @type {WaitingLine} */
  const waiting = {
    ...stamp,
    ...{ no, after, points, declarers, again, suit, title, notes },
    fields: String(fields),
    begun: begunAfter(state),
    dealer: deal.dealer,
    series: series.number,
    names: Object.fromEntries(declarers.map((seat) => [seat, names[seat]])),
    played: { lineup, rules, dealer: deal.dealer, bock: deal.bock, ramsch_round: deal.ramschRound },
    passed: line.result === "eingepasst",
    startsBock: startsBock(line, addUp(totals, points), rules),
  };
  return cleared({ ...state, outbox: [...state.outbox, waiting], notice: "", undoing: "", takenBack: [] });
}

/** @param {State} state @param {Partial<Answer>} choice @returns {State} */
export function answered(state, choice) {
  if (!state.question) return state;
  const { version, slots, recount } = state.question;
  const answer = { version, slots, recount: recount ?? true, ...state.answer, ...choice };
  return { ...state, answer, question: answer.final ? null : state.question };
}

/** @param {State} state @param {number} index of the waiting line @param {number} slot @returns {State} */
export function slotChosen(state, index, slot) {
  const slots = (state.answer ?? state.question)?.slots.map((each, at) => (at === index ? slot : each));
  return answered(state, { slots, changed: index });
}

/** Gives up the lines that cannot be saved. @param {State} state @returns {State} */
export function discarded(state) {
  /** @type {Outgoing[]} */
  let outbox = state.outbox.filter((line) => !state.stuck.includes(line.uid));
  for (const { uid, no, after } of waitingLines(state).filter((line) => state.stuck.includes(line.uid)))
    outbox = outbox.map((line) => (!line.withdrawn && line.after === uid ? { ...line, no, after } : line));
  return { ...state, outbox, stuck: [], trouble: "" };
}
