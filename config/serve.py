"""Serving: make the database current, say where the Tafel is, and run uvicorn."""

import io
import signal
import socket
import sys

import segno
import uvicorn
from django.conf import settings
from django.core.management import call_command
from django.db import connection

from config.folder import setting_up
from config.upkeep import migrate
from tafel.host.embedded import checkpoint_wal
from tafel.web.addresses import lan_addresses


def serve(lan: bool, port: int, workers: int) -> None:
    host = "0.0.0.0" if lan else "127.0.0.1"
    try:
        with socket.create_server((host, port)) as probe:
            port = probe.getsockname()[1]
    except (OSError, OverflowError):
        sys.exit(f"Port {port} is in use or not allowed. Choose another with --port.")
    # Exit through `finally`, whose checkpoint leaves all data in the main database file.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        migrate()
        with setting_up():
            collect_static_files()
        announce(lan, port)
        run(host, port, workers)
    finally:
        if connection.connection:
            checkpoint_wal()
        connection.close()


def collect_static_files() -> None:
    done = settings.STATIC_ROOT / ".collected"
    if not done.exists():
        # Leave out the bundles' sources, and the htmx files that no page loads.
        unused = ["js", "components", "ext", "htm*x-4*", "htmx-2.js"]
        call_command("collectstatic", interactive=False, clear=True, verbosity=0, ignore=unused)
        done.touch()


def run(host: str, port: int, workers: int) -> None:
    uvicorn.run(
        "config.asgi:application",
        host=host,
        port=port,
        workers=workers,
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,  # the paths hold the keys
        server_header=False,
        timeout_keep_alive=75,  # longer than a proxy's, so that it is the proxy that hangs up
        timeout_graceful_shutdown=1,  # open streams would block Ctrl-C for ever
    )


def announce(lan: bool, port: int) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    print(f"Skat-Tafel: {settings.PUBLIC_URL or f'http://localhost:{port}'}/")
    print(f"Data folder: {settings.DATA}")
    if settings.PUBLIC_URL:
        return
    addresses = [f"http://{address}:{port}/" for address in lan_addresses()]
    if not lan:
        print("Only this computer can open it. Start it with --lan to let phones in.")
    elif addresses:
        print(f"For phones in this network: {' or '.join(addresses)}")
        segno.make_qr(addresses[0]).terminal(compact=True)
    else:
        print("This computer is in no network, so phones cannot reach it yet.")
