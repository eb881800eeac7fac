// Who owes what. All amounts are cents. `tafel/rules/money.py` and `tafel/web/amounts.py` are the originals.
import { book } from "./book.js";
import { addUp, INVISIBLE, seatsOf } from "./numbers.js";
import { Refusal } from "./refusal.js";

const PARTS = 10_000; // a tariff has four decimals, and is counted in whole numbers of this size
const [CENT, EURO] = [1, 100];
const FRACTIONS = { "½": "1/2", "¼": "1/4", "⅒": "1/10" };

/** @param {Stakes} stakes @returns {boolean} */
export function isForMoney(stakes) {
  return Object.values(stakes).some(Number);
}

/**
 * Settles each series by itself, and adds up the amounts.
 * @param {{lines: Row[], stakes: Stakes}[]} series
 * @returns {{amongPlayers: Points, intoKitty: Points}} what each gets from the others, and pays into the kitty
 */
export function settle(series) {
  const byPoints = series.filter(({ stakes }) => Number(stakes.per_point));
  const others = series.filter((each) => !byPoints.includes(each));
  return { amongPlayers: addUp(...byPoints.flatMap(byCompany)), intoKitty: addUp(...others.map(intoKitty)) };
}

/** The largest debtor pays the largest creditor, until all is settled. @param {Points} balances */
export function payments(balances) {
  const open = { ...balances };
  const transfers = [];
  while (Object.values(open).some((cents) => cents > 0)) {
    const payer = seatsOf(open).reduce((least, seat) => (open[seat] < open[least] ? seat : least));
    const payee = seatsOf(open).reduce((most, seat) => (open[seat] > open[most] ? seat : most));
    const cents = Math.min(-open[payer], open[payee]);
    open[payer] += cents;
    open[payee] -= cents;
    transfers.push({ payer, payee, cents });
  }
  return transfers;
}

/** @param {URLSearchParams} fields @returns {Stakes} */
export function readStakes(fields) {
  /** @param {string} name @param {number} unit */
  const read = (name, unit) => readCents(fields.get(name) ?? "", unit);
  const way = fields.get("stakes");
  if (way === "points") return { per_point: String(read("per_point", CENT)) };
  if (way === "gap") return { per_gap: String(read("per_gap", CENT)) };
  if (way !== "losses") return {};
  const later = fields.get("per_later_loss")?.trim() ? "per_later_loss" : "per_loss";
  return { per_loss: read("per_loss", EURO), per_later_loss: read(later, EURO) };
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

/** Each settles only the games for which they were at the table. @param {{lines: Row[], stakes: Stakes}} series @returns {Points[]} */
function byCompany({ lines, stakes }) {
  const companyOf = (/** @type {Row} */ line) => String([...line.lineup].sort());
  return [...new Set(lines.map(companyOf))].map((company) => {
    const together = lines.filter((line) => companyOf(line) === company);
    const totals = addUp(...together.map((line) => line.points));
    const seats = together[0].lineup;
    const own = seats.map((seat) => centsFor(totals[seat] ?? 0, stakes.per_point));
    const sum = own.reduce((a, b) => a + b);
    return Object.fromEntries(seats.map((seat, index) => [seat, seats.length * own[index] - sum]));
  });
}

/** @param {{lines: Row[], stakes: Stakes}} series @returns {Points} */
function intoKitty({ lines, stakes: { per_loss = 0, per_later_loss = 0, per_gap } }) {
  const seats = [...new Set(lines.flatMap((line) => line.lineup))];
  const totals = addUp(...lines.map((line) => line.points));
  const best = Math.max(...seats.map((seat) => totals[seat] ?? 0));
  return Object.fromEntries(
    seats.map((seat) => {
      const lost = lines.filter((line) => line.result === "lost" && line.declarers.includes(seat)).length;
      const cheap = Math.min(lost, book.cheapLosses);
      const gap = centsFor(best - (totals[seat] ?? 0), per_gap);
      return [seat, cheap * per_loss + (lost - cheap) * per_later_loss + gap];
    }),
  );
}

/** Half a cent is rounded away from zero. @param {number} points @param {string} [tariff] @returns {number} */
function centsFor(points, tariff = "0") {
  const parts = Math.abs(points) * Math.round(Number(tariff) * PARTS);
  return Math.sign(points) * Math.round(parts / PARTS);
}

/** Such as "0,50", "1/4" or, in another unit than the field's, "50 Cent". @param {string} typed @param {number} fieldUnit @returns {number} */
function readCents(typed, fieldUnit) {
  const said = typed
    .replace(INVISIBLE, "")
    .replace(/[½¼⅒]/, (sign) => FRACTIONS[/** @type {"½"} */ (sign)])
    .toLowerCase();
  let unit = /cent|ct/.test(said) ? CENT : fieldUnit;
  if (/€|eur/.test(said)) unit = EURO;
  const figure = said.replace(/€|euros?|eur|cents?|ct|[.,][-–]+/g, "").trim();
  const [, parts, of] = figure.match(/^(\d\d?) ?\/ ?([1-9]\d?)$/) ?? [];
  const isAmbiguous = [unit, fieldUnit].includes(EURO) && /^[1-9]\d*[.,]\d{3}$/.test(figure); // 1.000
  const isDecimal = /^(\d+|\d*[.,]\d{1,4})$/.test(figure) && !isAmbiguous;
  const number = isDecimal ? Number(figure.replace(",", ".")) : Number(parts) / Number(of);
  const cents = Math.round(unit * number * PARTS) / PARTS;
  if (cents <= book.mostStakes * fieldUnit && (fieldUnit === CENT || Number.isInteger(cents))) return cents;
  throw new Refusal("no_amount", { text: typed });
}
