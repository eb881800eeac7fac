"""What holds for every form: one left open, one sent twice, and two phones at once."""

from uuid import uuid4

import pytest
from bs4 import BeautifulSoup

from tafel.group.models import Group
from tafel.models import Partie
from tafel.rules.money import Stakes
from tafel.tournament.models import Tournament
from tests.cast import HERZ, Phone, reason, words
from tests.group.cast import Keeper
from tests.tournament.cast import Organiser

pytestmark = pytest.mark.django_db


def answer(phone, route, question, key):
    """Presses one of the two keys on the page that shows a clash."""
    form = BeautifulSoup(question.content.decode(), "html.parser").select_one("main form")
    sent = {}
    for field in [*form.select("input"), form.find("button", string=key)]:
        sent.setdefault(field["name"], []).append(field["value"])
    return phone.do(route, **sent)


def test_open_settings_leave_the_other_phones_stakes_and_rules_alone():
    keeper = Keeper.found()
    left_open = keeper.form("settings", "name")
    other = {"stakes": "losses", "per_loss": "1", "per_later_loss": "2", "with_kontra": "1"}
    keeper.do("settings", **left_open | other)
    keeper.do("settings", **left_open | {"name": "Eiche", "with_ramsch": "1"})
    group = keeper.group
    assert (group.name, group.stakes) == ("Eiche", Stakes(per_loss=100, per_later_loss=200))
    assert (group.rules.with_kontra, group.rules.with_ramsch) == (True, True)


@pytest.mark.parametrize(
    ("key", "fee"), [("Gespeichertes lassen", 1000), ("Meine Eingabe nehmen", 800)]
)
def test_two_changes_to_one_field_are_both_shown_and_either_can_count(key, fee):
    organiser = Organiser.set_up(fee="5")
    left_open = organiser.form("settings", "name")
    organiser.do("settings", **left_open | {"fee": "10"})
    question = organiser.post("settings", **left_open | {"fee": "8", "rounds": "9"})
    assert question.status_code == 409
    assert "10,00 € 8,00 €" in words(question)
    assert (organiser.tournament.terms.fee, organiser.tournament.terms.rounds) == (1000, 12)
    answer(organiser, "settings", question, key)
    assert (organiser.tournament.terms.fee, organiser.tournament.terms.rounds) == (fee, 9)


def test_a_second_tap_on_settings_asks_nothing_and_is_recorded_once():
    organiser = Organiser.set_up()
    sent = organiser.form("settings", "name") | {"fee": "7,5"}
    for _ in range(2):
        organiser.do("settings", **sent)
    assert organiser.journal() == [("Einstellungen", [("Startgeld in Euro", "", "7,50\xa0€")])]


@pytest.mark.parametrize(
    ("start", "route", "field"),
    [
        (
            lambda: Keeper.found(stakes="gap", per_gap="1/4", with_bock=1, length=0),
            "settings",
            "name",
        ),
        (lambda: Keeper.found(), "members/1", "name"),
        (
            lambda: Organiser.set_up(per_loss="1", per_later_loss="0", prizes="tische"),
            "settings",
            "name",
        ),
        (lambda: Organiser.set_up(["Anna; Herz", "Bernd", "Cem"]), "entrants/1", "name"),
    ],
)
def test_a_form_that_is_saved_untouched_changes_nothing(start, route, field):
    phone = start()
    before = phone.export()
    phone.do(route, **phone.form(route, field))
    assert (phone.export(), phone.journal()) == (before, [])


def test_an_open_paper_result_keeps_the_other_phones_totals_or_asks():
    keeper = Keeper.found()
    keeper.result(Anna=180, Jörg=20)
    route = f"results/{keeper.group.sittings.get().uid}"
    left_open = keeper.form(route, "date")
    keeper.do(route, **left_open | {"total": [810, 20]})
    keeper.do(route, **left_open | {"games": 24})
    assert keeper.table("total") == [("Anna", 810), ("Jörg", 20)]
    question = keeper.post(route, **left_open | {"total": [180, 25]})
    assert question.status_code == 409
    assert "Anna 810 180 Jörg 20 25" in words(question)


def test_open_names_keep_the_other_phones_name_or_ask():
    writer = Phone.start(["Anna", "Bernd", "Cem"])
    left_open = writer.form("players", "name_1")
    writer.do("players", **left_open | {"name_1": "Anne"})
    writer.do("players", **left_open | {"name_2": "Berndt"})
    assert writer.players("name") == ["Anne", "Berndt", "Cem"]
    question = writer.post("players", **left_open | {"name_1": "Anni"})
    answer(writer, "players", question, "Meine Eingabe nehmen")
    assert writer.players("name") == ["Anni", "Berndt", "Cem"]


@pytest.mark.parametrize(
    ("route", "field", "one", "other", "seen"),
    [
        ("rules", "length", {"with_kontra": 1}, {"length": 24}, lambda p: p.rules.with_kontra),
        ("details", "title", {"title": "Linde"}, {"note": "Tisch 2"}, lambda p: p.title),
    ],
)
def test_a_parties_open_forms_keep_the_other_phones_change(route, field, one, other, seen):
    writer = Phone.start()
    left_open = writer.form(route, field)
    writer.do(route, **left_open | one)
    writer.do(route, **left_open | other)
    assert seen(writer.partie)


