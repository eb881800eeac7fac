"""The Endstand with its statistics and money; Werten, and what comes after it."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST, require_safe

from tafel.display.chart import chart
from tafel.forms.fields import Fields, number
from tafel.forms.setup import read_stakes, stake_fields
from tafel.models import Conflict, Partie, Quota
from tafel.rules.money import payments
from tafel.rules.refusal import Refusal
from tafel.sheets import summary
from tafel.sheets.storage import sheet_of
from tafel.views.access import readable, writable
from tafel.views.answers import form_page, show
from tafel.views.phone import remember


@require_safe
def standings(request: HttpRequest, key: str) -> HttpResponse:
    partie = readable(key)
    try:
        return page(request, partie, series=number(request.GET, "series"))
    except Refusal as refusal:
        return page(request, partie, refusal)


@require_POST
def stakes(request: HttpRequest, key: str) -> HttpResponse:
    partie = writable(key)
    try:
        partie.set_stakes(read_stakes(request.POST))
    except Refusal as refusal:
        return page(request, partie, refusal, typed=request.POST)
    return redirect(reverse("standings", args=[key]) + "#money")


@form_page
def close(request: HttpRequest, key: str) -> HttpResponse:
    partie = writable(key)
    stale = request.POST.get("version", "") not in ("", str(partie.version))
    if partie.closed:
        return redirect("standings", key)
    if request.method == "POST" and not stale:
        return _set_closed(request, partie, True, then="standings")
    sheet = sheet_of(partie)
    refusal = (
        Conflict(gettext_noop("The list has changed. This is how it stands now."))
        if stale
        else None
    )
    return show(request, "close", partie, refusal, sheet=sheet, places=sheet.places)


@require_POST
def reopen(request: HttpRequest, key: str) -> HttpResponse:
    return _set_closed(request, writable(key), False, then="tafel")


@require_POST
def revanche(request: HttpRequest, key: str) -> HttpResponse:
    partie = writable(key)
    try:
        with transaction.atomic():
            Quota.take(request.META["REMOTE_ADDR"])
            next_key = partie.revanche().write_key
    except Refusal as refusal:
        return page(request, partie, refusal)
    return remember(request, redirect("tafel", next_key), next_key)


def _set_closed(request: HttpRequest, partie: Partie, closed: bool, then: str) -> HttpResponse:
    try:
        partie.set_closed(closed)
    except Refusal as refusal:
        return page(request, writable(partie.write_key), refusal)
    return redirect(then, partie.write_key)


def page(
    request: HttpRequest,
    partie: Partie,
    refusal: Refusal | None = None,
    series: int | None = None,
    typed: Fields | None = None,
) -> HttpResponse:
    whole = sheet_of(partie)
    sheet = whole.only(series)
    names = sheet.names
    return show(
        request,
        "standings",
        partie,
        refusal,
        sheet=sheet,
        places=sheet.places,
        all_series=range(1, whole.series_count + 1) if whole.series_count > 1 else (),
        breakdown=summary.breakdown(sheet),
        chart=chart(sheet),
        balances=[(name, sheet.balances[seat]) for seat, name in names.items()],
        payments=[(names[a], names[b], cents) for a, b, cents in payments(sheet.balances)],
        beaten=summary.beaten(sheet),
        text=summary.as_text(sheet),
        exports=[("pdf", "PDF"), ("xlsx", "Excel"), ("csv", "CSV"), ("json", "JSON")],
        values=typed or stake_fields(sheet.stakes),
        stakes_open=typed is not None,
    )
