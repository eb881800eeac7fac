// Correcting, inserting, striking and restoring a line, and undoing that.
// `tafel/partie/mending.py` and `steps.py` are the originals.
import { say, signed } from "../skat/book.js";
import {
  AS_IT_STANDS,
  dealDue,
  dealerDue,
  dealOfRow,
  loosened,
  recount,
  START,
  scored,
  through,
} from "../skat/course.js";
import { samePoints, seatsOf } from "../skat/numbers.js";
import { Refusal } from "../skat/refusal.js";
import { outWith } from "../skat/table.js";
import { courseOf, PLAIN_ROW, seriesOf, standingOf, withTerms } from "./progress.js";

/**
 * @typedef {import("../skat/course.js").Movable} Movable
 * @typedef {{no: number, kept: Row, followed: Row, wouldSitOut?: number}} Consequence
 * @typedef {object} Mended the Partie after a mend, either way
 * @property {Partie} keep with the later lines as they are
 * @property {Partie} follow with their dealers and Bock moved along
 * @property {Consequence[]} consequences how the two differ
 */

/** @param {Partie} partie @param {string} uid @param {URLSearchParams} fields @returns {Mended} */
export function corrected(partie, uid, fields) {
  const spot = spotOf(partie, uid);
  if (spot.row.struck) throw new Refusal("is_struck");
  const deal = overruled(dealOfRow(spot.row), spot.row, fields);
  return saved(spot, [fixed(scored(spot.row, fields, deal, spot.before, partie.names))], "corrected");
}

/** @param {Partie} partie @param {string} anchor @param {URLSearchParams} fields @param {string} uid @returns {Mended} */
export function inserted(partie, anchor, fields, uid) {
  if (partie.lines.some((line) => line.uid === uid)) return unchanged(partie);
  const spot = spotOf(partie, anchor);
  const isAfter = fields.get("where") === "after";
  const course = isAfter ? through(spot.before, [spot.row]) : spot.before;
  const blank = { ...spot.row, ...PLAIN_ROW, uid, series: spot.row.series, mark: say("inserted") };
  const deal = overruled(dealDue(course, spot.row), spot.row, fields);
  const line = fixed(scored({ ...blank, version: undefined }, fields, deal, course, partie.names));
  return saved(spot, isAfter ? [fixed(spot.row), line] : [line, spot.movable[0]], "inserted");
}

/** @param {Partie} partie @param {string} anchor @param {"before" | "after"} where @returns {Deal} */
export function dealToInsert(partie, anchor, where) {
  const index = partie.lines.findIndex((line) => line.uid === anchor);
  return dealDue(
    through(START, partie.lines.slice(0, index + Number(where === "after"))),
    partie.lines[index],
  );
}

/** @param {Partie} partie @param {string} uid @param {boolean} struck @returns {Mended} */
export function withStruck(partie, uid, struck) {
  const spot = spotOf(partie, uid);
  const { row, index } = spot;
  if (row.struck === struck) return unchanged(partie);
  /** @param {Row[]} rows */
  const seriesIn = (rows) => rows.flatMap((each) => (each.struck ? [] : each.series));
  const [earlier, later] = [partie.lines.slice(0, index), partie.lines.slice(index + 1)].map(seriesIn);
  const { mend, stage, lines } = partie.lastMend ?? {};
  if (!struck && !later.length && mend === "struck" && stage !== "undone" && lines?.[0].uid === uid)
    return unchanged(turnedOver(partie, "undone")); // which also ends its series again
  // The series may have moved on around a line that comes back.
  const series = struck ? row.series : Math.max(...earlier, Math.min(row.series, ...later));
  const mended = saved(spot, [fixed({ ...row, struck, series })], struck ? "struck" : "restored");
  if (later.length) return mended;

  // The last line's dealer deals again, in the same series.
  const { lineup } = partie;
  const isByHand = struck && lineup.includes(row.dealer) && row.dealer !== dealerDue(spot.before, lineup);
  const handedBack = { ...mended.keep, nextDealer: isByHand ? row.dealer : null };
  return unchanged(struck ? withTerms(handedBack, row.series, { ended: false }) : handedBack);
}

/** Undoes the last mend, or redoes it. @param {Partie} partie @param {"undone" | "redone"} stage @returns {Partie} */
export function turnedOver(partie, stage) {
  const last = partie.lastMend;
  if (!last || (last.stage === "undone") === (stage === "undone")) throw new Refusal("changed_since");
  const before = new Map(last.lines.map((line) => [line.uid, line]));
  const lines = partie.lines.map((line) => {
    const old = before.get(line.uid);
    return old ? { ...old, series: line.series, version: undefined } : line;
  });
  return {
    ...{ ...partie, lines, nextDealer: last.nextDealer },
    series: partie.series.map((terms, index) => ({ ...terms, ended: last.ended.includes(index + 1) })),
    lastMend: wayBack(partie, { ...last, stage, lines: partie.lines.filter((line) => before.has(line.uid)) }),
  };
}