def test_a_removed_entrants_number_is_never_given_to_another():
    organiser = Organiser.set_up(4)
    organiser.do("entrants/4", remove=1)
    organiser.do("entrants", players="Ute")
    assert organiser.post("entrants/4", remove=1).status_code == 404
    assert organiser.entrant("Ute") == "entrants/5"


def test_a_merged_members_number_is_never_given_to_another():
    keeper = Keeper.found(["Anna", "Jörg", "Annna"])
    keeper.do("members/3", into=1)
    keeper.do("members", member="Ute")
    assert keeper.post("members/3", into=1).status_code == 404
    assert [each.name for each in keeper.group.members.all()] == ["Anna", "Jörg", "Ute"]


def test_a_game_typed_before_a_new_draw_credits_nobody_else():
    organiser = Organiser.set_up(8)
    (first, *_), (second, *_) = organiser.draw()
    table = organiser.tafel()
    drawn = table.form("", "no")
    organiser.swap(first, second)
    line = {name: drawn[name] for name in ("uid", "no", "seated")} | HERZ | {"declarer": 2}
    assert table.post("games", **line).status_code == 409
    assert table.games() == []


def test_removing_a_seat_twice_spares_whoever_has_it_now():
    writer = Phone.start(["Anna", "Bernd", "Cem", "Dora"])
    writer.do("players", leave=4)
    sent = writer.form("players", "remove") | {"remove": 4}
    writer.do("players", **sent)
    writer.do("players", join="Ute")
    assert writer.post("players", **sent).status_code == 409
    assert writer.players("name")[-1] == "Ute"


def test_paid_on_two_phones_books_one_debt_once():
    keeper = Keeper.found(stakes="gap", per_gap=1)
    keeper.result(Anna=350, Jörg=0)
    one, other = (keeper.form("kasse", "paid_before") for _ in range(2))
    keeper.do("kasse", **one)
    keeper.do("kasse", **one)
    assert "nichts gebucht" in reason(keeper.post("kasse", **other))
    assert keeper.export()["kasse"] == {"balance": 350, "owed": {}}


@pytest.mark.parametrize(
    ("kind", "route", "fields"),
    [
        (Partie, "/new", {"player": ["Anna", "Bernd", "Cem"]}),
        (Group, "/groups/new", {"name": "Linde"}),
        (Tournament, "/tournaments/new", {"name": "Preisskat", "players": "A\nB\nC"}),
    ],
)
def test_a_form_sent_twice_makes_one(client, kind, route, fields):
    client.get("/")
    sent = fields | {"uid": uuid4()}
    first, second = (client.post(route, sent)["Location"] for _ in range(2))
    assert (first, kind.objects.count()) == (second, 1)
    assert Phone("").post(route, **sent)["Location"] != first  # another phone cannot guess the link


def test_the_start_form_begins_anew_once_its_partie_has_been_played(client):
    client.get("/")
    sent = {"player": ["Anna", "Bernd", "Cem"], "uid": uuid4()}
    first = Phone(client.post("/new", sent)["Location"], client)
    first.enter(HERZ | {"declarer": 2})
    assert client.post("/new", sent)["Location"] != first.path


def test_a_group_founded_from_a_partie_twice_is_one_group():
    writer = Phone.start(["Anna", "Bernd", "Cem"])
    sent = writer.form("group", "name") | {"name": "Linde"}
    first, second = (writer.do("group", **sent)["Location"] for _ in range(2))
    assert (first, Group.objects.count()) == (second, 1)


def test_an_old_page_does_not_discard_a_newer_paper_list():
    organiser = Organiser.set_up(3)
    organiser.draw()
    organiser.paper(total=[180, 500, 400])
    left_open = organiser.form("series/1/tables/1/result", "drop_paper") | {"drop_paper": 1}
    organiser.paper(total=[810, 500, 400], replaces=organiser.tafel().partie.version)
    assert organiser.post("series/1/tables/1/reopen", **left_open).status_code == 409
    assert max(organiser.ranking("total").values()) == (810,)
    sent = organiser.form("series/1/tables/1/result", "drop_paper") | {"drop_paper": 1}
    for _ in range(2):
        organiser.do("series/1/tables/1/reopen", **sent)
    assert max(organiser.ranking("total").values()) == (0,)


def test_a_new_draw_sent_twice_draws_once():
    organiser = Organiser.set_up(24)
    organiser.draw()
    sent = organiser.form("series/1/seats", "anew") | {"anew": 1}
    seating = organiser.draw(**sent)
    assert organiser.post("series/1/draw", **sent).status_code == 409
    assert organiser.seating() == seating


def test_everybody_has_paid_leaves_out_who_was_entered_since():
    organiser = Organiser.set_up(3)
    left_open = organiser.form("entrants", "all_paid") | {"all_paid": 1}
    organiser.do("entrants", players="Ute")
    organiser.do("entrants", **left_open)
    assert [
        each["name"] for each in organiser.export()["entrants"] if not each.get("has_paid")
    ] == ["Ute"]


def test_a_payment_by_a_merged_member_is_refused_with_the_cause():
    keeper = Keeper.found(["Anna", "Annna"])
    keeper.do("members/2", into=1)
    refused = keeper.post("kasse", uid=uuid4(), payer=2, amount="5")
    assert (refused.status_code, "zusammengelegt" in reason(refused)) == (409, True)
