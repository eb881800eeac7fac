// What a Ramsch is worth, read from the form fields. `tafel/rules/ramsch.py` is the original.
import { book, say } from "./book.js";
import { wholeNumber } from "./numbers.js";
import { Refusal, Unfinished } from "./refusal.js";

/** @param {URLSearchParams} fields @param {number} losers @param {number} players @returns {Counted} */
export function readRamsch(fields, losers, players) {
  if (!losers) throw new Unfinished("ramsch_who");
  const times = Number(fields.get("geschoben"));
  /** @type {Counted["doublings"]} */
  const doublings = times ? [[say("geschoben", { n: times }), 2 ** times]] : [];

  if (fields.has("durchmarsch")) {
    if (losers > 1) throw new Refusal("durchmarsch");
    const value = book.durchmarsch;
    const notes = doublings.map(([word]) => word);
    return { value, doublings, said: `Durchmarsch ${value}`, suit: "", title: "Durchmarsch", notes };
  }

  const withTricks = fields.has("jungfrau") ? players - 1 : players;
  if (losers > withTricks) throw new Refusal("jungfrau");
  const least = Math.floor(book.augen.all / withTricks);
  const most = Math.floor(book.augen.all / losers);
  const value = wholeNumber(fields.get("augen")) ?? 0;
  if (value < least || value > most)
    throw new Unfinished(least === most ? "ramsch_tie" : "ramsch_augen", { least, most });
  if (fields.has("jungfrau")) doublings.unshift(["Jungfrau", 2]);
  const notes = [`${value} Augen`, ...doublings.map(([word]) => word)];
  return { value, doublings, said: `Ramsch, ${value} Augen`, suit: "", title: "Ramsch", notes };
}
