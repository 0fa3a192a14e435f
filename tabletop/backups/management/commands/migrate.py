"""Django commits most migrations, and only then notes that it has applied them.

After a crash between the two, every start would try that migration again, and fail.
Here they are one transaction.
"""

from contextlib import ExitStack
from typing import Any

from django.core.management.commands import migrate
from django.db import connection, transaction


class Command(migrate.Command):
    def handle(self, *arguments: Any, **options: Any) -> None:
        with ExitStack() as self._applying:
            super().handle(*arguments, **options)

    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        if action == "apply_start" and migration.atomic:
            # SQLite needs this to alter a table, and ignores it inside a transaction.
            self._applying.enter_context(connection.constraint_checks_disabled())
            self._applying.enter_context(transaction.atomic())
        elif action == "apply_success":
            self._applying.close()
        super().migration_progress_callback(action, migration, fake)
