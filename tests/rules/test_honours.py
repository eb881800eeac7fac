from dataclasses import replace

from tafel.rules.honours import Feat, honours
from tafel.rules.house import Scoring
from tests.rules.talk import played, table, typed

ANNA, BERND, CEM = 1, 2, 3
WON, LOST, GRAND = "Karo mit 1", "Karo mit 1, verloren", "Grand mit 4"


def games(declarer, *said, deal=None):
    return [played(each, deal, declarer) for each in said]


def given(lines):
    return {honour.feat: (honour.seats, honour.figure) for honour in honours(lines)}


def test_a_short_evening_has_no_honours():
    assert given([]) == given(games(ANNA, GRAND, WON)) == {}


def test_three_honours_go_to_three_people():
    lines = games(ANNA, GRAND, LOST) + games(BERND, WON, WON, WON) + games(CEM, *[LOST, WON] * 2)
    assert given(lines) == {
        Feat.DEAREST_GAME: ((ANNA,), 120),
        Feat.UNBEATEN: ((BERND,), 3),
        Feat.BOLDEST: ((CEM,), 4),
    }


def test_somebody_without_an_honour_comes_before_a_second_one():
    lines = games(ANNA, GRAND, *[LOST] * 6) + games(BERND, *[WON] * 3)
    lines += games(CEM, *[WON] * 4, LOST)
    assert list(given(lines)) == [Feat.DEAREST_GAME, Feat.UNBEATEN, Feat.LONGEST_RUN]


def test_the_dearest_game_was_won_and_counts_without_the_tournament_bonus():
    deal = table(scoring=Scoring.TOURNAMENT)
    lines = games(ANNA, f"{GRAND}, verloren", WON, WON, deal=deal)
    lines += games(BERND, "Herz mit 2", deal=deal)
    assert given(lines)[Feat.DEAREST_GAME] == ((BERND,), 30)


def test_two_share_an_honour_but_three_do_not():
    two = games(ANNA, GRAND, WON) + games(CEM, GRAND)
    assert honours(two) == [(Feat.DEAREST_GAME, (ANNA, CEM), 120, None)]
    assert given(two + games(BERND, GRAND)) == {}


def test_what_both_of_two_players_did_is_no_honour():
    deal = table(2)
    assert given(games(ANNA, *[WON] * 3, deal=deal) + games(BERND, *[WON] * 3, deal=deal)) == {}


def test_a_game_of_an_unknown_declarer_is_not_credited_to_another():
    unknown = replace(played(GRAND), declarers=())
    assert Feat.DEAREST_GAME not in given([unknown, *games(ANNA, WON, WON)])


def test_a_lost_ramsch_stains_a_clean_sheet():
    lines, deal = games(ANNA, WON, WON, WON), table(with_ramsch=True)
    assert Feat.UNBEATEN in given([*lines, typed(0, -70, 0, deal=deal, ramsch=True)])
    assert Feat.UNBEATEN not in given([*lines, typed(-70, 0, 0, deal=deal, ramsch=True)])


def test_a_run_ends_only_with_a_loss_of_ones_own():
    lines = games(ANNA, WON, WON) + games(BERND, LOST) + games(ANNA, WON, LOST, WON)
    assert given(lines)[Feat.LONGEST_RUN] == ((ANNA,), 3)
