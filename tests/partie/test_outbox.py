"""Steps from a phone's outbox: each acts as its plain form does, once, and never past a clash."""

from dataclasses import replace
from datetime import timedelta
from functools import partial
from uuid import UUID, uuid4

import pytest
from django.utils import timezone

from tafel.models import Partie
from tafel.rules import limits
from tests.cast import HERZ, Phone
from tests.group.cast import Keeper
from tests.tournament.cast import Organiser

FIRST = f"games/{UUID(int=1)}"
STAKES = {"stakes": "points", "per_point": "1"}
# Each step's fields, and the route of its plain form.
STEPS = {
    "correct": ({"points_2": 48}, FIRST),
    "insert": ({"points_3": 18, "where": "after"}, f"{FIRST}/insert"),
    "strike": ({}, f"{FIRST}/delete"),
    "restore": ({}, f"{FIRST}/restore"),
    "revert": ({}, f"{FIRST}/revert"),
    "undo": ({}, "undo"),
    "redo": ({}, "redo"),
    "bock": ({"rounds": 1}, "bock"),
    "dealer": ({"dealer": 1}, "players"),
    "join": ({"join": "Emil", "after": 1}, "players"),
    "rename": ({"name_1": "Anne"}, "players"),
    "leave": ({"leave": 4}, "players"),
    "remove": ({"remove": 5}, "players"),
    "order": ({"order": "1,3,2,4"}, "players"),
    "series": ({"number": 1}, "series"),
    "resume": ({"resume": 1}, "players"),
    "stakes": (STAKES, "stakes"),
    "close": ({}, "close"),
    "reopen": ({}, "reopen"),
}
# The steps that give a step something to do.
AFTER = {
    "restore": ["strike"],
    "revert": ["correct"],
    "undo": ["correct"],
    "redo": ["correct", "undo"],
    "remove": ["join"],
    "resume": ["series"],
    "reopen": ["close"],
}


def take(phone, name, **more):
    return phone.step(name, STEPS[name][0], FIRST, **more)


def table_ready_for(name=""):
    writer = Phone.start(4, with_bock=1)
    writer.enter({"points_2": 30, "uid": UUID(int=1)}, {"points_3": 24, "uid": UUID(int=2)})
    for earlier in AFTER.get(name, []):
        assert take(writer, earlier).status_code == 200
    return writer


def other_phone(writer):
    other = Phone(writer.path)
    other.get()  # gives the phone its secret
    return other


def state(phone):
    partie, now = phone.partie, phone.now
    lines = [(game.line, game.struck, game.series) for game in partie.games.all()]
    return lines, partie.names, partie.closed, partie.stakes, now.deal, now.series


def seen_for(phone, name, follows=False):
    """What `js/tafel/steps.js` sends along with that step."""
    seen, now, game = {}, phone.now, phone.partie.games.first()
    if name in ("correct", "insert", "dealer", "leave", "remove", "order", "rename"):
        seen["names"] = phone.partie.names
    if name == "stakes":
        seen["stakes"] = "stakes=none"
    if follows or name not in ("correct", "undo", "redo", "rename", "remove", "stakes", "reopen"):
        seen["list"] = {"no": now.no, "totals": dict(now.course.totals)}
    if name in ("correct", "strike", "restore", "undo", "redo"):
        seen["line"] = {"points": game.points, "dealer": game.dealer, "struck": game.struck}
    return seen


def assert_refused(phone, name, *, overrulable, fields=None, **more):
    """Returns the reason."""
    before, uid = (state(phone), phone.partie.version, phone.partie.applied), uuid4()
    response = phone.step(name, fields or STEPS[name][0], FIRST, uid=uid, **more)
    answer = response.json()
    assert response.status_code == 422
    assert (answer["unusable"], answer["overrulable"]) == (str(uid), overrulable)
    assert (state(phone), phone.partie.version, phone.partie.applied) == before
    return answer["reason"]


@pytest.mark.parametrize("name", STEPS)
def test_a_step_does_what_its_form_does_and_the_answer_shows_it(name):
    by_step, by_form, (fields, route) = table_ready_for(name), table_ready_for(name), STEPS[name]
    before = state(by_step)
    answer = take(by_step, name, seen=seen_for(by_step, name)).json()
    by_form.do(route, uid=uuid4(), **fields)
    assert before != state(by_step) == state(by_form)
    assert answer == by_step.get("sync").json()


