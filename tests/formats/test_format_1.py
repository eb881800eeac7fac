"""Databases that format 1 wrote open with today's code.

The server of commit e6d0a9b ran once on SQLite and once on PostgreSQL, and the same made-up Partien
were played on each through its HTTP routes. For each Partie, the record has what `export.json` said
of the whole and of each series.
"""

import pytest

from tests.cast import HERZ
from tests.formats.databases import export, recorded, upgraded
from tests.formats.fields import without_later_fields

PARTIEN = list(recorded(1))
PAGES = ["", "standings", "result.png", "export.pdf", "export.xlsx", "export.csv"]
WRITERS_PAGES = ["players", "rules", "series", "details", "share"]

# The results that format 1 had wrong: it gave a place to those who had not sat through a game.
RANKS = {"empty": [None] * 4, "never sat": [1, 2, 3, None]}
RANKS_IN_SERIES = {
    ("never sat", 1): [1, 2, 3, None],
    ("latecomer and leaver", 1): [2, 3, 1, None],
    ("latecomer and leaver", 3): [1, None, 2, 2],
}
# A seat that can be the declarer of the next game, and that game's dealer, series and Bock factor.
NEXT_GAMES = {
    "36 and more": (2, 1, 2, 1),
    "length changed": (2, 3, 2, 1),  # the dealer was set by hand
    "open length": (1, 5, 1, 1),
    "latecomer and leaver": (1, 1, 3, 1),
    "mended": (2, 1, 3, 1),
    "Bock and Ramsch": (1, 2, 1, 2),
    "tournament": (1, 2, 2, 1),
    "Revanche": (1, 2, 1, 1),
    "never sat": (2, 1, 1, 1),
    "Bierlachs": (1, 3, 1, 1),
    "empty": (2, 1, 1, 1),
}


@pytest.fixture(scope="module")
def server(postgres, tmp_path_factory):
    with upgraded(1, postgres, tmp_path_factory.mktemp("format-1") / "data") as running:
        yield running


@pytest.fixture(scope="module")
def said(postgres):
    return recorded(1, postgres)


def with_ranks(content, ranks):
    players = zip(content["players"], ranks, strict=True)
    return content | {"players": [player | {"rank": rank} for player, rank in players]}


def spelled_out(content):
    """With each game's line-up and rules, which an export leaves out where they are its own."""
    everybody = [player["seat"] for player in content["players"]]
    games = []
    for game in content["games"]:
        rules = {"scoring": "classic"} | game.get("rules", content["rules"])
        points = {seat: number for seat, number in enumerate(game["points"], 1) if number}
        games.append({"lineup": everybody} | game | {"rules": rules, "points": points})
    return content | {"games": games}


@pytest.mark.parametrize("name", PARTIEN)
def test_every_field_of_the_export_is_unchanged(server, said, name):
    expected = said[name]["whole"]
    if name in RANKS:
        expected = with_ranks(expected, RANKS[name])
    assert without_later_fields(export(server, said[name]["path"])) == expected


@pytest.mark.parametrize("name", PARTIEN)
def test_every_series_is_unchanged(server, said, name):
    path, all_series = said[name]["path"], said[name]["series"]
    for number, old in enumerate(all_series, 1):
        new = without_later_fields(export(server, path, f"?series={number}"))
        if name == "empty":
            old = with_ranks(old, RANKS[name])
        elif (name, number) in RANKS_IN_SERIES:
            old = spelled_out(with_ranks(old, RANKS_IN_SERIES[name, number]))
            old["players"] = [player for player in old["players"] if player["rank"]]
            new = spelled_out(new)
        elif (name, number) == ("length changed", 1):  # it named Kontra, which came later
            old, new = spelled_out(old) | {"rules": {"scoring": "classic"}}, spelled_out(new)
        assert new == old
    assert server.request(f"{path}export.json?series={len(all_series) + 1}").status == 422


@pytest.mark.parametrize("name", PARTIEN)
def test_both_links_open_their_pages(server, said, name):
    path, whole = said[name]["path"], said[name]["whole"]
    lines = [f"games/{game['uid']}" for game in [*whole["games"][:7], *whole["deleted"]]]
    last_series = f"standings?series={len(said[name]['series'])}"
    for route in ["", "standings", last_series, *lines, *WRITERS_PAGES]:
        assert server.request(path + route).status == 200, route
    for route in PAGES:
        assert server.request(whole["watch_url"] + route).status == 200, route
    assert server.request(f"{whole['watch_url']}reopen", {}).status == 403


@pytest.mark.parametrize("name", PARTIEN)
def test_a_repeat_of_an_old_post_is_harmless(server, said, name):
    path = said[name]["path"]
    before = export(server, path)
    for route, fields in said[name]["posts"]:
        assert server.request(path + route, fields).status == 302, (route, fields)
    assert export(server, path) == before


def test_the_revanche_is_still_the_same_partie(server, said):
    answer = server.request(f"{said['tournament']['path']}revanche", {})
    assert answer.headers["Location"] == said["Revanche"]["path"]


def test_each_partie_goes_on(said, postgres, tmp_path):
    """On a database of its own, since it writes."""
    with upgraded(1, postgres, tmp_path / "data") as server:
        for name, (declarer, dealer, series, bock) in NEXT_GAMES.items():
            path, old = said[name]["path"], said[name]["whole"]
            if old["closed"]:
                assert server.request(f"{path}reopen", {}).status == 302
            server.enter(path, {"declarer": declarer, **HERZ})
            *earlier, game = export(server, path)["games"]
            assert [each["points"] for each in earlier] == [each["points"] for each in old["games"]]
            dealt = (game["dealer"], game.get("series", 1), game.get("bock", 1))
            assert dealt == (dealer, series, bock), name
