"""The tournaments that count for a group's season: each list that is handed in is one sitting."""

from django.db import transaction
from django.db.models import F

from tafel.groups.members import Roster
from tafel.models import Group, Score, Seat, Sitting, Tournament
from tafel.rules.season import share_of
from tafel.tournaments.standing import standing_of


def recount(group: Group) -> None:
    """Those that have changed. They settle their own money, so the Kasse is not touched."""
    for tournament in group.tournaments.annotate(now=Tournament.NEWS).exclude(counted=F("now")):
        standing = standing_of(tournament)
        seats = Seat.objects.filter(partie__tournament=tournament)
        names = {row[:2]: row[2] for row in seats.values_list("partie__table", "number", "name")}
        with transaction.atomic():
            Group.objects.select_for_update().get(pk=group.pk)  # for its guests
            roster = Roster(group)
            group.sittings.filter(table__tournament=tournament).delete()
            for table in standing.tables:
                if not table.is_handed_in:
                    continue
                games = table.length if table.paper else table.games
                if not games:
                    continue
                sitting = Sitting.objects.create(
                    group=group,
                    table_id=table.pk,
                    series=table.series,
                    date=tournament.date,
                    games=games,
                )
                scores = {}
                for seat, tally in enumerate(table.tallies, 1):
                    name = names[table.pk, seat]
                    member = roster.get(name) or roster.add(name, is_guest=True)
                    score = Score(sitting=sitting, member=member, games=games, **tally._asdict())
                    score.share = share_of(games, len(table.players))
                    scores[member] = score  # two spellings of one member count once
                Score.objects.bulk_create(scores.values())
            Tournament.objects.filter(pk=tournament.pk).update(counted=standing.news)
