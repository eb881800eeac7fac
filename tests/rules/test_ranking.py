from fractions import Fraction

from tafel.rules.paper import PaperList
from tafel.rules.plain import from_plain, to_plain
from tafel.rules.ranking import Tally, ranks, sum_of

TIED = {
    "Anna": [Tally(900, 8, 1)],
    "Bernd": [Tally(900, 9, 3)],
    "Cem": [Tally(500, 5, 0), Tally(400, 3, 0)],
    "Dora": [Tally(900, 8, 1)],
    "Emil": [Tally(899, 20, 0)],
}


def test_ties_go_by_more_won_then_fewer_lost_and_then_share_the_place():
    places = [("Bernd", 1), ("Cem", 2), ("Anna", 3), ("Dora", 3), ("Emil", 5)]
    assert list(ranks(TIED).items()) == places


def test_a_place_that_is_not_shared_goes_by_the_order_given():
    assert ranks(TIED, share_places=False) == {
        "Bernd": 1,
        "Cem": 2,
        "Anna": 3,
        "Dora": 4,
        "Emil": 5,
    }


def test_without_tournament_scoring_equal_totals_share_the_place():
    assert list(ranks(TIED, games_break_ties=False).values()) == [1, 1, 1, 1, 5]


def test_games_break_no_tie_in_which_some_are_unknown():
    results = {
        "Anna": [Tally(340, 4, 1)],
        "Bernd": [Tally(300, 3, 0), Tally(40)],
        "Cem": [Tally(100, 1, 0)],
        "Dora": [Tally(100, 2, 0)],
    }
    assert ranks(results) == {"Anna": 1, "Bernd": 1, "Dora": 3, "Cem": 4}


def test_scores_take_the_place_of_the_totals():
    results = {"Anna": [Tally(900)], "Bernd": [Tally(100)]}
    assert ranks(results, {"Anna": Fraction(1, 3), "Bernd": Fraction(1, 2)}) == {
        "Bernd": 1,
        "Anna": 2,
    }


def test_a_sum_has_the_games_that_are_known():
    assert sum_of([Tally(300, 3), Tally(40)]) == Tally(340, 3, None)


def test_a_stored_paper_list_keeps_its_keys():
    stored = {"seats": [{"points": 455, "won": 20, "lost": 0}, {"points": 0}], "is_final": True}
    paper = from_plain(stored, PaperList)
    assert paper.seats == (Tally(455, 20, 0), Tally(0))
    assert to_plain(paper) == stored
