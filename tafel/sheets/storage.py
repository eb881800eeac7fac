"""Between the database and a `Sheet`."""

from django.db import transaction

from tafel.models import Game, Partie
from tafel.models.raw_lines import raw_lines
from tafel.plain import to_plain
from tafel.sheets.sheet import Record, Sheet


def sheet_of(partie: Partie, watch_url: str = "") -> Sheet:
    records = tuple(
        Record(
            game.line,
            game.uuid,
            tuple(game.earlier_lines),
            bool(game.inserted),
            bool(game.struck),
            game.bock_called,
        )
        for game in raw_lines(partie)
    )
    return Sheet(
        names=partie.names,
        rules=partie.rules,
        length=partie.length,
        lineup=tuple(partie.lineup),
        records=records,
        next_dealer=partie.next_dealer,
        bock_called=partie.bock_called,
        stakes=partie.stakes,
        closed=partie.closed,
        started=partie.started,
        watch_url=watch_url,
    )


@transaction.atomic
def store(sheet: Sheet) -> Partie:
    """As a new Partie. The readers have put every line through `score`."""
    partie = Partie.start(
        sheet.names,
        sheet.rules,
        sheet.length,
        lineup=list(sheet.lineup),
        next_dealer=sheet.next_dealer,
        bock_called=sheet.bock_called,
        stakes_data=to_plain(sheet.stakes),
        closed=sheet.closed,
        started=sheet.started,
    )
    partie.series.create(
        number=1, length=sheet.length, rules_data=partie.rules_data, stakes_data=partie.stakes_data
    )
    games = []
    for position, record in enumerate(sheet.records, 1):
        game = Game(
            partie=partie,
            position=position,
            series=1,
            version=partie.version,
            uid=record.uid,
            earlier=to_plain(record.earlier),
            inserted=record.inserted,
            struck=record.struck,
            bock_called=record.bock_called,
        )
        game.line = record.line
        games.append(game)
    Game.objects.bulk_create(games)
    return partie
