"""Queries that every command makes. Django takes longer to build their SQL than the database to run it."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet

Row = TypeVar("Row")

_BLANK = 2**31 - 2


class Prepared(Generic[Row]):
    """Wraps a function from an id to a queryset. Calling it gives the rows, from SQL that is built once."""

    def __init__(self, build: Callable[[int], QuerySet[Any, Row]]) -> None:
        self.build = build

    def __call__(self, pk: int) -> list[Row]:
        queryset, compiler, sql, parameters = self._compiled
        # Copies, since threads share the originals, and each has its own connection.
        queryset, compiler = queryset.all(), copy(compiler)
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: (sql, [pk if each == _BLANK else each for each in parameters])
        queryset.query.get_compiler = lambda *_arguments, **_options: compiler
        return list(queryset)

    @cached_property
    def _compiled(self) -> tuple[Any, Any, str, Sequence[object]]:
        queryset = self.build(_BLANK)
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        return queryset, compiler, sql, parameters


def insert(rows: Sequence[Model]) -> None:
    """Like `bulk_create`, but the rows do not learn their primary keys."""
    if rows:
        table, fields = rows[0]._meta.db_table, _fields(rows[0])
        columns = ", ".join(f'"{field.column}"' for field in fields)
        sql = f'INSERT INTO "{table}" ({columns}) VALUES ({", ".join(["%s"] * len(fields))})'
        _execute(sql, fields, rows)


def update(row: Model, was: Mapping[str, object]) -> None:
    """Save the fields that differ from `was`. A list or a dict that was changed in place does not."""
    if fields := [field for field in _fields(row) if getattr(row, field.attname) != was[field.attname]]:
        columns = ", ".join(f'"{field.column}" = %s' for field in fields)
        _execute(
            f'UPDATE "{row._meta.db_table}" SET {columns} WHERE "id" = %s', [*fields, row._meta.pk], [row]
        )


def _fields(row: Model) -> list[Any]:
    return [field for field in row._meta.concrete_fields if not field.primary_key]


def _execute(sql: str, fields: Sequence[Any], rows: Sequence[Model]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    values = [
        [each.get_db_prep_save(getattr(row, each.attname), connection) for each in fields] for row in rows
    ]
    with connection.cursor() as cursor:
        cursor.executemany(sql, values)
