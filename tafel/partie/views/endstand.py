"""The Endstand with its statistics and money; Werten, and what comes after it."""

from dataclasses import replace

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.middleware import HtmxDetails

from tafel.files import outcome, summary
from tafel.files.chart import chart
from tafel.files.exports.formats import file_name
from tafel.files.pictures.evening import poster_of
from tafel.files.pictures.poster import draw
from tafel.files.sheet import Sheet
from tafel.models import Partie, Quota
from tafel.partie import ending, terms
from tafel.partie.storage import sheet_of
from tafel.rules.refusal import Refusal
from tafel.web.access import managed, readable, writable
from tafel.web.answers import download, form_page, show
from tafel.web.fields import Fields, number
from tafel.web.phone import remember
from tafel.web.preferences import preference
from tafel.web.setup import read_stakes, stake_fields


@require_safe
def standings(request: HttpRequest, key: str) -> HttpResponse:
    partie = readable(key)
    if partie.has_paper:  # its own lines are not the result
        return redirect("tafel", key)
    if HtmxDetails(request) and request.GET.get("since") == str(partie.version):
        return HttpResponse()  # an open page asks for news, and there is none
    return page(request, partie)


@require_safe
def picture(request: HttpRequest, key: str) -> HttpResponse:
    partie = readable(key)
    try:
        sheet = _chosen(request, sheet_of(partie))
    except Refusal as refusal:
        return page(request, partie, refusal)
    poster = poster_of(sheet, preference(request, "deck"))
    return download(draw(poster), "image/png", file_name(sheet, "png"))


@require_POST
def stakes(request: HttpRequest, key: str) -> HttpResponse:
    partie = managed(key)
    try:
        _chosen(request, sheet_of(partie))  # refuses a series that does not exist
        terms.set_stakes(partie, read_stakes(request.POST), number(request.GET, "series"))
    except Refusal as refusal:
        return page(request, partie, refusal, typed=request.POST)
    if HtmxDetails(request):
        return page(request, partie)
    return redirect(reverse("standings", args=[key], query=request.GET, fragment="money"))


@form_page
def close(request: HttpRequest, key: str) -> HttpResponse:
    partie = writable(key)
    if partie.closed:
        return redirect("standings", key)
    refused = None
    if request.method == "POST":
        try:
            ending.close(partie, number(request.POST, "version"))
            return redirect("standings", key)
        except Refusal as refusal:
            partie, refused = writable(key), refusal
    sheet = sheet_of(partie)
    return show(request, "close", partie, refused, sheet=sheet, places=sheet.places)


@require_POST
def reopen(request: HttpRequest, key: str) -> HttpResponse:
    try:
        ending.reopen(managed(key))
    except Refusal as refusal:
        return page(request, writable(key), refusal)
    return redirect("tafel", key)


@require_POST
def revanche(request: HttpRequest, key: str) -> HttpResponse:
    partie = managed(key)
    try:
        with transaction.atomic():
            Quota.take(request.META["REMOTE_ADDR"])
            next_key = ending.start_revanche(partie).write_key
    except Refusal as refusal:
        return page(request, partie, refusal)
    return remember(request, redirect("tafel", next_key), next_key)


def _chosen(request: HttpRequest, whole: Sheet) -> Sheet:
    """The series that the address names. It is final once it is ended or the next has begun."""
    sheet = whole.only(number(request.GET, "series"))
    if sheet.series_no is None:
        return sheet
    is_over = sheet.series_no < len(whole.series) or whole.series[-1].ended
    return replace(sheet, closed=True) if is_over else sheet


def page(
    request: HttpRequest,
    partie: Partie,
    refusal: Refusal | None = None,
    typed: Fields | None = None,
) -> HttpResponse:
    whole = sheet_of(partie)
    try:
        sheet = _chosen(request, whole)
    except Refusal as no_such_series:
        sheet, refusal = whole, refusal or no_such_series
    return show(
        request,
        "standings",
        partie,
        refusal,
        sheet=sheet,
        query=f"?series={sheet.series_no}" if sheet.series_no else "",
        all_series=range(1, len(whole.series) + 1) if len(whole.series) > 1 else (),
        has_begun=bool(whole.lines),
        verdict=outcome.verdict(sheet),
        places=sheet.places,
        dues=outcome.dues(sheet),
        chart=chart(sheet),
        awards=outcome.awards(sheet, preference(request, "deck")),
        breakdown=summary.breakdown(sheet),
        balances=[(seat, sheet.balances[seat]) for seat in sheet.people],
        kitty=sheet.settlement.into_kitty.total(),
        stakes_in_words=outcome.stakes_in_words(sheet),
        rules_in_words=outcome.rules_in_words(sheet),
        text=outcome.as_text(sheet),
        exports=[("pdf", "PDF"), ("xlsx", "Excel"), ("csv", "CSV"), ("json", "JSON")],
        values=typed or stake_fields(sheet.series[-1].stakes if sheet.series else sheet.stakes),
        stakes_refused=typed is not None,
    )
