"""A phone's waiting lines meet what others have written."""

from datetime import datetime, timedelta
from urllib.parse import urlencode
from uuid import uuid4

import pytest
from bs4 import BeautifulSoup
from django.utils import timezone

from tafel.rules import limits
from tafel.rules.alignment import DROPPED
from tafel.web.setup import RULE_FLAGS
from tests.cast import HERZ, PASSED, Phone
from tests.tournament.cast import Organiser

KREUZ = {"game": "kreuz", "spitzen": 1, "outcome": "won"}
GRAND_HAND = {"game": "grand", "spitzen": 1, "hand": 1, "outcome": "won"}


class Outbox:
    """A second phone, which has seen the Tafel as it stands now and counts on from there."""

    def __init__(self, writer):
        self.phone = Phone(writer.path)
        self.tafel = self.phone.get().context["data"]["tafel"]
        self.after = next((line["uid"] for line in reversed(self.tafel["lines"])), None)
        self.dealer, self.lines = writer.now.deal.dealer, []

    def enter(self, points, bock=1, age=0, **fields):
        lineup, rules = self.tafel["lineup"], self.tafel["rules"]
        dealer = lineup[(lineup.index(self.dealer) + len(self.lines)) % len(lineup)]
        played = {"lineup": lineup, "rules": rules, "dealer": dealer, "bock": bock}
        fields = fields or {f"points_{seat}": number for seat, number in points.items()}
        line = {"uid": str(uuid4()), "fields": urlencode(fields), "points": points, "age": age}
        self.lines.append(line | {"played": played})
        return self

    def post(self, **parcel):
        return self.phone.client.post(f"{self.phone.path}sync", parcel, "application/json")

    def send(self, answer=None):
        response = self.post(after=self.after, lines=self.lines, answer=answer)
        assert response.status_code == 200, response.json()
        return response.json().get("question")

    def answer(self, question, **choices):
        proposed = {"version": question["version"], "slots": question["slots"], "final": True}
        return self.send(proposed | {"recount": question["recount"] is not False} | choices)


@pytest.fixture
def later(monkeypatch):
    def wait(seconds):
        then = timezone.now() + timedelta(seconds=seconds)
        monkeypatch.setattr("django.utils.timezone.now", lambda: then)

    return wait


def test_one_phone_entering_from_paper_is_never_asked(writer):
    outbox = Outbox(writer)
    for _ in range(3):
        assert outbox.enter({1: 18}).send() is None  # and the earlier lines come again, too
    assert writer.games() == [[18, 0, 0]] * 3


@pytest.mark.parametrize(
    ("rules", "game", "seen", "written"),
    [
        ({"scoring": "bierlachs"}, KREUZ, {1: -24, 4: -24}, [0, -24, 0, -24]),
        ({"with_bock": 1, "bock_on_grand_hand": 1}, GRAND_HAND, {3: 144}, [0, 0, 72, 0]),
    ],
)
def test_the_same_game_seconds_later_is_asked_about_whatever_its_points(rules, game, seen, written):
    writer = Phone.start(4, **rules)
    writer.enter({"declarer": 3, **game})
    outbox = Outbox(writer).enter(seen, bock=2 if "with_bock" in rules else 1, declarer=3, **game)
    question = outbox.send()
    assert question["slots"] == [1]
    assert outbox.answer(question) is None
    assert writer.games() == [written]


@pytest.mark.parametrize(
    ("seconds", "points", "is_asked"),
    [(59, {1: 48}, True), (61, {1: 30}, False), (2, {2: 30}, False)],
)
def test_a_minute_is_too_short_for_the_same_declarer(writer, later, seconds, points, is_asked):
    later(0)
    writer.enter({"points_1": 30})
    later(seconds)
    question = Outbox(writer).enter(points).send()
    assert (question and question["slots"]) == ([2] if is_asked else None)


def test_five_games_of_which_the_other_phone_has_two(writer):
    outbox = Outbox(writer)
    for points in [{1: 48}, {2: 24}, {3: 20}, {2: 24}, {1: 23}]:
        outbox.enter(points)
    writer.enter({"points_1": 48}, {"points_2": 24})
    question = outbox.send()
    assert question["result"] == "Dann hat die Liste 5 Spiele: Anna 71, Bernd 48, Cem 20."
    assert len(writer.games()) == 2
    assert outbox.answer(question) is None
    assert writer.players() == [71, 48, 20]
    assert writer.games("dealer") == [1, 2, 3, 1, 2]


