"""Putting a backup back. It is made ready on the side, then written over the database in one transaction."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.models.signals import pre_migrate

from encounters.models import Encounter, new_uid
from tabletop.accounts.models import Invitation, SignInLink
from tabletop.backups import copies, revocations
from tabletop.backups.apps import before_migration
from tabletop.backups.copies import BackupError

OCCASION = "before-restore"

# What a running server and its open pages rely on stays as it is now: who is signed in, the languages that
# pushes are written in, and the ids that have been given out, which cookies and addresses still hold.
_KEEP_THE_PRESENT = """
    DELETE FROM main.django_session;
    INSERT INTO main.django_session SELECT * FROM live.django_session;
    UPDATE main.encounters_encounter AS old SET languages =
        coalesce((SELECT languages FROM live.encounters_encounter WHERE id = old.id), languages);
    INSERT INTO main.sqlite_sequence
        SELECT name, 0 FROM live.sqlite_sequence WHERE name NOT IN (SELECT name FROM main.sqlite_sequence);
    UPDATE main.sqlite_sequence AS old
        SET seq = max(seq, coalesce((SELECT seq FROM live.sqlite_sequence WHERE name = old.name), 0));
"""


def restore(backup: Path) -> Path | None:
    """Return where the data that it replaced is kept, if there was any."""
    live = copies.live_database()
    try:
        with copies.draft_in(live.parent) as draft:
            _copy_checked(backup, draft, live)
            _prepare(draft)
            return _swap_in(draft, live)
    except OSError as error:
        raise BackupError(f"Nothing was restored. {error.filename or backup}: {error.strerror}.") from error
    except (sqlite3.Error, DatabaseError) as error:
        raise BackupError(f"Nothing was restored: {error}.") from error


def _copy_checked(backup: Path, draft: Path, live: Path) -> None:
    if not copies.is_database(backup):
        raise BackupError(
            f"{backup} is not a file from `riposte backup`. A campaign file is imported from the home page."
        )
    if backup.resolve() == live.resolve():
        raise BackupError(f"{backup} is the server's own database, not a backup of it.")
    shutil.copyfile(backup, draft)
    # A database that was copied by hand may have its latest changes in a log beside it.
    # Beside a real backup, a log is what remains of another file of that name.
    if copies.has_a_log(backup) and (log := Path(f"{backup}-wal")).is_file():
        shutil.copyfile(log, f"{draft}-wal")
    with copies.connect(draft) as database:
        try:
            copies.check_sound(database)
        except sqlite3.DatabaseError as error:
            raise BackupError(
                f"{backup} is damaged or incomplete ({error}). Nothing was restored."
            ) from error
        if not copies.is_riposte(database):
            raise BackupError(f"{backup} is a database, but not one of Riposte's.")
        applied = set(database.execute("SELECT app, name FROM django_migrations"))
    if applied - set(MigrationLoader(None, replace_migrations=False).graph.nodes):
        raise BackupError(f"{backup} comes from a newer version of Riposte. Update Riposte, then restore it.")


def _prepare(draft: Path) -> None:
    with _working_on(draft):
        call_command("migrate", interactive=False, verbosity=0)
        # Push numbers go back with the data. A new epoch tells open pages to fetch everything again.
        Encounter.objects.update(epoch=new_uid())
        # These may have been used or revoked since.
        SignInLink.objects.all().delete()
        Invitation.objects.all().delete()


@contextmanager
def _working_on(draft: Path) -> Iterator[None]:
    """As the default database, since that is the one a data migration writes to."""
    connection.close()
    name, connection.settings_dict["NAME"] = connection.settings_dict["NAME"], str(draft)
    pre_migrate.disconnect(before_migration)
    try:
        yield
    finally:
        pre_migrate.connect(before_migration)
        connection.close()
        connection.settings_dict["NAME"] = name


def _swap_in(draft: Path, live: Path) -> Path | None:
    kept = copies.automatic_name(OCCASION) if live.exists() else None
    if kept and _is_sound(live):
        copies.back_up(kept)
        revocations.carry_over(kept, draft)
        with copies.connect(draft) as ready, copies.connect(live) as served:
            if served.execute("SELECT 1 FROM sqlite_master WHERE name = 'django_session'").fetchone():
                ready.execute("ATTACH ? AS live", [str(live)])
                ready.executescript(_KEEP_THE_PRESENT)
                ready.execute("DETACH live")
            ready.backup(served)
        copies.prune(kept.parent, OCCASION)
        return kept
    if kept:
        _salvage_revocations(live, draft)
    # SQLite cannot write into a damaged database, so that is moved aside, as it is.
    kept = copies.automatic_name("damaged") if kept else None
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{live}{suffix}")).exists():
            shutil.move(part, f"{kept or draft.with_name('stale')}{suffix}")
    draft.replace(live)
    return kept


def _salvage_revocations(damaged: Path, draft: Path) -> None:
    """Damage usually spares these few rows. A copy is read, so that the original stays as found."""
    with copies.draft_in(draft.parent) as copy:
        for suffix in ("", "-wal"):
            if (part := Path(f"{damaged}{suffix}")).exists():
                shutil.copyfile(part, f"{copy}{suffix}")
        revocations.carry_over(copy, draft)


def _is_sound(live: Path) -> bool:
    try:
        with copies.connect(live) as database:
            copies.check_sound(database)
    except sqlite3.OperationalError:
        # Locked or out of reach, which is no sign of damage.
        raise
    except sqlite3.DatabaseError:
        return False
    return True
