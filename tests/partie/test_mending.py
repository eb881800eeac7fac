"""What a change means for the lines after it."""

from random import Random
from uuid import uuid4

import pytest

from tests.cast import HERZ, PASSED, Phone, reason, words
from tests.evenings import evening

GRAND_HAND = {"declarer": 1, "game": "grand", "spitzen": 1, "hand": 1, "outcome": "won"}
PLAIN = {"declarer": 1, **HERZ}


def lines_of(writer):
    return [f"games/{uid}" for uid in writer.games("uid")]


def asked(writer, route, **fields):
    """The question that the page gets, and a way to answer it."""
    before, response = writer.export(), writer.post(route, later="ask", **fields)
    assert (response.status_code, writer.export()) == (200, before)
    again = dict(response.context["again"], asked_at=writer.partie.version)
    return words(response), lambda later: writer.do(route, **again, later=later)


def next_dealer(writer):
    return writer.now.deal.dealer


def six_games_without_the_fourth():
    writer = Phone.start(4)
    writer.enter(*({f"points_{seat}": 20} for seat in (2, 3, 4, 3, 4)))
    return writer, f"{lines_of(writer)[3]}/insert"


@pytest.mark.parametrize(
    ("later", "dealers", "then"),
    [("follow", [1, 2, 3, 4, 1, 2], 3), ("keep", [1, 2, 3, 4, 4, 1], 2)],
)
def test_a_forgotten_game_moves_the_deal_if_the_table_says_so(later, dealers, then):
    writer, insert = six_games_without_the_fourth()
    before = writer.export()
    question, answer = asked(writer, insert, uid=uuid4(), where="before", points_1=18)
    assert "5 Cem +20 Dörte gibt Anna gibt 6 Dörte +20 Anna gibt Bernd gibt" in question
    assert "7 das nächste Spiel Bernd gibt Cem gibt" in question
    answer(later)
    assert (writer.games("dealer"), next_dealer(writer)) == (dealers, then)
    assert "Spiel 4 ist eingefügt: Anna +18." in writer.text()
    writer.do("undo", version=writer.partie.version)
    assert (writer.export()["games"], next_dealer(writer)) == (before["games"], 2)


def test_without_the_new_field_the_later_lines_stay():
    writer, insert = six_games_without_the_fourth()
    writer.do(insert, uid=uuid4(), points_1=18)
    assert writer.games("dealer") == [1, 2, 3, 4, 4, 1]


def test_striking_a_doubled_game_hands_the_deal_back():
    writer = Phone.start(4)
    writer.enter({"points_3": 20}, {"points_3": 20}, {"points_4": 22}, {"points_1": 24})
    asked(writer, f"{lines_of(writer)[1]}/delete")[1]("follow")
    assert (writer.games("dealer"), next_dealer(writer)) == ([1, 2, 3], 4)


def test_it_says_in_which_game_a_declarer_would_sit_out():
    writer = Phone.start(4)
    first = writer.enter({"points_3": 20})
    writer.enter({"points_1": 22}, {"points_4": 24}, {"points_2": 18})
    question, answer = asked(writer, first, points_3=20, dealer=2)
    assert "In Spiel 3 (Dörte +24) kann der Geber nicht weiterrücken: Dörte würde" in question
    answer("follow")
    assert writer.games("dealer") == [2, 3, 3, 4]


def test_a_dealer_set_by_hand_stays(writer):
    first = writer.enter(PASSED)
    writer.enter(PASSED, PASSED | {"dealer": 1}, PASSED)
    asked(writer, first, **PASSED, dealer=2)[1]("follow")
    assert writer.games("dealer") == [2, 3, 1, 2]


def test_a_change_that_bears_on_no_later_line_meets_no_question(writer):
    first = writer.enter({"points_1": 30})
    writer.enter(PASSED)
    writer.do(first, points_1=-60, later="ask")
    writer.do("undo")
    assert (writer.games(), writer.games("earlier")) == ([[30, 0, 0], [0, 0, 0]], [None, None])
    assert writer.post("undo").status_code == 409


def test_an_answer_to_a_list_that_has_changed_is_asked_again():
    writer, insert = six_games_without_the_fourth()
    seen = writer.partie.version
    writer.enter(PASSED)
    sent = {"uid": uuid4(), "points_1": 18, "later": "follow", "asked_at": seen}
    assert writer.post(insert, **sent).status_code == 200
    assert len(writer.games()) == 6


def test_taking_the_hand_off_takes_the_bock_round_with_it():
    writer = Phone.start(with_bock=1, bock_on_grand_hand=1)
    trigger = writer.enter(GRAND_HAND)
    writer.enter(PLAIN, PLAIN)
    assert "Hand, bringt Bock" in writer.text()
    question, answer = asked(writer, trigger, **GRAND_HAND | {"hand": 0})
    assert "2 Bock Anna +60 kein Bock Anna +30" in question
    answer("follow")
    assert [points[0] for points in writer.games()] == [48, 30, 30]
    writer.do("undo")
    assert [points[0] for points in writer.games()] == [72, 60, 60]


def test_a_forgotten_kontra_doubles_the_round_that_it_started():
    writer = Phone.start(with_kontra=1, with_bock=1, bock_on_kontra=1)
    first = writer.enter(PLAIN | {"outcome": "lost"})
    writer.enter(PLAIN, PASSED, PLAIN, PLAIN, PLAIN)
    asked(writer, first, **PLAIN | {"outcome": "lost", "kontra": 1})[1]("follow")
    assert [points[0] for points in writer.games()] == [-120, 60, 0, 60, 60, 30]


