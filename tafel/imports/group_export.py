"""A Skatrunde's own JSON, stored again as a new group."""

from django.db import transaction

from tafel.forms.details import YEARS, one_line
from tafel.forms.fields import player_name
from tafel.forms.setup import check_length
from tafel.groups import paper, tables
from tafel.groups.forms import check_table_rules
from tafel.groups.members import Roster
from tafel.imports import json_export
from tafel.models import Group, Sitting
from tafel.models.people import check_distinct
from tafel.plain import to_plain, values_of
from tafel.rules.house import check_rules
from tafel.sheets.group_format import JsonGroup
from tafel.sheets.storage import store


@transaction.atomic
def restore(content: bytes | str) -> Group:
    file = json_export.decode(content, JsonGroup)
    _check(file)
    group = Group.objects.create(
        name=one_line("title", file.name),
        length=file.length,
        rules_data=to_plain(file.rules),
        stakes_data=to_plain(file.stakes),
        table_data=to_plain(file.table_rules),
    )
    for number, each in enumerate(file.members, 1):
        flags = {"is_guest": each.guest, "is_retired": each.retired}
        spellings = [player_name(name) for name in each.spellings]
        group.members.create(
            number=number, name=player_name(each.name), spellings=spellings, **flags
        )
    roster = Roster(group)
    for result in file.results:
        totals = tuple(paper.Total(**values_of(each)) for each in result.totals)
        sitting = Sitting(group=group, uid=result.uid, stakes_data=to_plain(result.stakes))
        members = roster.find_all([(each.name, "") for each in totals])
        paper.save(sitting, paper.PaperResult(result.date, totals, result.games), members)
    for kept in file.partien:
        sheet, _ = json_export.read(bytes(kept.partie).decode())
        tables.take_in(group, store(sheet), {n: (name, "") for n, name in kept.members.items()})
    for paid in file.payments:
        payer, payee = (roster.find(name) if name else None for name in (paid.payer, paid.payee))
        json_export.require({"payee": not payee or payer not in (None, payee)})
        note = one_line("note", paid.note)
        group.payments.create(date=paid.date, cents=paid.cents, payer=payer, payee=payee, note=note)
    return group


def _check(file: JsonGroup) -> None:
    check_rules(file.rules)
    check_length(file.length or 0)
    check_table_rules(file.table_rules)
    check_distinct(player_name(each.name) for each in file.members)
    days = [each.date for each in file.results] + [each.date for each in file.payments]
    json_export.require(
        {
            "name": bool(one_line("title", file.name)),
            "stakes": file.stakes.is_sound and all(each.stakes.is_sound for each in file.results),
            "date": all(day.year in YEARS for day in days),
            "uid": len({each.uid for each in file.results}) == len(file.results),
        }
    )