def test_a_game_that_the_other_phone_missed_takes_its_place_and_moves_deal_and_bock():
    writer = Phone.start(4, with_bock=1, bock_on_grand_hand=1)
    outbox = Outbox(writer).enter({2: 30}, declarer=2, **HERZ)
    outbox.enter({3: 72}, declarer=3, **GRAND_HAND).enter({4: 48}, 2, declarer=4, **KREUZ)
    writer.enter({"declarer": 2, **HERZ}, {"declarer": 4, **KREUZ})
    question = outbox.send()
    assert question["rows"][2]["becomes"] == "Neu gerechnet: Dörte +48 (Bock)"
    outbox.answer(question)
    assert writer.games() == [[0, 30, 0, 0], [0, 0, 72, 0], [0, 0, 0, 48]]
    assert writer.games("dealer") == [1, 2, 3]


def test_a_game_inserted_further_up_is_no_reason_to_ask(writer):
    first = writer.enter({"points_1": 30})
    outbox = Outbox(writer).enter({2: 48})
    writer.do(f"{first}/insert", uid=uuid4(), points_2=48)
    assert outbox.send() is None
    assert writer.games() == [[0, 48, 0], [30, 0, 0], [0, 48, 0]]


def test_with_no_twin_the_clock_proposes_the_order(writer):
    outbox = Outbox(writer).enter({1: 30}, age=300).enter({3: 22}, age=0)
    writer.enter({"points_2": 48})
    outbox.answer(outbox.send())
    assert writer.games() == [[30, 0, 0], [0, 48, 0], [0, 0, 22]]


@pytest.mark.parametrize("slot", [1, DROPPED])
def test_a_dropped_game_can_be_brought_back(writer, slot):
    outbox = Outbox(writer).enter({1: 30})
    writer.enter({"points_1": 30})
    outbox.answer(outbox.send(), slots=[slot])
    assert outbox.send() is None  # the answer was lost
    assert writer.players() == [30, 0, 0]
    writer.do(f"games/{outbox.lines[0]['uid']}/restore")
    assert writer.players() == [60, 0, 0]


def test_a_changed_match_is_shown_before_it_is_saved(writer):
    outbox = Outbox(writer).enter({1: 30}).enter({2: 20})
    writer.enter({"points_1": 30}, {"points_2": 20})
    again = outbox.answer(outbox.send(), slots=[4, 3], changed=0, final=False)
    assert again["slots"] == [4, 4]
    assert "4 Spiele" in again["result"]
    assert len(writer.games()) == 2


def test_an_answer_to_a_list_that_has_moved_on_saves_nothing(writer):
    outbox = Outbox(writer).enter({1: 30}).enter({2: 20})
    writer.enter({"points_1": 30})
    question = outbox.send()
    writer.enter({"points_2": 20})
    assert outbox.answer(question)["slots"] == [1, 3]
    assert len(writer.games()) == 2


@pytest.mark.parametrize(("recount", "written", "left"), [(True, 60, 1), (False, 30, 0)])
def test_a_bock_that_the_phone_could_not_know_is_asked_about(recount, written, left):
    writer = Phone.start(with_bock=1)
    outbox = Outbox(writer).enter({1: 30}, declarer=1, **HERZ).enter({1: 30}, declarer=1, **HERZ)
    writer.do("bock", rounds=1)
    outbox.answer(outbox.send(), recount=recount)
    assert writer.games() == [[written, 0, 0]] * 2
    assert writer.now.course.schedule.rounds == ((False, left),)  # 0: not begun


@pytest.mark.parametrize(
    ("recount", "written"), [(False, [40, -110, 40, 0]), (True, [30, -110, 30, 30])]
)
def test_a_latecomer_is_asked_about(recount, written):
    writer = Phone.start(scoring="tournament")
    outbox = Outbox(writer).enter({1: 40, 2: -110, 3: 40})
    writer.do("players", join="Dörte")
    question = outbox.send()
    assert question["recount"] is False
    outbox.answer(question, recount=recount)
    assert writer.games() == [written]


def test_a_game_whose_rule_is_off_or_whose_declarer_has_left_stands_as_played():
    writer = Phone.start(4, with_kontra=1)
    outbox = Outbox(writer).enter({4: 60}, declarer=4, kontra=1, **HERZ)
    writer.do("rules")
    writer.do("players", leave=4)
    assert outbox.send() is None
    assert writer.games() == [[0, 0, 0, 60]]


def test_a_dealer_set_by_hand_meanwhile_deals_the_first_waiting_game(writer):
    outbox = Outbox(writer).enter({1: 30}).enter({}, **PASSED)
    writer.do("players", dealer=3)
    assert outbox.send() is None
    assert writer.games("dealer") == [3, 1]