@pytest.mark.parametrize("name", STEPS)
def test_a_step_acts_once_even_if_the_list_has_moved_on(name):
    writer, uid = table_ready_for(name), uuid4()
    seen = seen_for(writer, name)
    take(writer, name, uid=uid, seen=seen)
    writer.do("reopen" if writer.partie.closed else "close")
    before = state(writer), writer.partie.version
    answer = take(writer, name, uid=uid, seen=seen)
    assert (answer.status_code, answer.json()["tafel"]["applied"][-1]) == (200, str(uid))
    assert (state(writer), writer.partie.version) == before


# Only the phone that has mended is offered the undo, and no script sends "revert".
@pytest.mark.parametrize("name", [name for name in STEPS if name not in ("undo", "redo", "revert")])
def test_the_same_step_from_two_phones_asks_nothing_and_counts_once(name):
    writer = table_ready_for(name)
    other, seen = other_phone(writer), seen_for(writer, name)
    take(writer, name, seen=seen)
    once = state(writer)
    assert (take(other, name, seen=seen).status_code, state(writer)) == (200, once)


@pytest.mark.parametrize("name", ["correct", "insert", "strike"])
def test_the_same_mend_from_two_phones_moves_the_later_games_once(name):
    writer, fields = table_ready_for(), STEPS[name][0] | {"later": "follow"}
    other, seen = other_phone(writer), seen_for(writer, name, follows=True)
    writer.step(name, fields, FIRST, seen=seen)
    once = state(writer)
    assert (other.step(name, fields, FIRST, seen=seen).status_code, state(writer)) == (200, once)


def test_one_phone_may_insert_the_same_game_twice():
    writer = other_phone(table_ready_for())
    take(writer, "insert")
    take(writer, "insert")
    assert writer.players() == [0, 30, 24 + 18 + 18, 0]


@pytest.mark.parametrize(
    ("name", "route", "theirs", "cause"),
    [
        ("correct", FIRST, {"points_2": 60}, "Bernd +60"),
        ("strike", FIRST, {"points_2": 60}, "Bernd +60"),
        *(
            (name, "players", {"name_1": "Xaver"}, "sitzen inzwischen andere")
            for name in ("correct", "insert", "dealer", "leave", "order", "rename")
        ),
        *(
            (name, "games", {"uid": UUID(int=3), "no": 3, "points_1": 18}, "Liste")
            for name in ("dealer", "join", "leave", "order", "bock", "series", "close")
        ),
        ("stakes", "stakes", STAKES | {"per_point": "2"}, "2 Cent"),
        # The same fault, mended by another line.
        ("insert", "games", {"uid": UUID(int=3), "no": 3, "points_2": 18}, "Liste"),
        ("strike", f"games/{UUID(int=2)}/delete", {}, "Liste"),
        ("restore", "games", {"uid": UUID(int=3), "no": 2, "points_2": 30}, "Liste"),
        ("close", FIRST, {"points_2": 60}, "Liste"),
    ],
)
def test_a_clash_changes_nothing_until_the_table_insists(name, route, theirs, cause):
    writer = table_ready_for(name)
    seen = seen_for(writer, name)
    other_phone(writer).do(route, **theirs)
    assert cause in assert_refused(writer, name, overrulable=True, seen=seen)
    before = state(writer)
    assert take(writer, name).status_code == 200
    assert state(writer) != before


@pytest.mark.parametrize("later", ["ask", "follow"])
def test_a_mend_does_not_move_games_that_its_phone_has_not_seen(writer, later):
    writer.enter({"points_2": 30, "uid": UUID(int=1)})
    seen = seen_for(writer, "strike", follows=later == "follow")
    other_phone(writer).enter({"points_3": 24})
    assert_refused(writer, "strike", overrulable=True, fields={"later": later}, seen=seen)
    writer.step("strike", {"later": "keep"}, FIRST)
    assert writer.games("dealer") == [2]


def test_bock_is_not_called_again_if_another_phones_call_has_gone_to_the_last_game():
    writer = table_ready_for("bock")
    take(other_phone(writer), "bock")
    writer.enter({"points_1": 18})
    assert_refused(writer, "bock", overrulable=True, seen=seen_for(writer, "bock") | {"called": 0})
    assert take(writer, "bock", seen=seen_for(writer, "bock") | {"called": 1}).status_code == 200


