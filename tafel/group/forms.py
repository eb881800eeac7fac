"""What is typed about a Skatrunde: its settings, an evening's totals, a payment."""

from dataclasses import replace
from itertools import zip_longest

from django.utils.translation import gettext, gettext_noop

from tafel.group.models import Group
from tafel.rules import limits
from tafel.rules.paper import NamedTally, PaperResult, check_result
from tafel.rules.plain import values_of
from tafel.rules.ranking import Tally
from tafel.rules.refusal import Refusal
from tafel.rules.season import Ranking, TableRules
from tafel.rules.seating import check_distinct
from tafel.web.details import read_date, read_name
from tafel.web.fields import (
    Fields,
    choice,
    number,
    player_name,
    quoted,
    text,
    tidy,
    whole_number_in,
)
from tafel.web.setup import read_length, read_rules, read_stakes, rule_fields, stake_fields

TABLE_NUMBERS = {
    "best": (gettext_noop("Results that count"), 1, 1000),
    "minimum": (gettext_noop("Series needed for a place"), 0, 1000),
    "first_month": (gettext_noop("A season begins in"), 1, 12),
}


def group_fields(group: Group) -> Fields:
    table = {name: str(value) for name, value in values_of(group.table_rules).items()}
    length = "" if group.length is None else str(group.length)
    values = rule_fields(group.rules) | table | {"name": group.name, "length": length}
    stakes = dict(stake_fields(group.stakes).lists())
    return Fields({name: [value] for name, value in values.items()} | stakes)


def apply_settings(group: Group, sent: Fields) -> None:
    """Only the fields that were sent. A page says that its unticked rules are meant, too."""
    values = group_fields(group)
    for name in rule_fields(group.rules) if "all_rules" in sent else ():
        del values[name]
    for name in sent:
        values.setlist(name, sent.getlist(name))
    if not (name := read_name(values)):
        raise Refusal(gettext_noop("The Skatrunde needs a name."))
    group.name, group.length = name, read_length(values)
    group.rules = read_rules(values)
    group.stakes = read_stakes(values)
    table = TableRules(Ranking(choice(values, "ranking", list(Ranking)) or Ranking.SUM))
    chosen = {name: n for name in TABLE_NUMBERS if (n := number(values, name)) is not None}
    table = replace(table, **chosen)  # type: ignore[arg-type]
    check_table_rules(table)
    group.table_rules = table


def check_table_rules(rules: TableRules) -> None:
    for name, (label, least, most) in TABLE_NUMBERS.items():
        if not least <= getattr(rules, name) <= most:
            raise Refusal(limits.OUT_OF_RANGE, field=gettext(label), least=least, most=most)


def read_members(sent: Fields) -> list[str]:
    """One a field, or one a line."""
    lines = (line for value in sent.getlist("member") for line in value.splitlines())
    names = [player_name(line) for line in lines if tidy(line)]
    check_distinct(names)
    return names


def read_add_as(sent: Fields) -> str:
    return choice(sent, "add", ("member", "guest"))


def read_result(sent: Fields) -> PaperResult:
    if not (day := read_date(sent)):
        raise Refusal(gettext_noop("“Date” is missing."))
    columns = (sent.getlist(name) for name in ("player", "total", "won", "lost"))
    rows = [row for row in zip_longest(*columns, fillvalue="") if any(map(tidy, row))]
    if not 2 <= len(rows) <= limits.SEATS:
        reason = gettext_noop("A result has 2 to %(most)s people, each with a total.")
        raise Refusal(reason, most=limits.SEATS)
    games = whole_number_in(gettext("Games"), text(sent, "games"))
    result = PaperResult(day, tuple(_total(*row) for row in rows), games)
    check_result(result)
    return result


def result_fields(result: PaperResult) -> Fields:
    def typed(number: int | None) -> str:
        return "" if number is None else str(number)

    fields = Fields({"date": [result.date.isoformat()], "games": [typed(result.games)]})
    fields.setlist("player", [name for name, _ in result.tallies])
    for name in ("total", "won", "lost"):
        fields.setlist(name, [typed(getattr(each, name)) for _, each in result.tallies])
    return fields


def _total(player: str, total: str, won: str, lost: str) -> NamedTally:
    if not tidy(player):
        raise Refusal(gettext_noop("The name is missing beside “%(text)s”."), text=quoted(total))
    name = player_name(player)
    if (points := whole_number_in(f"{gettext('Points')}, {name}", total)) is None:
        raise Refusal(gettext_noop("The points of %(text)s are missing."), text=name)
    counts = (
        whole_number_in(f"{gettext('Won')}, {name}", won),
        whole_number_in(f"{gettext('Lost')}, {name}", lost),
    )
    return name, Tally(points, *counts)