def test_waiting_lines_are_told_why_they_cannot_be_saved(writer):
    outbox = Outbox(writer).enter({1: 30})
    writer.do("rules", scoring="bierlachs")
    refused = outbox.post(lines=outbox.lines)
    assert (refused.status_code, refused.json()["unusable"]) == (422, outbox.lines[0]["uid"])
    writer.do("close")
    assert outbox.post(lines=outbox.lines).status_code == 409
    assert writer.games() == []


def test_a_take_back_strikes_the_line_that_it_names(writer):
    own = writer.enter({"points_1": 30}).removeprefix("games/")
    writer.enter({"points_2": 48})
    for uid in (own, own, str(uuid4())):
        assert Outbox(writer).post(withdrawn={"uid": uid}).status_code == 200
    assert writer.games() == [[0, 48, 0]]


def test_a_take_back_is_reversed_whether_or_not_it_arrived(writer):
    uid = writer.enter({"points_1": 30}).removeprefix("games/")
    outbox = Outbox(writer)
    for back, games in [(True, 1), (False, 0), (True, 1), (True, 1)]:
        assert outbox.post(withdrawn={"uid": uid, "back": back}).status_code == 200
        assert len(writer.games()) == games


def test_a_phone_is_told_which_lines_are_not_its_own(writer):
    outbox = Outbox(writer).enter({1: 30})
    outbox.send()
    writer.enter({"points_2": 48})
    lines = outbox.phone.get("sync").json()["tafel"]["lines"]
    assert [line.get("theirs") for line in lines] == [None, True]


@pytest.mark.parametrize(
    "spoiled",
    [
        {"uid": "7"},
        {"fields": "points_1=x"},
        {"fields": "a=1&" * 300},
        {"played": {"lineup": [], "dealer": 1}},
        {"played": {"lineup": [1, 2, 3], "dealer": 9}},
        {"played": {"lineup": [1, 2, 3], "dealer": 1, "bock": 3}},
        {"played": {"lineup": [1] * 5, "dealer": 1, "rules": {"second_out": 9}}},
    ],
)
def test_a_spoiled_line_is_refused(writer, spoiled):
    outbox = Outbox(writer).enter({1: 30})
    assert outbox.post(lines=[outbox.lines[0] | spoiled]).status_code == 422
    assert writer.games() == []


def test_a_full_batch_under_every_house_rule_fits_into_a_request():
    writer = Phone.start(**dict.fromkeys(RULE_FLAGS, 1), bock_from_value=264)
    outbox = Outbox(writer)
    for _ in range(limits.LINES_AT_ONCE):
        outbox.enter({1: 50}, declarer=1, side="ohne", hand=1, schneider=1, age=1234.567, **HERZ)
    assert outbox.send() is None
    assert writer.players() == [50 * limits.LINES_AT_ONCE, 0, 0]


def test_a_last_line_that_a_restored_backup_lacks_does_not_end_the_comparing(writer, later):
    outbox = Outbox(writer).enter({1: 24}, age=600).enter({2: 20}, age=600)
    writer.enter({"points_1": 24}, {"points_2": 20})
    later(600)
    question = outbox.post(after=str(uuid4()), no=1, lines=outbox.lines).json()["question"]
    assert question["slots"] == [1, 3]


def test_a_take_back_that_overtakes_its_line_still_holds(writer):
    outbox = Outbox(writer).enter({1: 24})
    outbox.post(withdrawn={"uid": outbox.lines[0]["uid"]})
    assert outbox.send() is None
    assert writer.games() == []


def test_a_game_does_not_go_unasked_to_whoever_has_the_seat_by_now():
    writer = Phone.start(4)
    outbox = Outbox(writer).enter({4: 48})
    outbox.lines[0]["names"] = {4: "Dörte"}
    writer.do("players", remove=4)
    writer.do("players", join="Emil")
    question = outbox.send()
    assert (question["strangers"], "für Emil statt Dörte" in question["reason"]) == (True, True)


@pytest.mark.parametrize(("recount", "series", "next_dealer"), [(False, 1, 1), (True, 2, 2)])
def test_a_game_that_waited_while_its_series_was_ended(writer, recount, series, next_dealer):
    writer.enter(PASSED)
    outbox = Outbox(writer).enter({1: 24})
    outbox.lines[0]["series"] = 1
    writer.do("series", number=1)
    question = outbox.send()
    assert ("Serie 1 wurde beendet" in question["reason"], question["recount"]) == (True, False)
    outbox.answer(question, recount=recount)
    writer.enter(PASSED)
    assert (writer.games("series", 1), writer.games("dealer")[-1]) == ([1, series, 2], next_dealer)


