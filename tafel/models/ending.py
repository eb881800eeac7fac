"""Werten, and the Revanche after it."""

from django.utils.translation import gettext_noop

from tafel.models.partie import Conflict, Partie


def close(partie: Partie, version: int | None = None) -> None:
    """Only the list that the table saw, where it says which that was."""
    with partie.locked():
        if partie.closed:
            return
        if version not in (None, partie.version):
            raise Conflict(gettext_noop("The list has changed. This is how it stands now."))
        partie.closed = True
        partie.save_version()
        if revanche := revanche_of(partie):
            _renew(revanche, partie)


def reopen(partie: Partie) -> None:
    with partie.changing(even_if_closed=True):
        partie.closed = False


def revanche_of(partie: Partie) -> Partie | None:
    if not partie.revanche_key:
        return None
    return Partie.objects.filter(write_key=partie.revanche_key, closed=False).first()


def start_revanche(partie: Partie) -> Partie:
    """The same people and rules again. A second tap, or a second phone, joins that Partie."""
    with partie.locked():
        if revanche := revanche_of(partie):
            return revanche
        length = partie.length if partie.length_chosen else None
        carried = {"stakes_data": partie.stakes_data, "title": partie.title}
        revanche = Partie.start(_seated(partie), partie.rules, length, **carried)
        partie.revanche_key = revanche.write_key
        partie.save_version()
        return revanche


def _renew(revanche: Partie, partie: Partie) -> None:
    """A Revanche that was begun too early, and has no line, takes the people and rules of now."""
    with revanche.locked():
        if revanche.games.filter(struck=False).exists():
            return
        revanche.games.all().delete()
        revanche.seats.all().delete()
        revanche.seat(_seated(partie))
        revanche.lineup, revanche.next_dealer = list(_seated(partie)), None
        for name in ("rules_data", "stakes_data", "length", "length_chosen"):
            setattr(revanche, name, getattr(partie, name))
        revanche.bock_called = 0
        revanche.save_version()


def _seated(partie: Partie) -> dict[int, str]:
    return {number: partie.names[seat] for number, seat in enumerate(partie.lineup, 1)}