/** The line to be mended, with the course before it and the lines from it on. @param {Partie} partie @param {string} uid */
function spotOf(partie, uid) {
  const index = partie.lines.findIndex((line) => line.uid === uid);
  if (index < 0) throw new Refusal("changed_since");
  const before = through(START, partie.lines.slice(0, index));
  // Whoever dealt first in a series that was begun by hand stays its first dealer.
  const standing = standingOf(partie);
  const firsts = partie.series.map(
    ({ ended }, at) => ended && standing.find((line) => line.series === at + 2),
  );
  const movable = loosened(before, partie.lines.slice(index), partie.names).map(({ row, byHand }) => ({
    row,
    byHand: { ...byHand, dealer: byHand.dealer || firsts.includes(row) },
  }));
  return { partie, index, row: partie.lines[index], before, movable };
}

/** @param {ReturnType<typeof spotOf>} spot @param {Movable[]} instead of its line @param {LastMend["mend"]} mend @returns {Mended} */
function saved({ partie, index, row, before, movable }, instead, mend) {
  const head = partie.lines.slice(0, index);
  const kept = [...instead, ...movable.slice(1)];
  const followed = recount(before, kept, partie.names);
  const firstNo = head.filter((line) => !line.struck).length + 1;
  const consequences = followed
    .map((each, at) => ({ kept: kept[at].row, followed: each.row, wouldSitOut: each.wouldSitOut }))
    .filter((each) => !each.kept.struck)
    .map((each, at) => ({ ...each, no: firstNo + at }))
    .filter((each) => each.wouldSitOut || hasMoved(each.kept, each.followed));

  const stored = new Map(movable.map((each) => [each.row.uid, each.row]));
  const isInTurn =
    partie.nextDealer === dealerDue(courseOf(partie), partie.lineup) && !seriesOf(partie).called;
  const isInsertedAfter = instead.length > 1 && instead[0].row === row && !row.struck;

  /** @param {{row: Row}[]} tail @returns {Partie} */
  function withTail(tail) {
    /** @type {Row[]} */
    const replaced = [];
    const lines = tail.map(({ row: now }) => {
      const old = stored.get(now.uid);
      const isCorrected = mend === "corrected" && old === row;
      if (old && !isCorrected && old.struck === now.struck && !hasMoved(old, now)) return old;
      replaced.push(old ?? { ...now, struck: true });
      const isMarked = old && (isCorrected || !samePoints(old.points, now.points));
      return { ...now, version: undefined, mark: isMarked ? markOf(old, now, partie.names) : now.mark };
    });
    return {
      ...{ ...partie, lines: [...head, ...lines], nextDealer: isInTurn ? null : partie.nextDealer },
      lastMend: wayBack(partie, {
        mend,
        no: firstNo + Number(isInsertedAfter),
        stage: "done",
        lines: replaced,
      }),
    };
  }
  return { keep: withTail(kept), follow: withTail(followed), consequences };
}

/** @param {Partie} partie @param {Pick<LastMend, "mend" | "no" | "stage" | "lines">} mend @returns {LastMend} */
function wayBack({ nextDealer, series }, mend) {
  const ended = series.flatMap((terms, index) => (terms.ended ? index + 1 : []));
  return { ...mend, nextDealer, ended, mine: true };
}

/** @param {Row} one @param {Row} other the same game @returns {boolean} */
export function hasMoved(one, other) {
  const dealt = /** @type {const} */ (["dealer", "bock", "ramschRound", "startsBock"]);
  return dealt.some((name) => one[name] !== other[name]) || !samePoints(one.points, other.points);
}

/** Such as "vorher +30", with a name if the number was somebody else's. @param {Row} before @param {Row} now @param {Table["names"]} names */
function markOf(before, now, names) {
  const seat = [...before.declarers, ...seatsOf(before.points)].find((each) => before.points[each]);
  const number = signed(seat ? before.points[seat] : 0);
  if (seat && (String(before.declarers) !== String(now.declarers) || !now.points[seat]))
    return say("was", { number: `${names[seat]} ${number}` });
  const [old, present] = [before, now].map(({ points }) => String(Object.values(points).sort()));
  return old === present ? say("changed") : say("was", { number });
}

/** The deal with the dealer and the Bock factor that the fields name. @param {Deal} deal @param {Row} table @param {URLSearchParams} fields @returns {Deal} */
function overruled(deal, { lineup, rules }, fields) {
  const dealer = Number(fields.get("dealer")) || deal.dealer;
  const out = dealer === deal.dealer ? deal.out : outWith(dealer, lineup, rules);
  return { ...deal, dealer, out, bock: Number(fields.get("bock")) || deal.bock };
}

/** @param {Row} row @returns {Movable} */
function fixed(row) {
  return { row, byHand: AS_IT_STANDS };
}

/** @param {Partie} partie @returns {Mended} */
function unchanged(partie) {
  return { keep: partie, follow: partie, consequences: [] };
}
