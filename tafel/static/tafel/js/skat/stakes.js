// What a table plays for, from a form and back into one.
import { readCents, readTariff } from "./amounts.js";
import { tidy } from "./typed.js";

/** Like the server, it leaves out an amount of 0. @param {URLSearchParams} fields @returns {Stakes} */
export function readStakes(fields) {
  /** @param {string} name */
  const typed = (name) => tidy(fields.get(name) ?? "");
  /** @type {Stakes} */
  const stakes = {};
  const way = fields.get("stakes");
  if (way === "points") stakes.per_point = String(readTariff(typed("per_point")));
  if (way === "gap") stakes.per_gap = String(readTariff(typed("per_gap")));
  if (way === "losses") {
    stakes.per_loss = readCents(typed("per_loss"));
    stakes.per_later_loss = readCents(typed("per_later_loss") || typed("per_loss"));
  }
  return Object.fromEntries(Object.entries(stakes).filter(([, amount]) => Number(amount)));
}

/** The fields that set these stakes. @param {Stakes} stakes @param {string} [point] the decimal mark @returns {Record<string, string>} */
export function stakeFields({ per_point, per_gap, per_loss = 0, per_later_loss = 0 }, point = ".") {
  if (Number(per_point)) return { stakes: "points", per_point: String(per_point).replace(".", point) };
  if (Number(per_gap)) return { stakes: "gap", per_gap: String(per_gap).replace(".", point) };
  if (!per_loss && !per_later_loss) return { stakes: "none" };
  const [first, later] = [per_loss, per_later_loss].map((cents) =>
    (cents / 100).toFixed(2).replace(".", point),
  );
  return { stakes: "losses", per_loss: first, per_later_loss: later };
}