def test_an_undo_does_not_take_back_another_phones_later_correction():
    writer = table_ready_for("undo")
    seen = seen_for(writer, "undo")
    other_phone(writer).do(FIRST, points_2=60)
    assert_refused(writer, "undo", overrulable=False, seen=seen)


def test_an_undo_after_a_mend_that_changed_no_line_is_refused():
    writer = table_ready_for("undo")
    Partie.objects.update(last_mend=replace(writer.partie.last_mend, lines=[]))
    assert_refused(writer, "undo", overrulable=False)


@pytest.mark.parametrize("name", ["correct", "insert", "strike", "bock", "dealer", "join", "leave"])
def test_a_scored_partie_takes_no_step(name):
    assert "gewertet" in assert_refused(table_ready_for("reopen"), name, overrulable=False)


def test_a_step_beyond_the_rate_limit_is_left_for_later(monkeypatch):
    writer, uid = table_ready_for(), uuid4()
    with monkeypatch.context() as patch:
        patch.setattr(limits, "WRITES_A_MINUTE", 0)
        patch.setattr("django.utils.timezone.now", partial(getattr, writer.partie, "touched"))
        response = take(writer, "close", uid=uid)
    assert (response.status_code, "unusable" in response.json()) == (429, False)
    take(writer, "close", uid=uid)
    assert writer.partie.closed


def test_a_watcher_takes_no_step():
    writer = table_ready_for()
    assert (take(writer.watcher(), "close").status_code, writer.partie.closed) == (403, False)


@pytest.fixture
def organiser():
    organiser = Organiser.set_up(4)
    organiser.draw()
    organiser.tafel().enter({"declarer": 2, "uid": UUID(int=1), **HERZ})
    return organiser


@pytest.mark.parametrize(
    "name", ["join", "rename", "leave", "remove", "order", "resume", "series", "stakes", "reopen"]
)
def test_a_tournaments_table_may_not_do_by_a_step_what_it_may_not_by_a_form(organiser, name):
    tafel, (fields, route) = organiser.tafel(), STEPS[name]
    if name == "reopen":
        tafel.do("close")
    assert tafel.post(route, **fields).status_code == 403
    assert "Turnier" in assert_refused(tafel, name, overrulable=False)


def test_a_tournaments_table_sets_its_dealer_and_nothing_along_with_it(organiser):
    tafel = organiser.tafel()
    assert_refused(tafel, "dealer", overrulable=False, fields={"dealer": "", "leave": 4})
    tafel.step("dealer", {"dealer": 4, "leave": 3})
    assert (tafel.now.deal.dealer, tafel.partie.lineup) == (4, [1, 2, 3, 4])


def test_a_table_hands_in_its_list_by_a_step(organiser):
    take(organiser.tafel(), "close")
    assert sorted(organiser.ranking("total").values()) == [(0,), (0,), (0,), (30 + 50,)]
    assert "abgegeben" in assert_refused(organiser.tafel(), "strike", overrulable=False)


@pytest.mark.parametrize("name", ["reopen", "series", "stakes"])
def test_only_the_keeper_amends_an_old_evening_of_a_group(name):
    keeper = Keeper.found()
    tafel, (fields, route) = keeper.play({"points_1": 30}), STEPS[name]
    tafel.partie.games.update(arrived=timezone.now() - timedelta(days=7))
    assert tafel.post(route, **fields).status_code == 403
    assert "Skatrunde" in assert_refused(tafel, name, overrulable=False)
    assert take(Phone(tafel.path, keeper.client), name).status_code == 200


def test_steps_reach_the_journal_and_the_season_as_their_forms_do():
    by_step, by_form = keepers = Keeper.found(), Keeper.found()
    stepping, posting = (each.play({"points_2": 30, "uid": UUID(int=1)}) for each in keepers)
    for name in ("reopen", "correct", "close", "stakes"):
        take(stepping, name)
        posting.do(STEPS[name][1], **STEPS[name][0])
        assert by_step.table("total") == by_form.table("total")
    assert by_step.table("total")[0] == ("Jörg", 48)
    assert by_step.journal() == by_form.journal() != []
    assert stepping.partie.is_corrected
