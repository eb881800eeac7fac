"""A Partie that began on a phone reaches the server, with the keys that the phone chose."""

import re
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from typing import Any

from django.apps import apps
from django.db import transaction

from tafel.models import Partie, Quota, TakenKey
from tafel.partie.ending import link_revanche
from tafel.partie.setup_fields import RulesFields, StakesFields
from tafel.rules import limits
from tafel.rules.refusal import Refusal
from tafel.rules.seating import check_distinct
from tafel.web.door import Change
from tafel.web.fields import CANNOT_BE, player_name, whole_number
from tafel.web.inputs import Input, SeatedNames
from tafel.web.visit import Visit

# The server's own keys never end in "p", so a phone cannot choose one that any of its Partien had.
PHONES_KEY = re.compile(r"[-_0-9A-Za-z]{21}p")


class BeginForm(RulesFields, StakesFields, Change[None]):
    """It does nothing if one of the keys has been taken before."""

    seated = SeatedNames()
    order = Input(blank="")
    watch = Input(blank="")
    group = Input(blank="")  # the keeper's key
    follows = Input(blank="")  # the key to write of the Partie whose Revanche it is

    def __init__(self, visit: Visit[None], write_key: str, started: datetime) -> None:
        super().__init__(visit)
        self.write_key, self.started = write_key, started

    def save(self) -> None:
        given = self.cleaned_data
        keys = {self.write_key, given["watch"]}
        if len(keys) < 2 or not all(map(PHONES_KEY.fullmatch, keys)):
            raise Refusal(CANNOT_BE, field="watch")
        names, lineup = self._people()
        digests = [sha256(key.encode()).hexdigest() for key in sorted(keys)]
        if TakenKey.objects.filter(digest__in=digests).exists():
            return
        Quota.take(self.visit.request.META["REMOTE_ADDR"])
        if not all(TakenKey.objects.get_or_create(digest=digest)[1] for digest in digests):
            return  # another tab was quicker

        # A link that has been replaced since is no reason to refuse the games.
        before = Partie.objects.filter(write_key=given["follows"], tournament=None).first()
        groups: Any = apps.get_model("tafel", "Group").objects
        group = before.group if before else groups.filter(write_key=given["group"]).first()
        if first_lock := before or group:
            first_lock.lock()
        partie = Partie.start(
            names,
            given["rules"],
            given["length"],
            lineup=lineup,
            stakes=given["stakes"],
            write_key=self.write_key,
            watch_key=given["watch"],
            started=self.started,
            title=before.title if before else group.name if group else "",
        )
        if before:
            link_revanche(before, partie)
        elif group:
            with suppress(Refusal), transaction.atomic():  # a full group
                group.adopt(partie)

    def _people(self) -> tuple[dict[int, str], list[int]]:
        names = {seat: player_name(name) for seat, name in self.cleaned_data["seated"].items()}
        check_distinct(names.values())
        lineup = [whole_number(each) or 0 for each in self.cleaned_data["order"].split(",")]
        are_seats = all(1 <= seat <= limits.SEATS for seat in names)
        if not are_seats or len(set(lineup) & set(names)) < len(lineup):
            raise Refusal(CANNOT_BE, field="seated")
        return names, lineup
