"""What a Partie is called, when it was played, and a note on it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from tafel.rules.refusal import Refusal
from tafel.web.access import managed
from tafel.web.answers import form_page, show
from tafel.web.details import DetailsForm


@form_page
def details(request: HttpRequest, key: str) -> HttpResponse:
    partie = managed(key)
    back = reverse("standings" if request.GET.get("from") == "standings" else "tafel", args=[key])
    form, refused = DetailsForm.showing(partie), None
    if request.method == "POST":
        form = DetailsForm(request.POST)
        try:
            form.save(partie)
            return redirect(back)
        except Refusal as refusal:
            refused = refusal
    return show(request, "details", partie, refused, form=form, back=back)
