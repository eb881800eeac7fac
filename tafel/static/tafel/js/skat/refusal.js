// How an entry is turned down: with the reason that the server would give.
import { book, fill } from "./book.js";

export class Refusal extends Error {
  /** @param {string} reason its name in the book, or its text @param {import("./book.js").Facts} [facts] */
  constructor(reason, facts) {
    super(fill(book.reasons[reason] ?? book.words[reason] ?? reason, facts));
  }
}

/** An entry that may only be unfinished. Its reason is not shown until the table tries to enter it. */
export class Unfinished extends Refusal {}

/** An entry that has somebody play who sits out. The cause may be a wrong dealer. */
export class SitsOut extends Refusal {
  /** @param {number} seat @param {string} name @param {boolean} isDealer */
  constructor(seat, name, isDealer) {
    super(isDealer ? "deals_and_sits_out" : "sits_out", { name });
    this.seat = seat;
  }
}

/**
 * Runs `work`, and returns either its result or the `Refusal` that it threw.
 * @template T
 * @param {() => T} work
 * @returns {[T, null] | [null, Refusal]}
 */
export function attempt(work) {
  try {
    return [work(), null];
  } catch (error) {
    if (error instanceof Refusal) return [null, error];
    throw error;
  }
}
