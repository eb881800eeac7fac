"""What a group's links lead to. `tests/test_routes.py` has watcher and stranger."""

from copy import deepcopy
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from tafel.group.models import Group
from tafel.models import Partie
from tests.cast import Phone, reason
from tests.group.cast import Keeper
from tests.routes import UID, all_of


@pytest.fixture
def keeper():
    keeper = Keeper.found()
    keeper.result(Anna=1, Cem=2, more={"uid": UID})
    keeper.do("kasse", uid=UID, payer=1, amount=1)
    keeper.play({"points_1": 30}, date="2025-03-14")
    keeper.do("play", player=["Anna", "Cem"])
    return keeper


def test_a_tafel_leads_up_to_the_best_link_that_the_phone_holds(keeper):
    tafel, group = Phone(f"/t/{Partie.objects.first().write_key}/"), keeper.group
    assert group.public_key in all_of(tafel.get())
    tafel.client.get(keeper.watcher().path)
    assert group.watch_key in all_of(tafel.get())
    assert group.write_key in all_of(keeper.client.get(tafel.path))


def test_the_kasse_is_for_members(keeper):
    assert "Link für Mitglieder" in keeper.public().text("kasse")
    assert keeper.public().get("kasse").status_code == 403
    for phone in (keeper, keeper.watcher()):
        export = phone.export()
        assert export["kasse"] == {"balance": 100, "owed": {"Anna": -100}}
        assert export["public_url"].endswith(keeper.public().path)
    assert keeper.public().export()["table"] == keeper.export()["table"]


@pytest.mark.parametrize("link", ["watcher", "public"])
def test_a_json_that_is_no_backup_is_not_restored(keeper, link):
    file = SimpleUploadedFile("linde.json", getattr(keeper, link)().get("export.json").content)
    assert "nur ein Ergebnis" in reason(Client().post("/groups/restore", {"file": file}))


@pytest.mark.parametrize("reopened", [False, True])
def test_only_the_keeper_removes_a_scored_partie(keeper, reopened):
    tafel = keeper.play({"points_1": 30})
    if reopened:
        tafel.do("reopen")
    assert "Partie löschen" not in tafel.text()
    assert tafel.post("delete").status_code == 403
    assert tafel.post("replace-link", release=1).status_code == 403
    assert tafel.partie.group == keeper.group

    keepers_phone = Phone(tafel.path, keeper.client)
    assert "Partie löschen" in keepers_phone.text()
    keepers_phone.do("delete")
    assert tafel.get().status_code == 404


def test_a_table_deletes_a_partie_that_it_began_by_mistake(keeper):
    tafel = Phone(keeper.do("play", player=["Anna", "Cem"])["Location"])
    tafel.do("delete")
    assert tafel.get().status_code == 404


def test_what_belongs_to_another_group_is_out_of_reach(keeper):
    other, before = Keeper.found([]), keeper.export()
    assert [other.get(route).status_code for route in (f"results/{UID}", "people/1")] == [404, 404]
    other.do(f"results/{UID}/delete")
    other.do(f"kasse/{UID}/delete")
    assert keeper.export() == before


def test_the_link_is_replaced_also_if_the_answer_is_lost(keeper):
    cookies = deepcopy(keeper.client.cookies)
    new = keeper.do("replace-link")["Location"]
    keeper.client.cookies = cookies
    assert keeper.do("replace-link")["Location"] == new
    assert Phone(keeper.path).post("replace-link").status_code == keeper.get().status_code == 404
    assert new.partition("share")[0] in all_of(keeper.client.get("/"))


def test_deleting_takes_the_partien_along(keeper):
    keeper.do("delete")
    assert not Group.objects.exists()
    assert not Partie.objects.exists()


def test_a_partie_can_shut_out_a_group_that_took_it_in():
    tafel = Phone.start()
    thief = Keeper(Phone(tafel.path).do("group", name="Fremde")["Location"])
    assert "Aus der Skatrunde „Fremde“" in tafel.text("replace-link")
    new = tafel.do("replace-link", release=1)["Location"].split("/")[2]
    assert new not in all_of(thief.get())


@pytest.mark.parametrize(
    ("route", "fields"),
    [
        ("reopen", {}),
        ("series", {"number": 1}),
        ("stakes", {"stakes": "none"}),
        ("details", {"date": "2001-01-01"}),
    ],
)
def test_an_old_evenings_link_cannot_take_its_result_out_of_the_season(route, fields):
    keeper = Keeper.found()
    tonight, old = (keeper.play({"points_1": points}) for points in (30, 40))
    old.partie.games.update(arrived=timezone.now() - timedelta(hours=25))
    tonight.do(route, **fields)
    assert old.post(route, **fields).status_code == 403
    Phone(old.path, keeper.client).do(route, **fields)
