"""A list as a file."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from tafel.files.exports import formats
from tafel.partie.storage import sheet_of
from tafel.partie.views import endstand
from tafel.rules.refusal import Refusal
from tafel.web.access import readable
from tafel.web.addresses import shared_url
from tafel.web.answers import download
from tafel.web.fields import number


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
    name = formats.file_name(sheet, suffix)
    return download(formats.write(sheet, suffix), formats.CONTENT_TYPES[suffix], name)
