"""The line between a browser and the server: it can be cut, and it counts what comes down it."""

import socket
import threading
from contextlib import suppress
from typing import Self

LOOPBACK = "127.0.0.1"


class Relay:
    """Passes its own port on to the server's. Closed, it is a phone without reception."""

    def __init__(self, server_port: int) -> None:
        self.server_port = server_port
        self.port = 0  # any free one at first, and the same one ever after
        self.sent = 0  # bytes from the server, headers included
        self._sockets: set[socket.socket] = set()
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        self.open()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def open(self) -> None:
        listener = socket.create_server((LOOPBACK, self.port))
        self.port = listener.getsockname()[1]
        self._sockets.add(listener)
        threading.Thread(target=self._accept, args=[listener], daemon=True).start()

    def close(self) -> None:
        """Refuses new connections, and cuts those that stand, such as a live stream."""
        with self._lock:
            for each in self._sockets:
                _hang_up(each)
            self._sockets.clear()

    def _accept(self, listener: socket.socket) -> None:
        with suppress(OSError):  # the relay was closed
            while True:
                self._connect(listener.accept()[0], listener)

    def _connect(self, browser: socket.socket, listener: socket.socket) -> None:
        with self._lock:
            if listener not in self._sockets:  # it came in just as the relay closed
                _hang_up(browser)
                return
            try:
                server = socket.create_connection((LOOPBACK, self.server_port))
            except OSError:
                _hang_up(browser)
                return
            self._sockets |= {browser, server}
        for way in [(browser, server, False), (server, browser, True)]:
            threading.Thread(target=self._carry, args=way, daemon=True).start()

    def _carry(self, source: socket.socket, target: socket.socket, counted: bool) -> None:
        with suppress(OSError):
            while chunk := source.recv(65536):
                if counted:
                    with self._lock:
                        self.sent += len(chunk)
                target.sendall(chunk)
        # Otherwise the browser would send its next request down a line that the server has left.
        with self._lock:
            for each in (source, target):
                _hang_up(each)
                self._sockets.discard(each)


def _hang_up(connection: socket.socket) -> None:
    """Closing alone would not wake the thread that waits on it."""
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
