"""What a group's links lead to. `tests/test_routes.py` has watcher and stranger."""

from copy import deepcopy

import pytest

from tafel.models import Group, Partie
from tests.cast import Phone
from tests.groups.cast import Keeper
from tests.routes import UID, all_of


@pytest.fixture
def keeper():
    keeper = Keeper.found()
    keeper.result(Anna=1, Cem=2, more={"uid": UID})
    keeper.do("kasse", uid=UID, payer=1, amount=1)
    keeper.play({"points_1": 30}, date="2025-03-14")
    keeper.do("play", player=["Anna", "Cem"])
    return keeper


def test_a_tafel_leads_up_to_the_watch_page_and_no_further(keeper):
    tafel, group = Phone(f"/t/{Partie.objects.first().write_key}/"), keeper.group
    for route in ("", "standings", "players", "export.json"):
        assert group.write_key not in all_of(tafel.get(route))
    assert group.watch_key in all_of(tafel.get())
    assert group.write_key in all_of(keeper.client.get(tafel.path))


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
    assert new.removesuffix("share") in all_of(keeper.client.get("/"))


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
