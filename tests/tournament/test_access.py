"""What a table's link allows. `tests/test_routes.py` has watcher and stranger."""

import pytest

from tafel.models import Partie
from tafel.tournament.models import Tournament
from tests.cast import HERZ, Phone
from tests.routes import all_of, paths_under
from tests.tournament.cast import Organiser

BEYOND_THE_LIST = {
    "rules": {"with_bock": 1},
    "stakes": {"stakes": "none"},
    "series": {"number": 1},
    "details": {"title": "Meins"},
    "delete": {},
    "reopen": {},
    "revanche": {},
    "replace-link": {},
    "group": {"name": "Meine"},
}


@pytest.fixture
def organiser():
    organiser = Organiser.set_up()
    organiser.draw()
    return organiser


@pytest.mark.parametrize(
    ("route", "form"),
    [
        *BEYOND_THE_LIST.items(),
        *(("players", form) for form in ({"join": "Ute"}, {"leave": 1}, {"name_1": "Ute"})),
        ("players", {"dealer": 1, "join": "Ute", "second_out": "ask"}),
    ],
)
def test_a_table_keeps_its_list_and_nothing_else(organiser, route, form):
    before = organiser.export()
    assert organiser.tafel().post(route, **form).status_code == 403
    assert organiser.export() == before


def test_a_table_reaches_neither_another_table_nor_the_organiser(organiser):
    tafel = organiser.tafel()
    tafel.enter({"declarer": 2, **HERZ})
    keys = [organiser.tournament.write_key, organiser.tafel(2).partie.write_key]
    seen = "".join(all_of(tafel.get(route)) for route in paths_under("t"))
    assert organiser.tournament.watch_key in seen
    assert not [key for key in keys if key in seen]
    as_event = Phone(tafel.path.replace("/t/", "/e/"))
    for route in paths_under("e"):
        assert {as_event.get(route).status_code, as_event.post(route).status_code} <= {404, 405}


def test_the_way_to_a_table_keeps_the_right(organiser):
    partie = organiser.tafel().partie
    assert organiser.tafel().path == f"/t/{partie.write_key}/"
    assert organiser.watcher().tafel().path == f"/t/{partie.watch_key}/"


def test_the_organiser_replaces_a_tables_link(organiser):
    old = organiser.tafel()
    table_page = organiser.do("series/1/tables/1/replace-link")["Location"]
    assert 'class="panel" open' in organiser.client.get(table_page).text
    assert [old.get().status_code, organiser.tafel().get().status_code] == [404, 200]


def test_deleting_takes_the_lists_along(organiser):
    organiser.do("delete")
    assert not Tournament.objects.exists()
    assert not Partie.objects.exists()
