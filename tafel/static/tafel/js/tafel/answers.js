// What the table answers when its waiting steps cannot be saved as they are.
import { isLine } from "../phone/parcels.js";
import { say } from "../skat/book.js";

const DROPPED = -1; // see `tafel/rules/alignment.py` for the slots

/** @param {State} state @param {Partial<Answer>} choice @returns {State} */
export function answered(state, choice) {
  if (!state.question) return state;
  const { version, slots, recount } = state.question;
  const answer = { version, slots, recount: recount ?? true, ...state.answer, ...choice };
  if (!answer.final) return { ...state, answer };

  const struck = struckBy(answer, state.question);
  const outbox = state.outbox.map((each) =>
    isLine(each) ? { ...each, struckFor: struck.get(each.uid) } : each,
  );
  const takenBack = state.takenBack.filter(({ uid }) => !struck.has(uid));
  return { ...state, answer, question: null, outbox, takenBack };
}

/** @param {Answer} answer @param {Question} question @returns {Map<string, string>} the `struckFor` of each line that it strikes */
function struckBy({ slots }, { saved, waiting }) {
  const struck = new Map();
  for (const [index, slot] of slots.entries()) {
    if (slot === DROPPED) struck.set(waiting[index], "");
    else if (slot % 2) struck.set(waiting[index], saved[(slot - 1) / 2]);
  }
  return struck;
}

/** @param {State} state @param {number} index of the waiting line @param {number} slot @returns {State} */
export function slotChosen(state, index, slot) {
  const slots = (state.answer ?? state.question)?.slots.map((each, at) => (at === index ? slot : each));
  return answered(state, { slots, changed: index });
}

/** Gives up what cannot be saved. The next waiting line takes a dropped one's place. @param {State} state @returns {State} */
export function discarded(state) {
  let outbox = state.outbox.filter((each) => !state.stuck.includes(each.uid));
  for (const { uid, no, after } of state.outbox
    .filter(isLine)
    .filter((line) => state.stuck.includes(line.uid)))
    outbox = outbox.map((each) => (isLine(each) && each.after === uid ? { ...each, no, after } : each));
  return unstuck(state, outbox);
}

/** The step that clashes with another phone is to count all the same. It moves no later game. @param {State} state @returns {State} */
export function insisted(state) {
  const outbox = state.outbox.map((each) =>
    each.step && state.stuck.includes(each.uid)
      ? { ...each, seen: undefined, fields: each.fields.replace(/\blater=\w+/, "later=keep") }
      : each,
  );
  return unstuck(state, outbox);
}

/** Another phone has scored the Partie, and it is opened again for what waits here. @param {State} state @param {{uid: string, at: number}} stamp @returns {State} */
export function reopenedFirst(state, stamp) {
  return unstuck(state, [
    { ...stamp, step: "reopen", fields: "", label: say("step_reopen") },
    ...state.outbox,
  ]);
}

/** @param {State} state @param {Outgoing[]} outbox @returns {State} */
function unstuck(state, outbox) {
  return { ...state, outbox, stuck: [], overrulable: false, trouble: "" };
}
