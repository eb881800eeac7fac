import pytest

from tests import chromium
from tests.browser.hands import Hands
from tests.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory, database_url):
    with Server(tmp_path_factory.mktemp("server") / "data", DATABASE_URL=database_url) as server:
        yield server


@pytest.fixture
def phone(server):
    """Opens a path on a new phone: over plain http, or with `secure` as under https."""
    if not chromium.find():
        pytest.skip(f"None of {', '.join(chromium.PROGRAMS)} is on the PATH")
    faults = []

    def open_on_phone(path, secure=False, **options):
        origin = server.url if secure else server.url.replace("localhost", chromium.LAN_HOST)
        context = chromium.phone(browser, base_url=origin, **options)
        context.on("weberror", lambda fault: faults.append(fault.error.stack))
        context.on("console", lambda said: "Security Policy" in said.text and faults.append(said))
        context.on("request", lambda sent: sent.url.startswith(origin) or faults.append(sent.url))
        page = context.new_page()
        page.goto(path)
        return Hands(page)

    # A browser for each test: closing a context can wait for ever, but a stuck browser is killed.
    with chromium.launched() as browser:
        yield open_on_phone
    assert faults == []
