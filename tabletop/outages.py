"""Telling a failure of the storage from a bug, and what to say about it."""

import errno
import sqlite3

from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext as _

POSTGRESQL_DISK_FULL = "53100"
# SQLite reports a full disk as the first, or, depending on what it was doing, as one of the others.
SQLITE_CANNOT_WRITE = {
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR_WRITE,
    sqlite3.SQLITE_IOERR_FSYNC,
    sqlite3.SQLITE_IOERR_SHMOPEN,
    sqlite3.SQLITE_IOERR_SHMSIZE,
}


def is_outage(error: BaseException | None) -> bool:
    if is_full_disk(error):
        return True
    # To SQLite, a mistake in a query is an operational error too.
    is_mistake = error and getattr(error.__cause__, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR
    return isinstance(error, OperationalError | InterfaceError) and not is_mistake


def is_full_disk(error: BaseException | None) -> bool:
    if isinstance(error, OSError):
        return error.errno in {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
    cause = error and error.__cause__
    return (
        getattr(cause, "sqlite_errorcode", None) in SQLITE_CANNOT_WRITE
        or getattr(cause, "sqlstate", None) == POSTGRESQL_DISK_FULL
    )


def advice(*, full_disk: bool) -> str:
    if full_disk:
        return _("The server’s disk is full or failing, so that was not saved. Tell whoever runs the server.")
    return _("The server cannot reach its database. Nothing confirmed is lost: try again in a moment.")
