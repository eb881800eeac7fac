// Bock rounds and the Ramsch rounds after them. `tafel/rules/bock.py` is the original.
import { bockName, book, say } from "./book.js";
import { isGrandHand } from "./line.js";
import { seatsOf } from "./numbers.js";

const LATER_ROUNDS = 3; // more would not fit the banner

/** @param {Line} line @param {Points} totals after it @param {Rules} rules @returns {boolean} */
export function startsBock({ play, points, result }, totals, rules) {
  if (!rules.with_bock) return false;
  const isSchnapszahl = (/** @type {number} */ seat) => /^-?(\d)\1\1+$/.test(String(totals[seat]));
  if (rules.bock_on_schnapszahl && seatsOf(points).some(isSchnapszahl)) return true;
  if (!play) return false;
  return Boolean(
    (rules.bock_on_60 && play.augen === book.augen.all / 2 && play.game in book.bases) ||
      (rules.bock_on_kontra && play.doublings.length && result === "lost") ||
      (rules.bock_on_re && play.doublings.length === 2) ||
      (rules.bock_on_grand_hand && isGrandHand(play) && result === "won") ||
      (rules.bock_from_value && play.plainValue >= Number(rules.bock_from_value)),
  );
}

/** @param {Round[]} rounds @param {Row} line @returns {Round[]} */
export function roundsAfter(rounds, line) {
  const left = allowed(rounds, line.rules);
  const after = line.result === "eingepasst" || line.again ? left : oneGameOn(left, line);
  return starting(after, line.startsBock ? 1 : 0, line.rules);
}

/** The rounds with so many more Bock rounds, each with its Ramsch round where those are played. @param {Round[]} rounds @param {number} count below 0, all are called off @param {Rules} rules @returns {Round[]} */
export function starting(rounds, count, rules) {
  if (count < 0) return [];
  if (!count || rounds.length >= book.mostWaiting) return rounds;
  return starting(allowed([...rounds, [false, 0], [true, 0]], rules), count - 1, rules);
}

/** @param {Round[]} rounds @param {Rules} rules @returns {Pick<Deal, "bock" | "ramschRound">} */
export function nextGame(rounds, rules) {
  const now = running(allowed(rounds, rules), rules);
  const ramschRound = now.some(([ramsch]) => ramsch);
  return { bock: ramschRound ? 1 : 2 ** now.length, ramschRound };
}

/**
 * Such as "Bock ×2: noch 3 Spiele, dann 3× Ramsch, 3× Bock", in the order of play.
 * @param {Round[]} rounds @param {Table} table @returns {string}
 */
export function aheadNote(rounds, table) {
  /** @type {{bock: number, ramschRound: boolean, games: number}[]} */
  const runs = [];
  for (let left = allowed(rounds, table.rules); left.length; left = oneGameOn(left, table)) {
    const game = nextGame(left, table.rules);
    const last = runs.at(-1);
    if (last?.bock === game.bock) last.games += 1;
    else runs.push({ ...game, games: 1 });
  }
  const [first, ...later] = runs;
  if (!first) return "";
  const what = first.ramschRound ? say("ramsch_round") : `Bock ×${first.bock}`;
  const now = say(first.games === 1 ? "last_game" : "games_to_go", { what, n: first.games });
  if (!later.length) return now;
  const told = later.map((run) => `${run.games}× ${run.ramschRound ? "Ramsch" : bockName(run.bock)}`);
  if (told.length > LATER_ROUNDS) told.splice(LATER_ROUNDS, told.length, "…");
  return say("then", { now, later: told.join(", ") });
}

/** @param {Round[]} rounds @param {Rules} rules @returns {Round[]} */
function allowed(rounds, rules) {
  return rounds.filter(([ramsch]) => rules.with_bock && (rules.ramsch_rounds || !ramsch));
}

/** The rounds that the next game belongs to. @param {Round[]} rounds @param {Rules} rules @returns {Round[]} */
function running(rounds, rules) {
  const bock = rounds.filter(([ramsch]) => !ramsch);
  return rules.bock_stacks && bock.length ? bock.slice(0, book.mostStacked) : rounds.slice(0, 1);
}

/** @param {Round[]} rounds @param {Pick<Table, "rules" | "lineup">} table @returns {Round[]} */
function oneGameOn(rounds, table) {
  const now = running(rounds, table.rules);
  return rounds.flatMap((round) => {
    if (!now.includes(round)) return [round];
    const left = (round[1] || table.lineup.length) - 1;
    return left ? [/** @type {Round} */ ([round[0], left])] : [];
  });
}
