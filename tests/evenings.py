"""Made-up evenings from a seed, in the mix of games that real tables play."""

from random import Random

from tafel.rules.house import Rules
from tafel.rules.seating import seat_table

NAMES = ("Anna", "Bernd", "Cem", "Dörte", "Emil")
LONG_NAMES = ("Hans-Joachim", "Marie-Christine", "Friedrich Wilhelm", "Annegret K.", "Konstantinos")


def evening(games, players=4, seed=1):
    """The form fields of each game, with seat 1 dealing first."""
    random, lineup = Random(seed), tuple(range(1, players + 1))
    for index in range(games):
        deal = seat_table(lineup, index % players + 1, Rules())
        if random.random() < 0.03:
            yield {"game": "eingepasst"}
            continue
        kinds = ["karo", "herz", "pik", "kreuz", "grand", "null"]
        (game,) = random.choices(kinds, [12, 14, 17, 20, 30, 7])
        line = {"declarer": random.choice(deal.playing), "game": game}
        line["outcome"] = "won" if random.random() < 0.82 else "lost"
        if game != "null":
            (line["spitzen"],) = random.choices([1, 2, 3, 4], [52, 28, 13, 7])
            if random.random() < 0.22:
                line["schneider"] = 1
        if random.random() < 0.1:
            line["hand"] = 1
        yield line
