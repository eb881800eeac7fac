"""Every route of a group, as its writer, a watcher and a stranger."""

from copy import deepcopy
from uuid import UUID

import pytest

from config import urls
from tafel.models import Group, Partie
from tests.cast import Phone
from tests.groups.cast import Keeper

UID = UUID(int=1)
FOR_ALL = {"", "records", "people/1", "evenings", "kasse", "share", "export.json"}
ROUTES = [
    str(route.pattern)
    .replace("<int:number>", "1")
    .replace("<uuid:uid>", str(UID))
    .replace("<slug:suffix>", "json")
    for route in urls.group
]


@pytest.fixture
def keeper():
    keeper = Keeper.found()
    keeper.result(Anna=1, Cem=2, more={"uid": UID})
    keeper.do("kasse", uid=UID, payer=1, amount=1)
    keeper.play({"points_1": 30}, date="2025-03-14")
    keeper.do("play", player=["Anna", "Cem"])
    return keeper


def all_of(response):
    return f"{response.content}{response.headers}{response.cookies}"


@pytest.mark.parametrize("route", ROUTES)
def test_a_watcher_reads_and_never_writes_or_meets_a_key_to_write(keeper, route):
    before, watcher, stranger = keeper.export(), keeper.watcher(), Phone(f"/g/{'x' * 22}/")
    own, seen, sent = keeper.get(route), watcher.get(route), watcher.post(route)
    assert own.status_code in (200, 405)
    assert seen.status_code == (200 if route in FOR_ALL else 403 if own.status_code == 200 else 405)
    assert sent.status_code in (403, 405)
    assert {stranger.get(route).status_code, stranger.post(route).status_code} <= {404, 405}
    assert keeper.export() == before
    keys = [keeper.group.write_key, *Partie.objects.values_list("write_key", flat=True)]
    assert not [key for key in keys if key in all_of(seen) + all_of(sent)]
    assert seen["X-Robots-Tag"] == "noindex, nofollow"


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
