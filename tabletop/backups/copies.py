"""Making a backup. SQLite copies one consistent state, while the server goes on writing."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db import connection

AUTOMATIC_KEPT = 5
DRAFT_PREFIX = ".riposte-"
_SIGNATURE = b"SQLite format 3\0"


class BackupError(Exception):
    """Says what is wrong, in a sentence."""


def live_database() -> Path:
    if connection.vendor != "sqlite":
        raise BackupError(
            "This server keeps its data in PostgreSQL (DATABASE_URL). Use pg_dump and pg_restore, "
            "or export each campaign from its settings."
        )
    return Path(connection.settings_dict["NAME"])


def is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_SIGNATURE)) == _SIGNATURE


def has_a_log(database: Path) -> bool:
    """Whether its header says that it keeps a write-ahead log, as a server's does and a backup never."""
    with database.open("rb") as file:
        return file.read(20)[18:] == b"\2\2"


def is_riposte(database: sqlite3.Connection) -> bool:
    tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
    return {"django_migrations", "encounters_encounter"} <= tables


@contextmanager
def connect(path: Path) -> Iterator[sqlite3.Connection]:
    """To a file that exists: left to itself, SQLite would make an empty one."""
    path.stat()
    # Not as a URI, in which SQLite refuses the host of a Windows share.
    with closing(sqlite3.connect(path.absolute(), timeout=60)) as database:
        database.execute("PRAGMA fullfsync=ON")
        yield database


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """An empty file that only its owner can read. It is gone afterwards, with any journal beside it."""
    with tempfile.TemporaryDirectory(dir=folder, prefix=DRAFT_PREFIX) as scratch:
        draft = Path(scratch, "draft.sqlite3")
        draft.touch(0o600)
        yield draft


def check_sound(database: sqlite3.Connection) -> None:
    (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])


def back_up(target: Path) -> None:
    """`target` appears, or is replaced, only once the copy is whole and checked."""
    source = live_database()
    if not source.is_file():
        raise BackupError(f"There is no database in {source.parent}. Give the server's folder with --data.")
    try:
        _check_replaceable(target, source)
        with draft_in(target.parent) as draft:
            with connect(source) as live, connect(draft) as copy:
                live.backup(copy)
                # With no write-ahead log, the copy is a single file wherever it is opened.
                copy.execute("PRAGMA journal_mode=DELETE")
                check_sound(copy)
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            draft.replace(target)
    except OSError as error:
        raise BackupError(f"Cannot write {target}: {error.strerror}.") from error
    except sqlite3.Error as error:
        raise BackupError(f"Cannot copy {source} to {target}: {error}.") from error


def _check_replaceable(target: Path, source: Path) -> None:
    if str(target.resolve()).removesuffix("-wal").removesuffix("-shm") == str(source.resolve()):
        raise BackupError(f"{target} is the server's own database. Choose another file.")
    if target.is_dir():
        raise BackupError(f"{target} is a folder. Give a file, such as {target / 'backup.sqlite3'}.")
    # SQLite would play a journal that it found beside the new file back into it.
    for journal in (Path(f"{target}-wal"), Path(f"{target}-journal")):
        if journal.exists():
            raise BackupError(f"{journal} is part of another database of that name. Choose another file.")
    if target.exists() and not (target.is_file() and (not target.stat().st_size or _is_backup(target))):
        raise BackupError(f"{target} exists and is not a backup, so it was left alone. Choose another file.")


def _is_backup(path: Path) -> bool:
    """Neither another program's database, nor the one that another Riposte server runs on."""
    if not is_database(path) or has_a_log(path):
        return False
    try:
        with connect(path) as database:
            return is_riposte(database)
    except sqlite3.DatabaseError:
        return False


def automatic_name(occasion: str) -> Path:
    folder: Path = settings.RIPOSTE_DATA / "backups"
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise BackupError(f"Cannot make the folder {folder}: {error.strerror}.") from error
    return folder / f"{occasion}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.sqlite3"


def prune(folder: Path, occasion: str, kept: int | None = None) -> None:
    for old in sorted(folder.glob(f"{occasion}-*.sqlite3"))[: -(kept or AUTOMATIC_KEPT)]:
        old.unlink()
