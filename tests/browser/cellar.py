"""What the tests of an evening with no connection share."""

import re
import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.server import Server

NAMES = ["Anna", "Bernd", "Cem"]


@pytest.fixture
def server(new_data_folder, database_url):
    """One of its own for each test, which stops it."""
    with Server(new_data_folder(), DATABASE_URL=database_url) as server:
        yield server


def hanging(port):
    """Takes connections in the server's place, and never answers."""
    return socket.create_server(("127.0.0.1", port))


class BadGateway(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_error(502)

    do_POST = do_GET


@contextmanager
def answering_502(port):
    with ThreadingHTTPServer(("127.0.0.1", port), BadGateway) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield
        finally:
            proxy.shutdown()


def after_one_visit(phone):
    hands = phone("/", secure=True)
    hands.page.wait_for_function("() => navigator.serviceWorker.controller")
    return hands


def begin(hands, *house_rules, scoring=None):
    hands.page.goto("/")
    for field, name in zip(hands.page.locator("[name=player]").all(), NAMES, strict=False):
        field.fill(name)
    if scoring:
        hands.key("scoring", scoring)
    if house_rules:
        hands.tap("summary:has-text('Hausregeln')")
    for rule in house_rules:
        hands.key(rule)
    hands.tap("text=Partie beginnen")
    hands.expect_totals(0, 0, 0)


def all_sent(hands):
    is_empty = "() => !Object.keys(localStorage).join().includes('outbox:')"
    hands.page.wait_for_function(is_empty, polling=100, timeout=60_000)


def path_of(hands):
    return re.search(r"/t/[\w-]+/", hands.page.url)[0]


def from_the_menu(hands, text):
    hands.tap(".menu summary")
    hands.tap(f".menu .link:has-text('{text}')")


def score(hands):
    hands.tap(".bar >> text=Werten")
    hands.tap("button:has-text('Jetzt werten')")
    expect(hands.find("h1:has-text('Endstand')")).to_be_visible()
