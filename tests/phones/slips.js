// Mistakes that people make while they keep the list.
import { standingOf } from "../../tafel/static/tafel/js/partie/progress.js";

/** The game with another outcome, another declarer or other Spitzen. */
export function misheard({ said, playing }, dice) {
  return {
    ...said,
    ...dice.pick([
      { outcome: said.outcome === "won" ? "lost" : "won" },
      { declarer: playing.find((seat) => seat !== said.declarer) },
      said.spitzen ? { spitzen: (said.spitzen % 4) + 1 } : { game: "herz", spitzen: 1 },
    ]),
  };
}

/** Each gives the taps that follow the entry of a game: a mistake, and its way back. */
export const FUMBLES = [
  function arrowAndBack(scorer, _, { dice }) {
    const taps = Array.from({ length: Math.min(dice.pick([1, 1, 2]), standingOf(scorer.partie).length + 1) });
    return [...taps.map(() => () => scorer.takeBack()), ...taps.map(() => () => scorer.bringBack())];
  },

  function arrowAndAnew(scorer, game) {
    return [() => scorer.takeBack(), () => scorer.enter(game, game.said, true)];
  },

  function strikeTheWrongGame(scorer, _, evening) {
    const { dice } = evening;
    const [game, line] = earlierGame(scorer, evening);
    if (!line) return [];
    const undo = () => scorer.turnMend();
    return [
      () => scorer.mend("strike", line, dice.pick(["keep", "follow"])),
      ...dice.pick([[], [undo], [undo, undo, undo]]),
      () => scorer.putRight(game),
    ];
  },

  function correctTheWrongGame(scorer, _, evening) {
    const [game, line] = earlierGame(scorer, evening);
    if (!game?.said.declarer) return [];
    return [
      () => scorer.correct(line, misheard(game, evening.dice)),
      () => scorer.turnMend(),
      () => scorer.putRight(game),
    ];
  },

  function nextSeriesTooEarly(scorer) {
    return [() => scorer.nextSeries(), () => scorer.take("resume", { resume: 1 })];
  },

  function seatAGuestWhoOnlyWatches(scorer, { table }) {
    if (table.lineup.length > 3) return [];
    const seat = () => Object.keys(scorer.partie.names).find((n) => scorer.partie.names[n] === "Gast");
    return [
      () => scorer.take("join", { join: "Gast" }),
      () => scorer.take("leave", { leave: seat() }),
      () => scorer.take("remove", { remove: seat() }),
    ];
  },
];

function earlierGame(scorer, { dice, gameOf }) {
  const line = dice.pick(standingOf(scorer.partie).slice(-6));
  return [gameOf.get(line?.uid), line];
}
