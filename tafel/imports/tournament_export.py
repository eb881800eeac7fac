"""A tournament's own JSON, stored again as a new one."""

from django.db import transaction

from tafel.forms.details import YEARS, one_line
from tafel.forms.fields import player_name
from tafel.imports import json_export
from tafel.models import Entrant, Partie, Tournament
from tafel.models.people import check_distinct
from tafel.plain import to_plain, values_of
from tafel.rules.tournament import RULES, check_paper
from tafel.sheets.storage import store
from tafel.sheets.tournament_format import JsonEntrant, JsonTable, JsonTournament
from tafel.tournaments.forms import applicant, check_terms
from tafel.tournaments.lists import names_on_paper


@transaction.atomic
def restore(content: bytes | str) -> Tournament:
    file = json_export.decode(content, JsonTournament)
    _check(file)
    tournament = Tournament.objects.create(
        name=one_line("title", file.name), date=file.date, terms_data=to_plain(file.terms)
    )
    numbers = {each.name: number for number, each in enumerate(file.entrants, 1)}
    Entrant.objects.bulk_create(
        _entrant(tournament, numbers[each.name], each) for each in file.entrants
    )
    for series, drawn in enumerate(file.series, 1):
        for kept in drawn.tables:
            table = tournament.tables.create(
                series=series,
                number=kept.number,
                partie=_partie(tournament, kept),
                players=[numbers[name] for name in kept.players],
                paper_data=to_plain(kept.paper),
            )
            if paper := kept.paper:
                names = names_on_paper(table, paper.continues)
                json_export.require({"paper": len(paper.seats) == len(names)})
                check_paper(paper, names, table.partie.length)
    return tournament


def _check(file: JsonTournament) -> None:
    check_terms(file.terms)
    check_distinct(player_name(each.name) for each in file.entrants)
    names = {each.name for each in file.entrants}
    json_export.require(
        {
            "name": bool(one_line("title", file.name)),
            "date": file.date.year in YEARS,
            "series": len(file.series) <= file.terms.series,
        }
    )
    for drawn in file.series:
        seated = [name for table in drawn.tables for name in table.players]
        json_export.require(
            {
                "players": len(seated) == len(names.intersection(seated)),
                "number": len({table.number for table in drawn.tables}) == len(drawn.tables),
            }
        )


def _entrant(tournament: Tournament, number: int, kept: JsonEntrant) -> Entrant:
    checked = applicant(kept.name, kept.team)._asdict()
    checked["stands_in_for"] = kept.stands_in_for and player_name(kept.stands_in_for)
    return Entrant(tournament=tournament, number=number, **values_of(kept) | checked)


def _partie(tournament: Tournament, kept: JsonTable) -> Partie:
    sheet, _ = json_export.read(bytes(kept.partie).decode())
    json_export.require(
        {
            "players": list(sheet.names) == list(range(1, len(kept.players) + 1)),
            "rules": sheet.rules == RULES,
            "closed": sheet.closed or not kept.paper,
        }
    )
    return store(sheet, tournament=tournament)
