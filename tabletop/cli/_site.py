"""What the subcommands that work on a server's data have in common."""

import argparse
import os
from collections.abc import Iterator
from contextlib import contextmanager

from tabletop.cli import Failure

DEFAULT_PORT = 8000


def add_data_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        metavar="DIR",
        help="the folder for the database and the secret key (default: RIPOSTE_DATA, or your data folder)",
    )


def set_up(data: str | None) -> None:
    """Set Django up on a data folder, without touching its database."""
    import django
    from django.core.exceptions import ImproperlyConfigured

    if data:
        os.environ["RIPOSTE_DATA"] = data
    os.environ["DJANGO_SETTINGS_MODULE"] = "tabletop.settings"
    try:
        django.setup()
    except ImproperlyConfigured as error:
        raise Failure(error) from error


def open_site(data: str | None) -> None:
    """Set Django up, and bring the database up to date, which first backs it up."""
    from tabletop import database

    set_up(data)
    with storage_failures():
        database.migrate()


def require_data(data: str | None) -> None:
    """A mistyped folder must not become a new, empty server."""
    from tabletop import environment

    folder = environment.data_path(data)
    if os.environ.get("DATABASE_URL"):
        if data and not folder.is_dir():
            raise Failure(f"There is no folder {folder}. Give the server's folder with --data.")
    elif not os.path.isfile(folder / environment.DATABASE_FILE):  # noqa: PTH113
        raise Failure(f"There is no database in {folder}. Give the server's folder with --data.")


@contextmanager
def storage_failures() -> Iterator[None]:
    """Turn a full disk, or a database that cannot be used, into a sentence."""
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import CommandError
    from django.db import DatabaseError

    from tabletop import environment, outages

    try:
        yield
    except (ImproperlyConfigured, CommandError) as error:
        raise Failure(error) from error
    except OSError as error:
        raise Failure(environment.unwritable(settings.RIPOSTE_DATA, error)) from error
    except DatabaseError as error:
        cause = " Its disk is full or failing." if outages.is_full_disk(error) else ""
        raise Failure(f"Cannot use the database: {str(error).strip().rstrip('.')}.{cause}") from error


@contextmanager
def sole_server() -> Iterator[None]:
    """Without PostgreSQL and Redis, a second process would miss the first one's pushes and sign-outs."""
    from django.conf import settings
    from django.db import connection
    from filelock import FileLock, Timeout

    lock = FileLock(settings.RIPOSTE_DATA / "server.lock")
    if not (connection.vendor == "postgresql" and os.environ.get("REDIS_URL")):
        with storage_failures():
            try:
                lock.acquire(blocking=False)
            except Timeout:
                raise Failure(
                    f"Another Riposte is already running on {settings.RIPOSTE_DATA}. "
                    "Stop it, or give this one a folder of its own with --data."
                ) from None
    try:
        yield
    finally:
        lock.release()


def remember_address(url: str) -> None:
    """Note where the server answers, for the links that other subcommands print."""
    from django.conf import settings

    (settings.RIPOSTE_DATA / "address").write_text(url)


def address() -> str:
    from django.conf import settings

    note = settings.RIPOSTE_DATA / "address"
    return settings.RIPOSTE_URL or (note.read_text() if note.exists() else f"http://127.0.0.1:{DEFAULT_PORT}")
