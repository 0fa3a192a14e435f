"""What the subcommands that work on a server's data have in common."""

import argparse
import os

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
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import CommandError
    from django.db import DatabaseError

    from tabletop import database

    set_up(data)
    try:
        database.migrate()
    except (ImproperlyConfigured, CommandError) as error:
        raise Failure(error) from error
    except DatabaseError as error:
        raise Failure(f"Cannot use the database: {error}") from error


def remember_address(url: str) -> None:
    """Note where the server answers, for the links that other subcommands print."""
    from django.conf import settings

    (settings.RIPOSTE_DATA / "address").write_text(url)


def address() -> str:
    from django.conf import settings

    note = settings.RIPOSTE_DATA / "address"
    return settings.RIPOSTE_URL or (note.read_text() if note.exists() else f"http://127.0.0.1:{DEFAULT_PORT}")
