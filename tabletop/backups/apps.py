"""A backup before migrating, and the upgrade of rows after. As signals, they cover `manage.py migrate`."""

import sys
from hashlib import sha256
from typing import Any

from django.apps import AppConfig
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models.signals import post_migrate, pre_migrate

from rules.engine.values.text import Refusal
from tabletop.backups import copies

OCCASION = "before-migration"


class BackupsConfig(AppConfig):
    name = "tabletop.backups"

    def ready(self) -> None:
        pre_migrate.connect(before_migration)
        post_migrate.connect(after_migration)


def before_migration(sender: AppConfig, plan: list[Any] | None = None, **_details: object) -> None:
    # The signal is sent once for each app.
    if sender.label != "encounters" or not plan or not MigrationRecorder(connection).applied_migrations():
        return
    if connection.vendor != "sqlite":
        print("Updating the database. Riposte does not back PostgreSQL up: pg_dump does.", file=sys.stderr)
        return
    # An update that fails at every start must not push out the copy from before its first attempt.
    goal = sha256(str(plan[-1][0]).encode()).hexdigest()[:8]
    try:
        target = copies.automatic_name(OCCASION)
        target = target.with_stem(f"{target.stem}-{goal}")
        copies.back_up(target)
    except copies.BackupError as error:
        raise CommandError(
            f"The database was not updated, since it could not be backed up. {error}"
        ) from error
    for retry in sorted(target.parent.glob(f"{OCCASION}-*-{goal}.sqlite3"))[1:-1]:
        retry.unlink()
    copies.prune(target.parent, OCCASION)
    print(f"Updating the database. It was first backed up to {target}", file=sys.stderr)


def after_migration(sender: AppConfig, plan: list[Any] | None = None, **_details: object) -> None:
    """Even with nothing to migrate, since the last start may have been cut off between the two."""
    from encounters.store.upkeep.upgrading import upgrade_database

    if sender.label != "encounters" or plan is None:
        return
    executor = MigrationExecutor(connection)
    # Today's models cannot read a database that was migrated only part of the way.
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    try:
        upgrade_database()
    except Refusal as error:
        raise CommandError("This database comes from a newer version of Riposte. Update Riposte.") from error
