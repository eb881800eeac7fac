from decimal import Decimal

import pytest

from tafel.rules.counting import Result, beaten, beaten_by_series
from tafel.rules.house import Rules, Scoring
from tafel.rules.lines import Entry, score
from tafel.rules.money import Stakes, payments, settle
from tafel.rules.ramsch import Ramsch
from tafel.rules.refusal import Refusal, SitsOut
from tafel.rules.seating import round_numbers
from tafel.rules.standings import standings
from tests.rules.talk import numbers, played, table, typed

CLASSIC, TOURNAMENT, PLUS, BIERLACHS = Scoring


@pytest.mark.parametrize(
    ("size", "second_out", "playing", "out"),
    [
        (2, 3, (2, 1), ()),
        (3, 3, (2, 3, 1), ()),
        (4, 3, (2, 3, 4), (1,)),
        (5, 3, (2, 3, 5), (1, 4)),
        (5, 1, (3, 4, 5), (1, 2)),
    ],
)
def test_who_plays_when_seat_1_deals(size, second_out, playing, out):
    deal = table(size, second_out=second_out)
    assert (deal.playing, deal.out) == (playing, out)


def test_a_round_ends_when_the_deal_comes_back():
    assert round_numbers([1, 2, 3, 1, 2, 2, 3, 4, 1]) == [1, 1, 1, 2, 2, 2, 2, 2, 3]


@pytest.mark.parametrize(
    ("scoring", "size", "said", "written"),
    [
        (TOURNAMENT, 3, "Herz mit 2", [0, 80, 0]),
        (TOURNAMENT, 3, "Herz mit 2, verloren", [40, -110, 40]),
        (TOURNAMENT, 3, "Null", [0, 73, 0]),
        (TOURNAMENT, 3, "Null, verloren", [40, -96, 40]),
        (TOURNAMENT, 4, "Karo mit 1, verloren", [30, -86, 30, 30]),
        (TOURNAMENT, 5, "Karo mit 1, verloren", [24, -86, 24, 24, 24]),
        (PLUS, 4, "Herz mit 2", [0, 60, 0, 0]),
        (PLUS, 4, "Herz mit 2, verloren", [0, 0, 30, 30]),
        (BIERLACHS, 4, "Herz mit 2", [0, 0, -30, -30]),
        (BIERLACHS, 4, "Herz mit 2, verloren", [0, -60, 0, 0]),
        (CLASSIC, 2, "Herz mit 2, verloren", [0, -60]),
    ],
)
def test_ways_of_counting(scoring, size, said, written):
    deal = table(size, scoring=scoring)
    line = played(said, deal)
    assert numbers(line) == written
    # The same numbers, typed, tell the same story.
    again = typed(*written, deal=deal)
    assert (again.result, again.declarers) == (line.result, (2,))


def test_bonuses_are_never_doubled_and_may_skip_who_sits_out():
    rules = {"with_kontra": True, "with_bock": True, "no_bonus_when_out": True}
    deal = table(4, bock=2, scoring=TOURNAMENT, **rules)
    assert numbers(played("Herz mit 2, Kontra, verloren", deal)) == [0, -290, 30, 30]


@pytest.mark.parametrize(
    ("scoring", "written"),
    [
        (CLASSIC, [30, 20, 0]),
        (CLASSIC, [-60, 40, 40]),
        (CLASSIC, [-60, -60, 0]),
        (TOURNAMENT, [80, 40, 0]),
        (TOURNAMENT, [-110, -110, 40]),
        (PLUS, [-60, 0, 0]),
        (PLUS, [30, 20, 0]),
        (BIERLACHS, [30, 0, 0]),
        (CLASSIC, [100_000, 0, 0]),
    ],
)
def test_typed_numbers_of_the_wrong_shape(scoring, written):
    with pytest.raises(Refusal):
        typed(*written, deal=table(scoring=scoring))


def test_who_sits_out_cannot_be_declarer():
    with pytest.raises(SitsOut):
        typed(30, 0, 0, 0)
    with pytest.raises(SitsOut):
        played("Null", table(5), declarer=4)


def test_a_zero_is_eingepasst_and_a_typed_number_is_never_doubled():
    assert typed(0, 0, 0).result is Result.PASSED
    assert typed(30, 0, 0, deal=table(bock=2, with_bock=True)).points == {1: 30}


