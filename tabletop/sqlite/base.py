"""Under ASGI each request has a new thread, and so would have a new connection.

That connection would parse the schema again, and on closing copy the whole write-ahead log into the database.
"""

import sqlite3
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from django.db.backends.sqlite3 import base

MAX_IDLE = 8


class Idle(NamedTuple):
    connection: sqlite3.Connection
    inode: int


class DatabaseWrapper(base.DatabaseWrapper):
    idle: ClassVar[deque[Idle] | None] = None

    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        self._inode = _inode_of(conn_params["database"])
        # Another thread may take the last one first.
        with suppress(IndexError):
            while self.idle:
                connection, inode = self.idle.pop()
                # A restore puts a new file in the place of a damaged one.
                if inode == self._inode:
                    return connection
                connection.close()
        return super().get_new_connection(conn_params)  # type: ignore[no-any-return]

    def _close(self) -> None:
        is_sound = self.connection and not self.connection.in_transaction and not self.errors_occurred
        if is_sound and self.idle is not None and len(self.idle) < MAX_IDLE:
            self.idle.append(Idle(self.connection, self._inode))
        else:
            super()._close()  # type: ignore[misc]


def _inode_of(path: str) -> int:
    try:
        return Path(path).stat().st_ino
    except OSError:
        return 0


@contextmanager
def pooling() -> Iterator[None]:
    """Only for a server. Anywhere else, closing a connection must let go of the file."""
    DatabaseWrapper.idle = idle = deque[Idle]()
    try:
        yield
    finally:
        DatabaseWrapper.idle = None
        while idle:
            idle.pop().connection.close()
