// How an entry is turned down: with the reason that the server would give.
import { book, fill } from "./book.js";

export class Refusal extends Error {
  /** @param {string} reason its name in the book, or its text @param {import("./book.js").Facts} [facts] */
  constructor(reason, facts) {
    super(fill(book.reasons[reason] ?? book.words[reason] ?? reason, facts));
    this.sitsOut = reason.endsWith("sits_out");
  }
}

/** An entry that may only be unfinished. Its reason is not shown until the table tries to enter it. */
export class Unfinished extends Refusal {}

/**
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
