"""A list as a file, out and in."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_safe

from tafel.addresses import shared_url
from tafel.forms.fields import flag, number
from tafel.models import Quota
from tafel.rules.refusal import Refusal
from tafel.sheets import formats
from tafel.sheets.storage import sheet_of, store
from tafel.views import endstand
from tafel.views.access import readable
from tafel.views.answers import form_page, show
from tafel.views.phone import remember


@require_safe
def export(request: HttpRequest, key: str, suffix: str) -> HttpResponse:
    partie = readable(key)
    if suffix not in formats.CONTENT_TYPES:
        raise Http404
    watch_url = shared_url(request, reverse("tafel", args=[partie.watch_key]))
    try:
        sheet = sheet_of(partie, watch_url).only(number(request.GET, "series"))
    except Refusal as refusal:
        return endstand.page(request, partie, refusal)
    response = HttpResponse(formats.write(sheet, suffix), formats.CONTENT_TYPES[suffix])
    name = formats.file_name(sheet, suffix)
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


@form_page
def import_list(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return show(request, "import", values=request.GET)
    try:
        if not (file := request.FILES.get("file")):
            raise Refusal(gettext_noop("Please choose a file."))
        reading = formats.read(file, running=flag(request.POST, "running"))
        with transaction.atomic():
            Quota.take(request.META["REMOTE_ADDR"])
            partie = store(reading.sheet)
    except Refusal as refusal:
        return show(request, "import", refusal=refusal, values=request.POST)
    for notice in reading.notices:
        messages.warning(request, notice)
    if reading.unconfirmed:
        messages.info(request, reading.unconfirmed, extra_tags="running")
    return remember(request, redirect("tafel", partie.write_key), partie.write_key)
