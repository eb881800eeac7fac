// Who deals next, and when a round is over. `tafel/rules/course.py` and `seating.py` are the originals.

/**
 * The next to the left of the last dealer who is still at the table.
 * @param {Pick<WaitingLine, "dealer" | "again" | "played">} line
 * @param {number[]} lineup
 * @returns {number}
 */
export function dealerAfter({ dealer, again, played }, lineup) {
  if (again && lineup.includes(dealer)) return dealer;
  const start = played.lineup.indexOf(dealer) + 1;
  const clockwise = [...played.lineup.slice(start), ...played.lineup.slice(0, start)];
  return clockwise.find((seat) => lineup.includes(seat)) ?? lineup[0];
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