@pytest.mark.parametrize(
    ("scoring", "losers", "ramsch", "bock", "written"),
    [
        (CLASSIC, (2, 3), Ramsch(60, jungfrau=True), 1, [0, -120, -120]),
        (CLASSIC, (1,), Ramsch(70), 1, [-70, 0, 0]),
        (CLASSIC, (1, 2, 3), Ramsch(40), 1, [-40, -40, -40]),
        (CLASSIC, (1,), Ramsch(70, geschoben=2), 2, [-560, 0, 0]),
        (CLASSIC, (1,), Ramsch(durchmarsch=True, geschoben=1), 1, [240, 0, 0]),
        (TOURNAMENT, (1,), Ramsch(70), 1, [-70, 0, 0]),
        (PLUS, (1,), Ramsch(70), 1, [0, 70, 70]),
        (BIERLACHS, (1,), Ramsch(durchmarsch=True), 1, [0, -120, -120]),
    ],
)
def test_ramsch(scoring, losers, ramsch, bock, written):
    deal = table(bock=bock, scoring=scoring, with_ramsch=True, with_bock=True)
    line = score(Entry(losers, ramsch=ramsch), deal)
    assert numbers(line) == written
    assert typed(*written, deal=deal, ramsch=True).result is Result.RAMSCH
    result = standings((1, 2, 3), [line], deal.rules)
    assert [(each.total, each.won, each.lost) for each in result] == [(n, 0, 0) for n in written]


@pytest.mark.parametrize(
    ("losers", "ramsch"),
    [
        ((), Ramsch(70)),
        ((1,), Ramsch(39)),
        ((1, 2), Ramsch(61)),
        ((1,), Ramsch(50, jungfrau=True)),
        ((1, 2), Ramsch(durchmarsch=True)),
        ((1,), Ramsch(70, geschoben=4)),
    ],
)
def test_impossible_ramsch(losers, ramsch):
    with pytest.raises(Refusal):
        score(Entry(losers, ramsch=ramsch), table(with_ramsch=True))


def test_ties_go_by_won_then_lost_games_only_in_a_tournament():
    def ranks(scoring, *lines):
        deal = table(scoring=scoring)
        written = [typed(*line, deal=deal) for line in lines]
        return [each.rank for each in standings((1, 2, 3), written, deal.rules)]

    more_wins = [(160, 0, 0), (0, 80, 0), (0, 80, 0)]
    assert ranks(CLASSIC, *more_wins) == [1, 1, 3]
    assert ranks(TOURNAMENT, *more_wins) == [2, 1, 3]
    assert ranks(TOURNAMENT, (190, 0, 0), (-110, 0, 0), (0, 80, 0)) == [2, 1, 3]
    assert ranks(TOURNAMENT, (80, 0, 0), (0, 80, 0)) == [1, 1, 3]


def test_the_bierlachs_is_lost_by_who_first_reaches_the_limit():
    rules = Rules(scoring=BIERLACHS, bierlachs_limit=301)
    assert beaten([{1: -300}], rules) == []
    assert beaten([{1: -300}, {2: -301}, {1: -500}], rules) == [2]


def test_money_by_points_is_rounded_first_and_sums_to_zero():
    lines = [typed(332, 0, 0), typed(0, 490, 0), typed(0, 0, -280)]
    balance = settle([(lines, Stakes(per_point=Decimal("0.1")))]).balances
    assert balance == {1: 45, 2: 93, 3: -138}
    assert payments(balance) == [(3, 2, 93), (3, 1, 45)]


def test_a_latecomer_settles_only_for_the_games_shared():
    lines = [typed(100, 0, 0), typed(0, 0, 0, 20)]
    balances = settle([(lines, Stakes(per_point=Decimal(1)))]).balances
    assert balances == {
        1: 180,
        2: -120,
        3: -120,
        4: 60,
    }


def test_verlustspielgeld_rises_from_the_fourth_lost_game():
    lines = [typed(-36, 0, 0)] * 5 + [typed(0, -36, 0), typed(0, 0, 18)]
    assert settle([(lines, Stakes(per_loss=50, per_later_loss=100))]).balances == {1: -350, 2: -50}


@pytest.mark.parametrize(
    ("series", "losers"),
    [
        ([[{1: -501}], [{1: -48}]], [[1], []]),
        ([[{1: -501, 2: -400}], [{2: -200}], [{2: -301}]], [[1], [], [2]]),
        ([[{1: -501}, {2: -600}], [{1: -501}]], [[1], [1]]),
        ([[{1: -500}], [], [{1: -1}]], [[], [], [1]]),
    ],
)
def test_only_a_lost_bierlachs_ends_with_its_series(series, losers):
    rules = Rules(scoring=Scoring.BIERLACHS)
    assert beaten_by_series((points, rules) for points in series) == losers


def test_a_series_that_was_counted_otherwise_is_no_part_of_a_bierlachs():
    series = [([{1: -600}], Rules()), ([{1: -48}], Rules(scoring=Scoring.BIERLACHS))]
    assert beaten_by_series(series) == [[], []]
