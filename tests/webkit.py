"""Debian's WebKitGTK at the size of a phone: the engine of every browser on an iPhone."""

import os
import shutil
import subprocess
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

PACKAGES = "webkit2gtk-driver xvfb"
# GLib takes this name for loopback without asking anybody. WebKit trusts all of `*.localhost` as it
# does https, but not with the final dot: so this is plain http, like a laptop in the pub's Wi-Fi.
LAN_HOST = "tafel.localhost."
# Without this the toolbar's buttons hold the window wider than any phone.
NARROW_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0; border-width: 0; }"


def find() -> str | None:
    """The browser, if all that it takes to drive it is installed."""
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        return None
    return next(map(str, Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")), None)


@contextmanager
def launched(width: int = 390, height: int = 664) -> Iterator[WebKitGTK]:
    """A German phone that has seen no page yet."""
    options = WebKitGTKOptions()
    options.binary_location = find() or ""
    options.add_argument("--automation")
    with _display() as display, TemporaryDirectory(ignore_cleanup_errors=True) as home:
        service = WebKitGTKService(env=_environment(display, Path(home)))
        with warnings.catch_warnings():  # Selenium warns of the way that it calls itself
            warnings.filterwarnings("ignore", "setting remote_server_addr", DeprecationWarning)
            browser = WebKitGTK(options, service)
        with browser:
            _resize(browser, width, height)
            yield browser


@contextmanager
def _display() -> Iterator[str]:
    """Xvfb picks a free number itself, and tells it once it is ready."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1024x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            number = xvfb.stdout.readline().strip()
            assert number, "Xvfb did not start"
            yield f":{number}"
        finally:
            xvfb.terminate()


def _environment(display: str, home: Path) -> dict[str, str]:
    """Nothing of the developer's desktop: not its settings, its proxy or its message bus."""
    theme = home / ".config" / "gtk-3.0" / "gtk.css"
    theme.parent.mkdir(parents=True)
    theme.write_text(NARROW_TOOLBAR)
    return {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "DISPLAY": display,
        "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        "LANG": "C.UTF-8",  # it then asks for no language, and gets the German pages
        "GTK_OVERLAY_SCROLLING": "1",
        "NO_AT_BRIDGE": "1",
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    }


def _resize(browser: WebKitGTK, width: int, height: int) -> None:
    """The size is the page's, so the window needs the toolbar's height on top."""
    toolbar = browser.execute_script("return outerHeight - innerHeight")
    browser.set_window_size(width, height + toolbar)
