// What really happens at the table. It is counted here from the rules of Skat, with none of the Tafel's code.

const GAMES = 24;
const NAMES = ["Anna", "Bernd", "Cem", "Dörte", "Emil"];
const BASES = { karo: 9, herz: 10, pik: 11, kreuz: 12, grand: 24 };
const BONUS_FOR_A_LOSS = { 3: 40, 4: 30, 5: 24 };
const BOCK = { with_bock: 1, bock_on_grand_hand: 1, bock_from_value: 96 };
const RULES = [{}, { scoring: "tournament" }, { scoring: "bierlachs" }, BOCK, BOCK];

/** Each gives what it changes about the table, or nothing if it cannot happen there. */
const CHANGES = {
  join({ lineup, names }, dice) {
    const seat = [1, 2, 3, 4, 5].find((each) => !lineup.includes(each));
    if (!seat) return null;
    const place = lineup.indexOf(dice.pick(lineup)) + 1;
    return { lineup: lineup.toSpliced(place, 0, seat), names: { [seat]: NAMES[seat - 1], ...names } };
  },
  leave({ lineup }, dice) {
    return lineup.length > 3 && { lineup: lineup.toSpliced(lineup.indexOf(dice.pick(lineup)), 1) };
  },
  order({ lineup }, dice) {
    const place = lineup.indexOf(dice.pick(lineup.slice(1)));
    return { lineup: lineup.toSpliced(place - 1, 2, lineup[place], lineup[place - 1]) };
  },
  rename({ lineup, names }, dice) {
    const seat = dice.pick(lineup);
    return { names: { ...names, [seat]: `${names[seat]} K.` } };
  },
  dealer: () => ({}),
  bock: ({ rules, hasCalledBock }) => rules.with_bock && !hasCalledBock && { hasCalledBock: true },
  series: ({ series }) => series === 1 && { series: 2 },
  stakes: ({ centsAPoint }) => ({ centsAPoint: centsAPoint + 1 }),
  "one more round": () => ({}),
};

/**
 * Each game has the `table` at which it is played, and the `change` that the table makes just before it.
 * @returns {object[]}
 */
export function plannedGames(dice) {
  const lineup = [1, 2, 3, 4, 5].slice(0, dice.pick([3, 4, 4, 5]));
  const names = Object.fromEntries(lineup.map((seat) => [seat, NAMES[seat - 1]]));
  let table = { lineup, names, rules: dice.pick(RULES), series: 1, centsAPoint: 0, hasCalledBock: false };
  let [dealer, roundsWaiting, bockGamesLeft] = [1, 0, 0];
  const games = [];
  for (let no = 1; no <= GAMES; no++) {
    const kind = no > 1 && dice.chance(0.22) && dice.pick(Object.keys(CHANGES));
    const changed = kind && CHANGES[kind](table, dice);
    const change = changed ? kind : "";
    if (change) {
      const before = table.lineup;
      table = { ...table, ...changed };
      if (!table.lineup.includes(dealer)) dealer = leftOf(dealer, before);
      if (change === "dealer") dealer = leftOf(dealer, before);
      if (change === "series") dealer = table.lineup[0];
      if (change === "bock") roundsWaiting += 1;
    }
    const out = { 3: [], 4: [dealer], 5: [dealer, leftOf(dealer, table.lineup, 3)] }[table.lineup.length];
    const playing = table.lineup.filter((seat) => !out.includes(seat));
    const said = randomGame(playing, dice);
    if (said.declarer && !bockGamesLeft && roundsWaiting) {
      roundsWaiting -= 1;
      bockGamesLeft = table.lineup.length;
    }
    const bock = bockGamesLeft || roundsWaiting ? 2 : 1;
    games.push({
      no,
      table,
      change,
      dealer,
      playing,
      bock,
      said,
      points: points(said, bock, playing, table),
    });
    if (said.declarer && bockGamesLeft) bockGamesLeft -= 1;
    if (table.rules.with_bock && startsBock(said)) roundsWaiting += 1;
    dealer = leftOf(dealer, table.lineup);
  }
  return games;
}

function leftOf(seat, lineup, places = 1) {
  return lineup[(lineup.indexOf(seat) + places) % lineup.length];
}

/** As the fields of the form. */
function randomGame(playing, dice) {
  if (dice.chance(0.03)) return { game: "eingepasst" };
  const game = dice.pick([...Object.keys(BASES), "kreuz", "grand", "grand", "null"]);
  const said = { declarer: dice.pick(playing), game, outcome: dice.chance(0.82) ? "won" : "lost" };
  if (dice.chance(0.1)) said.hand = 1;
  if (game === "null") return said;
  if (dice.chance(0.22)) said.schneider = 1;
  return { ...said, spitzen: dice.pick([1, 1, 1, 1, 2, 2, 3, 4]) };
}

function gameValue({ game, spitzen, hand = 0, schneider = 0 }) {
  if (game === "null") return hand ? 35 : 23;
  return BASES[game] * (spitzen + 1 + hand + schneider);
}

function startsBock(said) {
  const isGrandHandWon = said.game === "grand" && said.hand && said.outcome === "won";
  return said.declarer && (isGrandHandWon || gameValue(said) >= BOCK.bock_from_value);
}

function points(said, bock, playing, { lineup, rules }) {
  const { declarer, outcome } = said;
  if (!declarer) return {};
  const value = gameValue(said) * bock;
  const each = (seats, number) =>
    Object.fromEntries(seats.filter((n) => n !== declarer).map((n) => [n, number]));
  if (rules.scoring === "tournament") {
    if (outcome === "won") return { [declarer]: value + 50 };
    return { [declarer]: -2 * value - 50, ...each(lineup, BONUS_FOR_A_LOSS[lineup.length]) };
  }
  if (outcome === "lost") return { [declarer]: -2 * value };
  return rules.scoring === "bierlachs" ? each(playing, -value) : { [declarer]: value };
}
