"""Results of which only the totals are known: typed from paper, or imported."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from uuid import NAMESPACE_OID, UUID, uuid5

from django.utils.translation import gettext_noop
from msgspec.structs import asdict

from tafel.group.members import Roster
from tafel.group.models import Group, Member, Score, Sitting
from tafel.group.tables import check_room
from tafel.models import Conflict
from tafel.rules.money import Stakes, settle_totals
from tafel.rules.paper import PaperResult, check_result
from tafel.rules.ranking import Tally
from tafel.rules.season import share_of

# A day, with each member's total. A total of 0 is left out, as a sheet may leave it blank.
Content = tuple[date, frozenset[tuple[int, int]]]


def record(group: Group, uid: UUID, result: PaperResult, add_as: str) -> None:
    members = _members(Roster(group), result, add_as)
    if first := group.sittings.filter(uid=uid).first():
        named = ((m.name, tally) for m, (_, tally) in zip(members, result.tallies, strict=True))
        if result_of(first) != replace(result, tallies=tuple(named)):
            raise Conflict(gettext_noop("This form has already been sent with another result."))
        return
    check_room(group)
    save(Sitting(group=group, uid=uid, stakes=group.stakes), result, members)


def correct(group: Group, sitting: Sitting, result: PaperResult, add_as: str) -> None:
    """Replaces the totals. The result keeps the stakes that it was played for."""
    before = result_of(sitting)
    save(sitting, result, _members(Roster(group), result, add_as))
    if result_of(sitting) != replace(before, games=before.games or result.games):
        sitting.is_corrected = True
        sitting.save()


def record_all(
    group: Group, results: Sequence[PaperResult], add_as: str, stakes: Stakes
) -> tuple[int, list[date]]:
    """Stores the new ones of these results. One is recognised by its date and its totals, also by
    those that it had when it was first imported.

    Returns how many were new, and the days of those that were left because one total differs.
    """
    check_room(group, len(results))
    roster, stored = Roster(group), list(group.sittings.prefetch_related("scores"))
    there, uids = Counter(map(_stored_content, stored)), {sitting.uid for sitting in stored}
    tables = [(result, _members(roster, result, add_as)) for result in results]
    others = defaultdict(list)  # by day, what the group has and the file has not
    for day, totals in there - Counter(_content(*each) for each in tables):
        others[day].append(totals)
    met: Counter[Content] = Counter()
    new, differing = 0, []
    for result, members in tables:
        met[content := _content(result, members)] += 1
        names = sorted((name.casefold(), tally.total) for name, tally in result.tallies)
        uid = uuid5(NAMESPACE_OID, repr((str(result.date), names, met[content])))
        if met[content] <= there[content] or uid in uids:
            continue
        if any(_differ_by_one(content[1], other) for other in others[result.date]):
            differing.append(result.date)
        else:
            save(Sitting(group=group, uid=uid, stakes=stakes), result, members)
            new += 1
    return new, differing


def _differ_by_one(one: frozenset[tuple[int, int]], other: frozenset[tuple[int, int]]) -> bool:
    return len(one) == len(other) == len(one & other) + 1 >= 3


def save(sitting: Sitting, result: PaperResult, members: Sequence[Member]) -> None:
    check_result(result)
    if sitting.pk:
        sitting.scores.all().delete()
    sitting.date, sitting.games = result.date, result.games
    sitting.save()
    places = dict(enumerate(tally for _, tally in result.tallies))
    totals = {place: each.total for place, each in places.items()}
    lost = {place: each.lost or 0 for place, each in places.items()}
    money = settle_totals(totals, lost, sitting.stakes)
    Score.objects.bulk_create(
        Score(
            sitting=sitting,
            member=members[place],
            **asdict(each),
            games=result.games,
            share=share_of(result.games, len(places)),
            from_others=money.among_players[place],
            into_kitty=money.into_kitty[place],
        )
        for place, each in places.items()
    )


def result_of(sitting: Sitting) -> PaperResult:
    scores = sorted(sitting.scores.all(), key=lambda score: score.pk)
    tallies = ((each.member.name, Tally(each.total, each.won, each.lost)) for each in scores)
    return PaperResult(sitting.date, tuple(tallies), sitting.games)


def _members(roster: Roster, result: PaperResult, add_as: str) -> list[Member]:
    return roster.find_all([(name, add_as) for name, _ in result.tallies])


def _content(result: PaperResult, members: Sequence[Member]) -> Content:
    pairs = zip(members, (tally for _, tally in result.tallies), strict=True)
    return result.date, frozenset((member.pk, each.total) for member, each in pairs if each.total)


def _stored_content(sitting: Sitting) -> Content:
    scores = sitting.scores.all()
    return sitting.date, frozenset((each.member_id, each.total) for each in scores if each.total)
