"""Changes to one group that reach two real servers at the same moment."""

from uuid import uuid4

import pytest

from tests.host.host import at_once
from tests.server import TOKEN

TRIES = 12
AT_THE_TABLE = ["Annna", "Ute", "Cem"]


@pytest.fixture
def both(servers):
    return servers(), servers()


def group_with_a_game(server):
    """The paths of a group and of its Partie, in which Annna has won 30."""
    group = server.group(["Anna", *AT_THE_TABLE])
    table = server.request(f"{group}play", {"player": AT_THE_TABLE}).headers["Location"]
    server.enter(table, {"points_1": 30})
    return group, table


def totals(server, group):
    return {row["name"]: row["total"] for row in server.export(group)["table"]}


def merging(server, group):
    return server, f"{group}members/2", {"into": 1}  # Annna is Anna


def test_members_are_merged_while_their_partie_is_deleted(both):
    one, other = both
    for _ in range(TRIES):
        group, table = group_with_a_game(one)
        assert one.request(f"{table}close", {}).status == 302
        keeper = {"Cookie": f"csrftoken={TOKEN}; partien={group.split('/')[2]}"}
        assert at_once(merging(one, group), (other, f"{table}delete", {}, keeper)) == [302, 302]
        backup = one.export(group)
        assert [each["name"] for each in backup["members"]] == ["Anna", "Ute", "Cem"]
        assert (backup["table"], backup["partien"]) == ([], [])


def test_members_are_merged_while_one_of_them_pays(both):
    one, other = both
    for _ in range(TRIES):
        group = one.group(["Anna", "Annna"])
        payment = {"uid": uuid4(), "payer": 2, "amount": "5"}
        merged, paid = at_once(merging(one, group), (other, f"{group}kasse", payment))
        assert (merged, paid, one.export(group)["kasse"]) in [
            (302, 302, {"balance": 500, "owed": {"Anna": -500}}),
            (302, 409, {"balance": 0, "owed": {}}),
        ]


def test_a_partie_counts_only_if_it_ends_up_scored(both):
    one, other = both
    group, table = group_with_a_game(one)
    for _ in range(TRIES):
        assert at_once((one, f"{table}close", {}), (other, f"{table}reopen", {})) == [302, 302]
        counts = {"Annna": 30, "Ute": 0, "Cem": 0} if one.export(table)["closed"] else {}
        assert totals(one, group) == counts


def test_a_partie_that_is_reopened_while_it_is_counted_anew_stops_counting(both):
    one, other = both
    group, table = group_with_a_game(one)
    for day in range(1, TRIES + 1):
        assert one.request(f"{table}close", {}).status == 302
        recount = (one, f"{table}details", {"date": f"{day}.3.2025"})
        assert at_once(recount, (other, f"{table}reopen", {}), (one, group)) == [302, 302, 200]
        assert totals(one, group) == {}


def test_a_tournaments_lists_are_handed_in_while_their_players_are_merged(both):
    one, other = both
    for _ in range(TRIES):
        group = one.group(["Anna", *AT_THE_TABLE])
        terms = {"name": "Preisskat", "players": "\n".join(AT_THE_TABLE), "counts": 1}
        event = one.request(f"{group}tournament", terms).headers["Location"]
        one.request(f"{event}series/1/draw", {})
        table = one.request(f"{event}series/1/tables/1").headers["Location"]
        one.enter(table, {"points_1": 80})
        statuses = at_once(
            merging(one, group), (other, f"{table}close", {}), (one, f"{event}settings", {"fee": 5})
        )
        assert statuses == [302] * 3
        counted = totals(one, group)
        assert (set(counted), sum(counted.values())) == ({"Anna", "Ute", "Cem"}, 80)
