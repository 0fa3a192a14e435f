"""Writes a campaign file."""

import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import msgspec
from django.db import connection, transaction
from django.db.models import Model, QuerySet

from encounters.archives import layout, positions
from encounters.archives.tables import Row, Table, carried, rows_of
from encounters.models import Campaign, Checkpoint, Seat

Numbers = dict[type[Model], dict[Any, int]]
"""For each table, the number in the file of each primary key."""


def pack(campaign: Campaign, output: IO[bytes]) -> bool:
    """Return whether the file is within the limits of an import."""
    tables = carried()
    with _snapshot(), ZipFile(output, "w", ZIP_DEFLATED) as archive:
        rows = rows_of(campaign, tables)
        numbers = {
            model: {pk: number for number, pk in enumerate(each.values_list("pk", flat=True), 1)}
            for model, each in rows.items()
        }
        counts = {table.label: len(numbers[table.model]) for table in tables if numbers[table.model]}
        manifest = layout.Manifest(layout.KIND, layout.FORMAT.version, counts)
        archive.writestr(layout.MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
        for table in tables:
            if table.label in counts:
                _write_table(archive, table, _rows(table, rows[table.model], numbers))
    return (
        output.tell() <= layout.MAX_FILE_SIZE
        and sum(member.file_size for member in archive.infolist()) <= layout.MAX_UNPACKED_SIZE
        and sum(counts.values()) <= layout.MAX_ROWS
    )


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every table as it was at one instant, without holding up those who are playing."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        # `atomic` would take SQLite's one write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield


def _rows(table: Table, stored: QuerySet[Any], numbers: Numbers) -> Iterator[Row]:
    for row in stored.values(*table.links, *(field.name for field in table.values)).iterator(table.batch):
        row |= {name: numbers[target].get(row[name]) for name, target in table.links.items()}
        if table.model is Checkpoint:
            row["position"] = zlib.decompress(row["position"])
        if table.model in positions.HOLDERS:
            row["position"] = positions.reseat(row["position"], numbers[Seat])
        yield row


def _write_table(archive: ZipFile, table: Table, rows: Iterator[Row]) -> None:
    # An archive takes one file at a time, and pictures are written as their rows go by.
    with tempfile.TemporaryFile() as lines:
        for number, row in enumerate(rows, 1):
            for name, value in row.items():
                if isinstance(value, bytes | memoryview):
                    row[name] = _binary(archive, layout.binary_file(table.label, number, name), bytes(value))
            lines.write(msgspec.json.encode(row) + b"\n")
        lines.seek(0)
        with archive.open(layout.table_file(table.label), "w") as member:
            shutil.copyfileobj(lines, member)


def _binary(archive: ZipFile, name: str, value: bytes) -> str | layout.Attached:
    """Most binary fields hold JSON, which stays readable in its row."""
    if len(value) <= layout.MEGABYTE and (not value or value.startswith((b"{", b"["))):
        try:
            return value.decode()
        except UnicodeDecodeError:
            pass
    archive.writestr(name, value, ZIP_STORED)
    return layout.Attached(name)