def test_a_game_that_waited_until_the_next_series_ran_ends_its_own(writer):
    writer.enter(PASSED)
    outbox = Outbox(writer).enter({1: 24}, age=600)
    outbox.lines[0]["series"] = 1
    writer.do("series", number=1)
    writer.enter({"points_2": 48})
    outbox.answer(outbox.send())
    assert (writer.games()[1], writer.games("series", 1)) == ([24, 0, 0], [1, 1, 2])


def test_two_grands_twenty_minutes_apart_are_two_games_with_their_times(writer):
    grand = {"declarer": 2, "game": "grand", "outcome": "won"}
    outbox = Outbox(writer).enter({2: 48}, age=1200, spitzen=1, **grand)
    writer.enter({"spitzen": 3, **grand})
    question = outbox.send()
    first, second = question["rows"]
    times = [datetime.fromisoformat(side["at"]) for side in (first["waiting"], second["saved"])]
    assert round((times[1] - times[0]) / timedelta(minutes=1)) == 20
    assert not question["strikes"]
    for slot in (1, DROPPED):
        assert outbox.answer(question, slots=[slot], final=False)["strikes"]
    outbox.answer(question)
    assert writer.games() == [[0, 48, 0], [0, 96, 0]]


@pytest.mark.parametrize(("age", "slot"), [(1800, 0), (1190, 1), (600, 2), (0, 2)])
def test_two_outboxes_are_compared_by_when_their_games_were_entered(writer, age, slot):
    first, second = Outbox(writer).enter({1: 30}, age=1200), Outbox(writer).enter({1: 30}, age=age)
    first.send()
    assert second.send()["slots"] == [slot]


def test_a_line_with_no_time_may_be_any_equal_game(writer, later):
    outbox = Outbox(writer).enter({1: 30}, age=None)
    writer.enter({"points_1": 30})
    later(3600)
    question = outbox.send()
    assert (question["slots"], question["rows"][0]["waiting"]["at"]) == ([1], None)


@pytest.mark.parametrize("is_first_game", [True, False])
@pytest.mark.parametrize("seconds", [62, 3600])
@pytest.mark.parametrize(("points", "slots"), [({1: 30}, [1]), ({1: 48}, [2]), ({2: 30}, None)])
def test_an_entry_that_was_open_when_its_declarers_game_came_is_asked_about(
    writer, later, is_first_game, seconds, points, slots
):
    if not is_first_game:
        writer.enter({"points_1": 30})
    begun = {"after": Outbox(writer).after}
    writer.enter({"points_1": 30})
    later(seconds)
    outbox = Outbox(writer).enter(points)
    outbox.lines[0]["begun"] = begun
    question = outbox.send()
    assert (question and question["slots"]) == slots


def test_an_entry_left_open_over_several_games_is_proposed_as_a_new_one(writer, later):
    writer.enter({"points_1": 30}, {"points_2": 48})
    later(900)
    outbox = Outbox(writer).enter({1: 30})
    outbox.lines[0]["begun"] = {"after": None}
    assert outbox.send()["slots"] == [4]


def test_a_plain_form_that_comes_back_for_a_slip_is_still_asked_about(writer):
    def form_of(response):
        page = BeautifulSoup(response.text, "html.parser")
        fields = page.select(".entry > [name=uid], .entry > [name=no], .entry > [name=after]")
        return {field["name"]: field["value"] for field in fields}

    other = Phone(writer.path)
    form = form_of(other.get())
    writer.enter({"declarer": 1, **HERZ})
    slip = other.post("games", **form, declarer=1, outcome="won")
    asked = other.post("games", **form_of(slip), declarer=1, **HERZ)
    assert (slip.status_code, asked.status_code, len(writer.games())) == (422, 409, 1)
    other.do("games", **form_of(asked), declarer=1, **HERZ)
    assert len(writer.games()) == 2


def test_a_tournaments_table_cannot_bring_rules_of_its_own():
    organiser = Organiser.set_up(3)
    organiser.draw()
    table = organiser.tafel()
    outbox = Outbox(table).enter({2: 242}, bock=4, declarer=2, **KREUZ)
    outbox.lines[0]["played"]["rules"] |= {"with_bock": True, "with_kontra": True}
    if question := outbox.send():
        outbox.answer(question, recount=False)
    assert table.games() == [[0, 24 + 50, 0]]

    outbox = Outbox(table).enter({2: 98}, declarer=2, kontra=1, **KREUZ)
    outbox.lines[0]["played"]["rules"] |= {"with_kontra": True}
    assert outbox.post(after=outbox.after, lines=outbox.lines).status_code == 422
