"""A group's money."""

from uuid import UUID, uuid4

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST

from tafel.files.outcome import stakes_sentence
from tafel.group.kasse import book, kasse_of
from tafel.group.models import Group, Payment
from tafel.group.views.access import for_members, season_asked, show_season, writable
from tafel.rules.money import payments
from tafel.rules.refusal import Refusal
from tafel.web.amounts import read_cents
from tafel.web.answers import form_page
from tafel.web.details import one_line, read_date
from tafel.web.fields import Fields, number, text, uuid


@form_page
def kasse(request: HttpRequest, key: str) -> HttpResponse:
    if request.method != "POST":
        return _page(request, for_members(key))
    group = writable(key)
    try:
        book(group, _payment(group, request.POST))
    except Refusal as refusal:
        return _page(request, group, refusal)
    return redirect("kasse", key)


@require_POST
def delete_payment(request: HttpRequest, key: str, uid: UUID) -> HttpResponse:
    group = writable(key)
    with group.changing():
        group.payments.filter(uid=uid).delete()
    return redirect("kasse", key)


def _payment(group: Group, sent: Fields) -> Payment:
    payer, payee = (
        get_object_or_404(group.members, number=n) if (n := number(sent, side)) else None
        for side in ("payer", "payee")
    )
    if payee and payer in (None, payee):
        raise Refusal(gettext_noop("Someone else has to pay %(text)s."), text=payee.name)
    return Payment(
        uid=uuid(sent, "uid"),
        date=read_date(sent) or timezone.localdate(),
        payer=payer,
        payee=payee,
        cents=read_cents(text(sent, "amount")),
        note=one_line("note", text(sent, "note")),
    )


def _page(request: HttpRequest, group: Group, refusal: Refusal | None = None) -> HttpResponse:
    season, no_such_season = season_asked(request, group)
    now, members = kasse_of(group), season.members
    debts = [(members[a], members[b], cents) for a, b, cents in payments(now.from_others)]
    owed = [
        (members[pk], None, cents) for pk, cents in now.owed_to_kitty.most_common() if cents > 0
    ]
    return show_season(
        request,
        "kasse",
        season,
        refusal or no_such_season,
        values=request.POST,
        tariff=stakes_sentence(group.stakes),
        in_kitty=now.in_kitty,
        still_owed=sum(cents for *_, cents in owed),
        debts=[
            (*each, f"{each[2] // 100}.{each[2] % 100:02}", uuid4()) for each in [*debts, *owed]
        ],
        in_advance=[(members[pk], -cents) for pk, cents in now.owed_to_kitty.items() if cents < 0],
        payments=group.payments.select_related("payer", "payee").order_by("-date", "-pk"),
        uid=uuid4(),
    )
