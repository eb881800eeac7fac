"""Django's SQLite backend, with writers that queue.

SQLite lets a waiting writer sleep and try again, for longer each time, so that those who came
last get in first. Here the threads of a process wait for a lock instead, which is handed on at
once. Several processes still leave it to SQLite.
"""

import sqlite3
from threading import Lock

from django.db import OperationalError
from django.db.backends.sqlite3 import base

_turn = Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    has_turn = False

    def _start_transaction_under_autocommit(self) -> None:
        if not _turn.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
            busy = sqlite3.OperationalError("database is locked")
            busy.sqlite_errorcode = sqlite3.SQLITE_BUSY
            raise OperationalError(*busy.args) from busy
        self.has_turn = True
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._hand_on()
            raise

    def set_autocommit(
        self, autocommit: bool, force_begin_transaction_with_broken_autocommit: bool = False
    ) -> None:
        """Releases the write lock. Django turns autocommit on after every transaction."""
        if autocommit:
            self._hand_on()
        super().set_autocommit(autocommit, force_begin_transaction_with_broken_autocommit)

    def close(self) -> None:
        self._hand_on()
        super().close()

    def _hand_on(self) -> None:
        if self.has_turn:
            self.has_turn = False
            _turn.release()
