// Who deals next, and when a round is over. `tafel/rules/course.py` and `seating.py` are the originals.

/** All seats, from the dealer's left round to the dealer. @param {number} dealer @param {number[]} lineup @returns {number[]} */
export function clockwise(dealer, lineup) {
  const start = lineup.indexOf(dealer) + 1;
  return [...lineup.slice(start), ...lineup.slice(0, start)];
}

/** @param {number} dealer @param {number[]} lineup @param {number} secondOut seats to the dealer's left @returns {number[]} */
export function sittingOut(dealer, lineup, secondOut) {
  if (lineup.length < 4) return [];
  if (lineup.length === 4) return [dealer];
  return [dealer, clockwise(dealer, lineup)[secondOut - 1]].sort((a, b) => a - b);
}

/**
 * The next to the left of the last dealer who is still at the table.
 * @param {Pick<ShownLine, "dealer" | "again" | "lineup">} last
 * @param {number[]} lineup
 * @returns {number}
 */
export function dealerAfter(last, lineup) {
  if (last.again && lineup.includes(last.dealer)) return last.dealer;
  return clockwise(last.dealer, last.lineup).find((seat) => lineup.includes(seat)) ?? lineup[0];
}

/**
 * The round of each game. A new one starts when the deal comes back to someone.
 * @param {number[]} dealers
 * @returns {number[]}
 */
export function roundNumbers(dealers) {
  const dealt = new Set();
  let round = 1;
  return dealers.map((dealer, index) => {
    if (dealt.has(dealer) && dealer !== dealers[index - 1]) {
      round += 1;
      dealt.clear();
    }
    dealt.add(dealer);
    return round;
  });
}
