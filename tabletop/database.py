"""Bringing the database up to date, and getting back to it after an outage."""

from django.core.management import call_command
from django.db import connection

MIGRATION_LOCK = int.from_bytes(b"riposte")


def migrate() -> None:
    """Processes that start together take turns, and all but the first find nothing to do."""
    if connection.vendor != "postgresql":
        call_command("migrate", interactive=False, verbosity=0)
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        # If this fails, the process ends, and the lock with it.
        call_command("migrate", interactive=False, verbosity=0)
        cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


def drop_dead_connections() -> None:
    """The pool would find them one at a time, pausing after each, long after PostgreSQL had come back."""
    if pool := getattr(connection, "pool", None):
        pool.check()
