"""Changes to who sits at the table. Written lines stay as they are."""

from collections.abc import Iterable, Mapping

from django.utils.translation import gettext_noop

from tafel import limits
from tafel.models.partie import Partie
from tafel.models.progress import progress
from tafel.rules.refusal import Refusal
from tafel.rules.seating import GAMES_PER_PLAYER, check_table_size


def check_distinct(names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if name.casefold() in seen:
            raise Refusal(
                gettext_noop("“%(text)s” is there twice. Add an initial to tell them apart."),
                text=name,
            )
        seen.add(name.casefold())


def rename(partie: Partie, names: Mapping[int, str]) -> None:
    with partie.changing():
        check_distinct({**partie.names, **names}.values())
        for number, name in names.items():
            partie.seats.filter(number=number).update(name=name)


def join(partie: Partie, name: str, after: int | None, longer: bool = False) -> None:
    """Seat someone to the left of `after`, or last. Who comes back gets their old column."""
    with partie.changing():
        known = {other.casefold(): number for number, other in partie.names.items()}
        seat = known.get(name.casefold(), len(known) + 1)
        if seat in partie.lineup:
            raise Refusal(gettext_noop("%(name)s is already at the table."), seat=seat)
        if seat > limits.SEATS:
            raise Refusal(limits.TOO_MANY_SEATS, most=limits.SEATS)
        check_table_size(len(partie.lineup) + 1, partie.rules)
        partie.next_dealer = progress(partie).deal.dealer
        partie.seats.get_or_create(number=seat, defaults={"name": name})
        place = partie.lineup.index(after) + 1 if after in partie.lineup else len(partie.lineup)
        partie.lineup.insert(place, seat)
        if longer:
            partie.length = GAMES_PER_PLAYER * len(partie.lineup)


def leave(partie: Partie, seat: int) -> None:
    with partie.changing():
        if seat not in partie.lineup:
            return
        check_table_size(len(partie.lineup) - 1, partie.rules)
        deal = progress(partie).deal
        partie.next_dealer = deal.clockwise[0] if deal.dealer == seat else deal.dealer
        partie.lineup.remove(seat)
