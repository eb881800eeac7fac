"""A file becomes a Partie: after a preview on the page, or at once for a script."""

from collections.abc import Iterable
from typing import Any

from django.core import signing
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_noop

from tafel import limits
from tafel.display.preview import preview
from tafel.imports.fields import read_choices
from tafel.imports.files import Source, source_of, sources_in
from tafel.imports.reading import Reading, read_first
from tafel.messages import warn_of
from tafel.models import Quota
from tafel.plain import from_plain, to_plain
from tafel.rules.refusal import Refusal
from tafel.sheets.sheet import Sheet
from tafel.sheets.storage import store
from tafel.views import restoring
from tafel.views.answers import form_page, show
from tafel.views.phone import remember

SALT = "import"


@form_page
def import_list(request: HttpRequest) -> HttpResponse:
    """It cannot ask, so it takes a reading only where no other is plausible."""
    if request.method != "POST":
        return show(request, "import")
    reading = None
    try:
        reading = _read(request)
        if restored := restoring.restored(request, reading.source.json):
            return restored
        response = _begin(request, reading.certain())
    except Refusal as refusal:
        return _refused(request, reading, refusal)
    warn_of(request, reading.notices)
    return response


@form_page
def preview_list(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("import")
    reading = None
    try:
        reading = _read(request)
        if restored := restoring.restored(request, reading.source.json):
            return restored
        sheet = reading.accepted()
        return _begin(request, sheet) if "store" in request.POST else preview_page(request, reading)
    except Refusal as refusal:
        return _refused(request, reading, refusal)


def _read(request: HttpRequest) -> Reading:
    return read_first(sources_sent(request), read_choices(request.POST))


def sources_sent(request: HttpRequest) -> Iterable[Source]:
    """Nothing is stored before the preview is accepted, so its form carries the sheet along."""
    if carried := request.POST.get("source"):
        try:
            return [from_plain(signing.loads(carried, salt=SALT), Source)]
        except signing.BadSignature as error:
            reason = gettext_noop("This preview is no longer valid. Please choose the file again.")
            raise Refusal(reason) from error
    if file := request.FILES.get("file"):
        return sources_in(file)
    if not (text := request.POST.get("text", "")).strip():
        raise Refusal(gettext_noop("Please choose a file, or paste a list."))
    if len(text.encode()) > limits.FILE_BYTES:
        raise limits.TooLarge(limits.FILE_TOO_LARGE)
    return [source_of(text)]


def _begin(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    with transaction.atomic():
        Quota.take(request.META["REMOTE_ADDR"])
        partie = store(sheet)
    return remember(request, redirect("tafel", partie.write_key), partie.write_key)


def _refused(request: HttpRequest, reading: Reading | None, refusal: Refusal) -> HttpResponse:
    if reading and (reading.rows or reading.people):
        return preview_page(request, reading, refusal)
    return show(request, "import", refusal=refusal, pasted=request.POST.get("text", ""))


def preview_page(
    request: HttpRequest, reading: Reading, refusal: Refusal | None = None, **more: Any
) -> HttpResponse:
    source = signing.dumps(to_plain(reading.source), salt=SALT, compress=True)
    context: dict[str, Any] = {
        "source": source,
        "action": reverse("preview"),
        "another": reverse("import"),
    }
    return show(request, "preview", refusal=refusal, **context | preview(reading) | more)
