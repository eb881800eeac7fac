"""What a form gets back when htmx has sent it."""

import pytest
from django.db import OperationalError
from django.test import Client

from tafel.models import StoredLine
from tafel.rules import limits
from tests.cast import words

pytestmark = pytest.mark.django_db

HTMX = {"HX-Request": "true", "HX-Target": "main"}


def test_a_redirect_is_left_to_the_browser(writer):
    game = writer.enter({"points_1": 30})
    response = writer.client.post(writer.path + game, {"points_1": 40}, headers=HTMX)
    assert (response.status_code, response["HX-Redirect"]) == (200, writer.path)
    assert writer.games() == [[40, 0, 0]]


def test_a_redirect_keeps_its_cookies(writer):
    response = writer.client.post(f"{writer.path}rules?deck=german", headers=HTMX)
    assert response["HX-Redirect"] == writer.path
    assert response.cookies["deck"].value == "german"


def test_a_form_with_a_target_of_its_own_stays_on_its_page(writer):
    part = HTMX | {"HX-Target": "stakes"}
    response = writer.client.post(f"{writer.path}stakes", {"stakes": "none"}, headers=part)
    assert (response.status_code, response.get("HX-Redirect")) == (200, None)
    assert b'id="stakes"' in response.content


def test_a_refusal_is_the_same_page_with_its_input(writer):
    game = writer.enter({"points_1": 30})
    response = writer.client.post(writer.path + game, {"points_1": "3,5"}, headers=HTMX)
    assert response.status_code == 422
    assert "keine ganze Zahl" in words(response)
    assert b'value="3,5"' in response.content


def test_an_error_is_plain_text_so_that_the_form_can_stay(writer, monkeypatch):
    def full(*args, **kwargs):
        raise OperationalError("database or disk is full")

    game = writer.enter({"points_1": 30})
    monkeypatch.setattr(StoredLine, "save", full)
    for client, path, number, status, cause in [
        (Client(), writer.watcher().path, "40", 403, "Zuschauen"),
        (Client(enforce_csrf_checks=True), writer.path, "40", 403, "zu alt"),
        (Client(), f"/t/{'x' * 22}/", "40", 404, "Link"),
        (Client(), writer.path, "4" * limits.FORM_BYTES, 413, "64 kB"),
        (Client(), writer.path, "40", 503, "Platte ist voll"),
    ]:
        response = client.post(path + game, {"points_1": number}, headers=HTMX)
        assert response.status_code == status
        assert response["Content-Type"] == "text/plain; charset=utf-8"
        assert cause in response.content.decode()
    assert writer.games() == [[30, 0, 0]]
