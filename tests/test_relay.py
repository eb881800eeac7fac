"""The relay that takes the browser tests offline, and weighs a page for the benchmarks."""

import socket

import pytest

from tests.relay import LOOPBACK, Relay


def test_it_counts_what_the_server_sends_and_can_be_cut_and_mended():
    with socket.create_server((LOOPBACK, 0)) as server, Relay(server.getsockname()[1]) as relay:
        for sent in (5, 10):
            browser = socket.create_connection((LOOPBACK, relay.port), timeout=5)
            with browser, server.accept()[0] as served:
                browser.sendall(b"18?")
                assert served.recv(9) == b"18?"
                served.sendall(b"passe")
                assert (browser.recv(9), relay.sent) == (b"passe", sent)
                relay.close()
                assert browser.recv(9) == b""
            with pytest.raises(ConnectionRefusedError):
                socket.create_connection((LOOPBACK, relay.port))
            relay.open()
