"""A tournament's result as tables, XLSX and JSON."""

from decimal import Decimal

import msgspec
from django.utils.translation import gettext

from tafel.files.exports.table import Cell
from tafel.files.summary import series_name
from tafel.rules.plain import to_plain
from tafel.tournament.backup import backup_of
from tafel.tournament.models import Tournament
from tafel.tournament.money import money_of
from tafel.tournament.standing import Standing
from tafel.tournament.terms import Presence

PUBLIC_FIELDS = ("format", "name", "date", "terms", "series")  # of the backup

Rows = list[list[Cell]]


def singles(now: Standing) -> Rows:
    series, teams = range(1, now.last_drawn + 1), [gettext("Team")] if now.teams else []
    head = [gettext("Place"), gettext("Name"), *teams, *map(series_name, series)]
    rows: Rows = [[*head, gettext("Won"), gettext("Lost"), gettext("Points")]]
    if now.corrected:
        rows[0].append(gettext("changed"))
    for entrant, rank, tally, by_series in now.ranking:
        team = [entrant.team] if teams else []
        totals = (by_series[n].total if n in by_series else None for n in series)
        place = rank if now.has_results else None
        rows.append([place, entrant.full_name, *team, *totals, tally.won, tally.lost, tally.total])
        if now.corrected:
            rows[-1].append(", ".join(map(series_name, now.corrected.get(entrant.number, []))))
    return rows


def teams(now: Standing) -> Rows:
    head = [gettext("Place"), gettext("Team"), gettext("Members")]
    rows: Rows = [[*head, gettext("Won"), gettext("Lost"), gettext("Points")]]
    for name, rank, tally, members in now.teams:
        place = rank if now.has_results else None
        rows.append([place, name, ", ".join(members), tally.won, tally.lost, tally.total])
    return rows


def accounts(now: Standing) -> Rows:
    money, fee = money_of(now), now.terms.fee
    head = [gettext("Name"), gettext("Entry fee"), gettext("Not paid yet")]
    rows: Rows = [[*head, "Verlustspielgeld", gettext("Prize")]]
    out = [each for each in now.entrants.values() if each.presence == Presence.OUT]
    for each in [row.entrant for row in now.ranking] + out:
        cents = [fee, 0 if each.has_paid else fee, money.for_losses[each.number]]
        rows.append([each.full_name, *map(_euros, [*cents, money.prizes.get(each.number, 0)])])
    sums = [money.pot, money.unpaid, money.for_the_club, sum(money.prizes.values())]
    return [*rows, [gettext("Total"), *map(_euros, sums)]]


def _euros(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


def prizes(now: Standing) -> Rows:
    won = money_of(now).prizes
    rows: Rows = [[gettext("Place"), gettext("Name"), gettext("Prize")]]
    for entrant, rank, *_ in now.ranking:
        if cents := won.get(entrant.number):
            rows.append([rank, entrant.full_name, _euros(cents)])
    return rows


def result_tables(now: Standing, for_organiser: bool) -> dict[str, Rows]:
    """The tables of the result, by their titles. Only the organiser gets the accounts."""
    tables = {gettext("Ranking"): singles(now)}
    if now.teams:
        tables[gettext("Teams")] = teams(now)
    if for_organiser and now.terms.has_money:
        tables["Kasse"] = accounts(now)
    elif now.terms.fee and now.has_results:
        tables[gettext("Prizes")] = prizes(now)
    return tables


def as_json(tournament: Tournament, now: Standing, watch_url: str, for_organiser: bool) -> bytes:
    """The ranking and the lists as JSON. The organiser's file is the whole backup."""
    backup = to_plain(backup_of(tournament))
    content = backup if for_organiser else {name: backup[name] for name in PUBLIC_FIELDS}
    content |= {
        "watch_url": watch_url,
        "ranking": [
            {
                "name": entrant.name,
                "total": tally.total,
                "won": tally.won or 0,
                "lost": tally.lost or 0,
                "rank": rank,
            }
            for entrant, rank, tally, _ in now.ranking
        ],
        "teams": [
            {"name": team.name, "total": team.sum.total, "rank": team.rank} for team in now.teams
        ],
    }
    return msgspec.json.encode(content) + b"\n"
