// Spitzen, read off the declarer's cards. `tafel/rules/spitzen.py` is the original.

/**
 * The unbroken run of top trumps held or lacked.
 * @param {string[]} trumps from the highest down
 * @param {string[]} cards
 * @returns {{side: "mit" | "ohne", count: number}}
 */
export function spitzenOf(trumps, cards) {
  const holdsTop = cards.includes(trumps[0]);
  const end = trumps.findIndex((trump) => cards.includes(trump) !== holdsTop);
  return { side: holdsTop ? "mit" : "ohne", count: end < 0 ? trumps.length : end };
}
