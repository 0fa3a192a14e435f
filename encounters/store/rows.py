"""The writes of every command, which the ORM takes longer to compose than the database to run."""

from collections.abc import Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Field, Model


def insert(rows: Sequence[Model]) -> None:
    """Like `bulk_create`, but the rows are not given their keys."""
    if rows:
        meta = rows[0]._meta
        fields = [field for field in meta.concrete_fields if not field.primary_key]
        columns, marks = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
        with connection.cursor() as cursor:
            statement = f"INSERT INTO {meta.db_table} ({columns}) VALUES ({marks})"
            cursor.executemany(statement, [_values(row, fields) for row in rows])


def update(row: Model, names: Sequence[str]) -> None:
    """Like `save(update_fields=names)`."""
    fields = [field for field in row._meta.concrete_fields if field.attname in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    with connection.cursor() as cursor:
        statement = f"UPDATE {row._meta.db_table} SET {changes} WHERE id = %s"
        cursor.execute(statement, [*_values(row, fields), row.pk])


def _values(row: Model, fields: Sequence["Field[Any, Any]"]) -> list[Any]:
    # Each use of `connection` looks up the thread's own.
    database = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]
