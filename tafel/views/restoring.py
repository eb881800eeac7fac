"""A Skatrunde or a tournament comes back from its JSON."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_noop

from tafel import limits
from tafel.imports import group_export, json_export, tournament_export
from tafel.models import Quota
from tafel.rules.refusal import Refusal
from tafel.views.answers import form_page, show
from tafel.views.phone import remember

# By a field that only its file has: how each is restored, and its front page.
KINDS = {
    "members": (group_export.restore, "group"),
    "entrants": (tournament_export.restore, "tournament"),
}
ONLY_THE_RESULT = gettext_noop(
    "This file holds only a result, as it was saved with a link to watch. "
    "The backup is the JSON that the organiser or whoever keeps the Skatrunde gets."
)


@form_page
def restore(request: HttpRequest) -> HttpResponse:
    """Apart from the other imports, as these files are larger than those may be."""
    if request.method != "POST":
        return show(request, "restore")
    try:
        if not (file := request.FILES.get("file")):
            raise Refusal(gettext_noop("Please choose a file."))
        if (file.size or 0) > limits.BACKUP_BYTES:
            raise limits.TooLarge(limits.BACKUP_TOO_LARGE)
        if response := restored(request, file.read()):
            return response
        raise Refusal(gettext_noop("This is not the JSON of a Skatrunde or a tournament."))
    except Refusal as refusal:
        return show(request, "restore", refusal=refusal)


def restored(request: HttpRequest, content: bytes | str) -> HttpResponse | None:
    """None where it is neither."""
    fields = json_export.fields_in(content)
    for field in KINDS.keys() & fields:
        store, page = KINDS[field]
        with transaction.atomic():
            Quota.take(request.META["REMOTE_ADDR"])
            key = store(content).write_key
        return remember(request, redirect(page, key), key)
    if {"table", "ranking"} & set(fields):
        raise Refusal(ONLY_THE_RESULT)
    return None
