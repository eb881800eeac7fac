"""The tournaments that count for a group's season: each list that is handed in is one sitting."""

from collections import defaultdict

from django.db import transaction
from django.db.models import F
from msgspec.structs import asdict

from tafel.group.members import Roster
from tafel.group.models import Group, Score
from tafel.models import Seat
from tafel.rules.season import share_of
from tafel.tournament.models import Tournament
from tafel.tournament.standing import standing_of


def recount(group: Group) -> None:
    """Those that have changed. They settle their own money, so the Kasse is not touched."""
    for changed in group.tournaments.annotate(now=Tournament.NEWS).exclude(counted=F("now")):
        with transaction.atomic():
            # The tournament is locked first, as by its organiser, who may have taken it out.
            if tournament := group.tournaments.select_for_update().filter(pk=changed.pk).first():
                Group.objects.select_for_update().get(pk=group.pk)  # for its guests
                _count(group, tournament)


def _count(group: Group, tournament: Tournament) -> None:
    standing, roster, seats = standing_of(tournament), Roster(group), _seats_by_table(tournament)
    group.sittings.filter(table__tournament=tournament).delete()
    for table in standing.tables:
        games = table.length if table.paper else table.games
        if not (table.is_handed_in and games):
            continue
        sitting = group.sittings.create(
            table_id=table.pk, series=table.series, date=tournament.date, games=games
        )
        members, share = roster.at_seats(seats[table.pk]), share_of(games, len(table.players))
        Score.objects.bulk_create(
            Score(sitting=sitting, member=members[seat], games=games, share=share, **asdict(tally))
            for seat, tally in enumerate(table.tallies, 1)
        )
    Tournament.objects.filter(pk=tournament.pk).update(counted=standing.news)


def _seats_by_table(tournament: Tournament) -> dict[int, list[Seat]]:
    """A name is the same member in every series, even if the group has renamed them in between."""
    seats = Seat.objects.filter(partie__tournament=tournament).select_related("member")
    known = {seat.name: seat.member for seat in seats if seat.member}
    table_of = dict(tournament.tables.values_list("partie", "pk"))
    by_table = defaultdict(list)
    for seat in seats:
        by_table[table_of[seat.partie_id]].append(seat)
    for at_table in by_table.values():
        for seat in at_table:
            if not seat.member and known.get(seat.name) not in [each.member for each in at_table]:
                seat.member = known.get(seat.name)
                seat.save(update_fields=["member"])
    return by_table