def test_a_rule_that_came_later_is_offered_for_a_correction(writer):
    first = writer.enter(PLAIN)
    writer.do("rules", with_kontra=1)
    assert "Seit diesem Spiel eingeschaltet: Kontra und Re." in writer.text(first)
    assert b'name="kontra"' in writer.get(first, present_rules=1).content
    assert "ausgeschaltet" in reason(writer.post(first, **PLAIN, kontra=1))
    writer.do(first, **PLAIN, kontra=1, present_rules=1)
    assert writer.games() == [[60, 0, 0]]


def test_a_leavers_forgotten_last_game_goes_after_the_last_one_at_four():
    writer = Phone.start(4)
    last_at_four = writer.enter({"points_2": 20})
    writer.do("players", leave=4)
    writer.enter({"points_1": 18})
    sent = {"uid": uuid4(), "where": "after", "points_4": 48}
    asked(writer, f"{last_at_four}/insert", **sent)[1]("follow")
    assert writer.games() == [[0, 20, 0, 0], [0, 0, 0, 48], [18, 0, 0, 0]]
    assert writer.games("dealer") == [1, 2, 3]


@pytest.mark.parametrize(
    ("sent", "written"),
    [
        ({"bonuses": "ask"}, [30, -110, 30, 30]),
        ({"bonuses": "ask", "points_3": 30}, [30, -110, 30, 30]),
        ({"bonuses": "all", "points_3": 40}, [30, -110, 40, 30]),
        ({"bonuses": "usual", "points_3": 40, "points_4": 0}, [30, -110, 30, 30]),
        ({"points_1": 40, "points_3": 40, "points_4": 40}, [40, -110, 40, 40]),
        ({"bonuses": "all", "points_3": 0}, [30, -110, 30, 30]),
        ({"bonuses": "none", "points_1": 30}, [30, -110, 0, 0]),
        ({}, [0, -110, 0, 0]),
    ],
)
def test_the_bonuses_of_a_typed_loss(sent, written):
    writer = Phone.start(4, scoring="tournament")
    writer.enter({"points_2": -110, **sent})
    assert writer.games() == [written]
    assert ("ohne Gutschrift" in writer.text()) == (0 in written)


@pytest.mark.parametrize("typed", [0, 40, 98])
def test_a_bonus_other_than_the_tables_is_asked_about(typed):
    writer = Phone.start(4, scoring="tournament")
    response = writer.send(points_2=-110, points_3=typed, bonuses="ask")
    assert f"Cem bekäme {typed} gutgeschrieben statt der üblichen 30" in reason(response)
    assert (response.context["asks"], writer.games()) == ("bonuses", [])


@pytest.mark.parametrize("numbers", [[20, 0, 0], [10, 10, 0], [-70, 20, 0], [-70, 10, 10]])
def test_a_typed_ramsch_may_hold_plus_numbers(numbers):
    writer = Phone.start(with_ramsch=1)
    writer.enter({f"points_{seat}": n for seat, n in enumerate(numbers, 1)} | {"ramsch": 1})
    assert (writer.games(), writer.players("won")) == ([numbers], [0, 0, 0])
    places = writer.get("standings").context["places"]
    assert sum(each.durchmarsch for each in places) == 0


RULES = [
    {},
    {"scoring": "tournament", "no_bonus_when_out": 1},
    {"scoring": "bierlachs"},
    {"with_bock": 1, "with_kontra": 1, "bock_on_kontra": 1, "bock_on_grand_hand": 1},
    {"with_bock": 1, "bock_from_value": 72, "bock_on_schnapszahl": 1, "bock_stacks": 1},
]


def the_list(writer):
    fields = ("dealer", "out", "points", "bock", "starts_bock", "play")
    now = writer.now
    return [writer.games(field) for field in fields], now.deal.dealer, now.course.schedule.rounds


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_an_evening_with_slips_mended_is_the_evening_without_them(seed):
    """A slip is noticed some games later, or when the Tafel refuses a real game because of it."""
    random = Random(seed)
    players, rules = random.choice([3, 4, 5]), random.choice(RULES)
    games = list(evening(16, players, seed))
    careful, sloppy = Phone.start(players, **rules), Phone.start(players, **rules)
    careful.enter(*games)

    def follow(route, **fields):
        return lambda: sloppy.do(route, **fields, later="follow")

    mend, last = None, None
    for index, game in enumerate(games):
        slip = random.choice(["forget", "double", "wrong game", "wrong dealer"])
        if last and not mend and random.random() < 0.4:
            uid, dealer = uuid4(), index % players + 1
            if slip == "forget":
                mend = follow(f"{last}/insert", **game, uid=uid, where="after")
                continue
            wrong = {
                "double": games[index - 1],
                "wrong game": GRAND_HAND | {"declarer": game.get("declarer", 1)},
                "wrong dealer": game | {"dealer": random.randint(1, players)},
            }[slip]
            if sloppy.send(**wrong, uid=uid).status_code == 302:
                if slip != "double":
                    last, mend = f"games/{uid}", follow(f"games/{uid}", **game, dealer=dealer)
                    continue
                mend = follow(f"games/{uid}/delete")
        uid = uuid4()
        if sloppy.send(**game, uid=uid).status_code != 302:
            mend, _ = None, mend()
            sloppy.enter(game | {"uid": uid})
        last = f"games/{uid}"
        if mend and random.random() < 0.3:
            mend, _ = None, mend()
    if mend:
        mend()
    assert the_list(sloppy) == the_list(careful)
