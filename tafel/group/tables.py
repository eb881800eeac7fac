"""A group's Partien: beginning one, taking one in, and keeping the copy of their results."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime

from django.db import transaction
from django.db.models import Count, F, Q
from django.utils import timezone
from django.utils.translation import gettext_noop

from tafel.files.sheet import Sheet
from tafel.group import events
from tafel.group.members import Roster
from tafel.group.models import Group, Member, Score
from tafel.models import Partie
from tafel.partie.ending import forget_as_revanche
from tafel.partie.storage import sheet_of, store
from tafel.rules import limits
from tafel.rules.feats import feats_of
from tafel.rules.money import Stakes, settle
from tafel.rules.refusal import Refusal
from tafel.rules.season import share_of
from tafel.rules.seating import MAX_AT_TABLE, check_distinct
from tafel.rules.standings import standings

TWO_TABLES = gettext_noop("At most five sit at one table. Begin a Partie for each table.")


def play(group: Group, players: Sequence[tuple[str, str]], day: date | None) -> Partie:
    """Each name comes with how it is to be added if it is unknown; see `Roster.find`."""
    if len(players) > MAX_AT_TABLE:
        raise Refusal(TWO_TABLES)
    check_distinct(name for name, _ in players)
    with group.changing():
        check_room(group)
        members = dict(enumerate(Roster(group).find_all(players), 1))
        now = timezone.localtime()
        partie = Partie.start(
            {seat: member.name for seat, member in members.items()},
            group.rules,
            group.length,
            group=group,
            title=group.name,
            stakes=group.stakes,
            started=datetime.combine(day, now.timetz()) if day else now,
        )
        _seat(partie, members)
    return partie


def take_in(group: Group, partie: Partie, people: Mapping[int, tuple[str, str]]) -> None:
    """`people` says by seat who of the group that is, as for `play`."""
    with partie.locked(), group.changing():
        if partie.tournament_id:
            raise Refusal(gettext_noop("This Partie belongs to a tournament."))
        if partie.group_id not in (None, group.pk):
            raise Refusal(gettext_noop("This Partie already belongs to another Skatrunde."))
        check_room(group)
        check_distinct(name for name, _ in people.values())
        members = Roster(group).find_all(list(people.values()))
        partie.seats.update(member=None)
        _seat(partie, dict(zip(people, members, strict=True)))
        partie.group = group
        partie.save_version()


def take_in_list(group: Group, sheet: Sheet, add_as: str, stakes: Stakes) -> bool:
    """An imported list, as a scored Partie. False where the group has one with the same lines."""
    if not sheet.has_stakes:
        series = tuple(replace(terms, stakes=stakes) for terms in sheet.series)
        sheet = replace(sheet, stakes=stakes, series=series)
    with group.changing():
        if has_list(group, sheet):
            return False
        people = {seat: (name, add_as) for seat, name in sheet.names.items()}
        take_in(group, store(replace(sheet, closed=True)), people)
    return True


def has_list(group: Group, sheet: Sheet, but: int = 0) -> bool:
    """Whether one of its Partien has the same lines."""
    counted = group.partien.annotate(lines=Count("games", filter=Q(games__struck=False)))
    alike = counted.filter(lines=len(sheet.lines), lines__gt=0).exclude(pk=but)
    return any(_named_lines(sheet_of(each)) == _named_lines(sheet) for each in alike)


def release(partie: Partie) -> None:
    """Out of its group, whose link to write then no longer leads to it."""
    with partie.changing(even_if_closed=True):
        Group.touch(partie.group_id)
        partie.sittings.all().delete()
        partie.seats.update(member=None)
        partie.group, partie.counted = None, 0


@transaction.atomic
def delete_with_all(group: Group) -> None:
    """Its Partien go with it, and its tournaments stay. Writers lock those first, so this does."""
    for own in (group.tournaments, group.partien):
        list(own.select_for_update().order_by("pk").values_list("pk"))
    forget_as_revanche(group.partien.all())
    with group.changing():
        group.delete()


def _named_lines(sheet: Sheet) -> list[dict[str, int]]:
    return [
        {sheet.names[seat].casefold(): number for seat, number in line.points.items()}
        for line in sheet.lines
    ]


def check_room(group: Group, more: int = 1) -> None:
    if group.sittings.count() + more > limits.RESULTS:
        raise Refusal(limits.TOO_MANY_RESULTS)


def catch_up(group: Group) -> None:
    """Recount the Partien and tournaments that have changed. One counts once it is scored."""
    changed = group.partien.exclude(counted=F("version")).filter(Q(closed=True) | Q(counted__gt=0))
    for partie in changed.order_by("started"):
        with partie.locked():
            if partie.group_id != group.pk:  # it was taken out meanwhile
                continue
            Group.objects.select_for_update().get(pk=group.pk)  # for its guests
            partie.sittings.all().delete()
            if partie.closed:
                _count(group, partie)
            counted = partie.version if partie.closed else 0
            Partie.objects.filter(pk=partie.pk).update(counted=counted)
    events.recount(group)


def _seat(partie: Partie, members: Mapping[int, Member]) -> None:
    for seat, member in members.items():
        partie.seats.filter(number=seat).update(member=member)


def _count(group: Group, partie: Partie) -> None:
    sheet = sheet_of(partie)
    members = Roster(group).at_seats(list(partie.seats.select_related("member")))
    for number, (terms, lines) in enumerate(sheet.by_series, 1):
        if not lines:
            continue
        sitting = group.sittings.create(
            partie=partie,
            series=number if len(sheet.series) > 1 else None,
            date=timezone.localdate(partie.started),
            games=len(lines),
            stakes=terms.stakes,
        )
        money, scores = settle([(lines, terms.stakes)]), []
        seats = sorted({seat for line in lines for seat in line.deal.lineup})
        for each in standings(seats, lines, terms.rules):
            tables = [line.deal.lineup for line in lines if each.seat in line.deal.lineup]
            score = Score(sitting=sitting, member=members[each.seat], total=each.total)
            score.won, score.lost, score.games = each.won, each.lost, len(tables)
            score.share = sum(share_of(1, len(lineup)) for lineup in tables)
            score.from_others = money.among_players[each.seat]
            score.into_kitty = money.into_kitty[each.seat]
            score.feats = feats_of(each.seat, lines)
            scores.append(score)
        Score.objects.bulk_create(scores)
