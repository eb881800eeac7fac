// What holds at a table until its people or rules change. `tafel/rules/seating.py` is the original.
import { book, say } from "./book.js";
import { Refusal } from "./refusal.js";
import { clockwise, sittingOut } from "./seating.js";

const LETTERS_ACROSS = 40; // about as many fit side by side on a phone
export const MOST_AT_TABLE = 5;

/** A rule's value, which is its default unless the table has set it. @param {Rules} rules @param {string} name */
export function rule(rules, name) {
  return rules[name] ?? book.officialRules[name];
}

/** Like the server, it lists only the rules that depart from the official ones. @param {Rules} rules @param {string} name @param {Rules[string]} value @returns {Rules} */
export function withRule(rules, name, value) {
  const { [name]: _, ...others } = rules;
  return value === book.officialRules[name] ? others : { ...others, [name]: value };
}

/** The table's way of counting. @param {Rules} rules @returns {Way} */
export function wayOf(rules) {
  return book.ways[String(rule(rules, "scoring"))];
}

/** @param {Seating} seating @returns {Table} */
export function tableOf({ names, lineup, rules, shortNames, wideColumns }) {
  const { shares, ...way } = wayOf(rules);
  /** @param {Shares} shares @returns {Shares} */
  const forLoss = ([declarer, opponent, out]) => [declarer, opponent, rules.no_bonus_when_out ? [0, 0] : out];
  const lost = forLoss(shares.lost[lineup.length]);
  const lostHand = rules.hand_lost_single ? forLoss(shares.lostSingle[lineup.length]) : lost;
  return {
    ...way,
    names,
    lineup,
    rules,
    shortNames: shortNames ?? shortened(names, lineup.length),
    wideColumns: wideColumns ?? lineup.length === MOST_AT_TABLE,
    deals: Object.fromEntries(lineup.map((dealer) => [dealer, dealtBy(dealer, lineup, rules)])),
    shares: { won: shares.won, lost, lostHand, ramsch: shares.ramsch, durchmarsch: shares.durchmarsch },
  };
}

/** The seats that sit out when this one deals. @param {number} dealer @param {number[]} lineup @param {Rules} rules @returns {number[]} */
export function outWith(dealer, lineup, rules) {
  return sittingOut(dealer, lineup, Number(rule(rules, "second_out")));
}

/** @param {number} size @param {Rules} rules */
export function checkTableSize(size, rules) {
  if (size < 2) throw new Refusal("too_few");
  if (size > MOST_AT_TABLE) throw new Refusal("too_many");
  if (size === 2 && rules.scoring === "tournament") throw new Refusal("too_few_for_tournament");
}

/** @param {number} size @returns {number} */
export function usualLength(size) {
  return book.gamesAPlayer * size;
}

/** Who sits out when this seat deals, and each seat's role in words. @param {number} dealer @param {number[]} lineup @param {Rules} rules */
function dealtBy(dealer, lineup, rules) {
  const out = outWith(dealer, lineup, rules);
  const playing = clockwise(dealer, lineup).filter((seat) => !out.includes(seat));
  const positions = playing.length === 2 ? ["forehand", "rearhand"] : ["forehand", "middlehand", "rearhand"];
  const roles = Object.fromEntries(
    lineup.map((seat) => [seat, say(positions[playing.indexOf(seat)] ?? "out")]),
  );
  roles[dealer] = out.includes(dealer) ? say("deals") : say("deals_as", { role: roles[dealer] });
  return { out, roles };
}

/**
 * Until the server has measured them, long names are cut to a form that is nobody else's.
 * @param {Table["names"]} names @param {number} size of the table @returns {Table["names"]}
 */
function shortened(names, size) {
  /** @param {string} name */
  function forms(name) {
    const words = name.split(" ");
    return [name, words[0], `${[...name][0]}. ${words.at(-1)}`];
  }
  return Object.fromEntries(
    Object.entries(names).map(([seat, name]) => {
      const taken = Object.values(names).flatMap((other) => (other === name ? [] : forms(other)));
      const fits = (/** @type {string} */ form) => form.length <= LETTERS_ACROSS / size + 2;
      return [seat, forms(name).find((form) => fits(form) && !taken.includes(form)) ?? name];
    }),
  );
}
