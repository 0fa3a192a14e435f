"""Opens a campaign file, and reads its rows. Nothing in it is trusted."""

import os
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import cache, cached_property
from typing import IO, Annotated, Any
from uuid import UUID
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec
from django.core.exceptions import ValidationError
from django.db.models import CharField, DateTimeField, IntegerField, JSONField, TextField
from msgspec import Meta

from encounters.archives import layout
from encounters.archives.tables import AnyField, Row, Table, carried
from encounters.models import Campaign, Encounter
from encounters.store.upkeep.upgrading import VERSIONED
from rules.engine.values.text import Label, Refusal, _
from rules.engine.values.validation import explain

OTHER_TYPES: dict[str, Any] = {
    "BinaryField": str | layout.Attached,
    "BooleanField": bool,
    "DateField": date,
    "DecimalField": Decimal,
    "DurationField": timedelta,
    "FloatField": float,
    "UUIDField": UUID,
}

_NOT_A_CAMPAIGN = _("This is not a campaign file. Choose one that Riposte exported, without unzipping it.")
_DAMAGED = _("This campaign file is damaged or incomplete. Export or copy it again.")
_NEWER = _("This file comes from a newer version of Riposte. Update this server, then import it again.")
_ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, OSError, NotImplementedError, RuntimeError, ValueError)


class Archive:
    def __init__(self, file: IO[bytes]) -> None:
        self._zip = _open(file)
        self._folder = _folder_of(self._zip)
        self.tables = carried()
        manifest = self._manifest()
        self.counts, self._version = manifest.tables, manifest.format
        if self.counts.keys() - {table.label for table in self.tables}:
            raise Refusal(_NEWER)
        if self.counts.get(self.tables[0].label) != 1 or min(self.counts.values()) < 0:
            raise Refusal(_DAMAGED)
        if sum(self.counts.values()) > layout.MAX_ROWS:
            raise Refusal(_("A campaign file holds at most {n} records.", n=layout.MAX_ROWS))

    def rows(self, table: Table) -> Iterator[Row]:
        """Each with every field, of the right type and within that field's limits."""
        count = self.counts.get(table.label, 0)
        if not count:
            return
        with self._member(layout.table_file(table.label)) as lines:
            for number in range(1, count + 1):
                line = lines.readline(layout.MAX_ROW_LENGTH).removeprefix(BOM_UTF8)
                with located(table, number):
                    found: Row = {"table": table.label, "row": msgspec.json.decode(line, type=Row)}
                    row = self._row(table, number, layout.FORMAT.upgrade(found, self._version)["row"])
                    self._upgrade(table, row)
                yield row
            if lines.read(layout.MEGABYTE).strip():
                raise Refusal(_DAMAGED)

    def _upgrade(self, table: Table, row: Row) -> None:
        versioned = VERSIONED.get(table.model)
        if versioned and row["format"] < versioned.format.version:
            game = (row if table.model is Campaign else self._campaign)["system"]
            fight = self._fights[row["encounter"] - 1] if versioned.from_fight else {}
            row |= versioned.changes(fight | row, game) | {"format": versioned.format.version}

    @cached_property
    def _campaign(self) -> Row:
        (campaign,) = self.rows(self.tables[0])
        return campaign

    @cached_property
    def _fights(self) -> list[Row]:
        wanted = {name for versioned in VERSIONED.values() for name in versioned.from_fight}
        table = next(table for table in self.tables if table.model is Encounter)
        return [{name: row[name] for name in wanted} for row in self.rows(table)]

    def _manifest(self) -> layout.Manifest:
        with self._member(layout.MANIFEST) as member:
            text = member.read(layout.MEGABYTE).removeprefix(BOM_UTF8)
        try:
            manifest = msgspec.json.decode(text, type=layout.Manifest)
        except (ValueError, RecursionError) as error:
            cause = _("Its manifest.json is not that of a campaign file: {cause}", cause=_explained(error))
            raise Refusal(cause) from None
        if manifest.kind != layout.KIND:
            raise Refusal(_NOT_A_CAMPAIGN)
        _check_version(manifest.format, layout.FORMAT.version)
        return manifest

    @contextmanager
    def _member(self, name: str) -> Iterator[IO[bytes]]:
        try:
            with self._zip.open(self._folder + name) as member:
                yield member
        except (*_ZIP_ERRORS, KeyError):
            raise Refusal(_DAMAGED) from None

    def _row(self, table: Table, number: int, found: Row) -> Row:
        if unknown := found.keys() - {*table.links, *(field.name for field in table.values)}:
            raise Refusal(_("“{field}” is unknown here. {advice}", field=min(unknown)[:40], advice=_NEWER))
        row = {}
        for field in (*map(table.field, table.links), *table.values):
            try:
                row[field.name] = self._value(table, number, field, found)
            except (ValueError, ValidationError) as error:
                raise Refusal(_("{field}: {cause}", field=field.name, cause=_explained(error))) from None
        return row

    def _value(self, table: Table, number: int, field: AnyField, found: Row) -> Any:
        if field.name not in found and (field.has_default() or field.null or field.blank):
            # The file is older than the field.
            return 1 if _is_version(field) else field.get_default()
        value = found.get(field.name)
        if value is None and field.null:
            return None
        if target := table.links.get(field.name):
            last = self.counts.get(target._meta.label_lower, 0)
            return _row_number(value, last)
        value = msgspec.convert(value, type_of(field))
        if isinstance(value, layout.Attached):
            value = self._binary(layout.binary_file(table.label, number, field.name))
        elif field.get_internal_type() == "BinaryField":
            value = value.encode()
        _check_limits(field, value)
        return value

    def _binary(self, name: str) -> bytes:
        with self._member(name) as member:
            value = member.read(layout.MAX_BINARY_SIZE + 1)
        if len(value) > layout.MAX_BINARY_SIZE:
            raise Refusal(_("A picture is at most {n} MB.", n=layout.MAX_BINARY_SIZE // layout.MEGABYTE))
        return value


def _row_number(value: object, last: int) -> int:
    number = msgspec.convert(value, int)
    if not 1 <= number <= last:
        raise Refusal(_("It points to a record that is not in the file."))
    return number


@cache
def type_of(field: AnyField) -> Any:
    if isinstance(field, JSONField):
        return field.default if field.default in (dict, list) else dict | list | str | int | float | bool
    if isinstance(field, DateTimeField):
        return Annotated[datetime, Meta(tz=True)]
    if isinstance(field, IntegerField):
        return (
            Annotated[int, Meta(ge=-(2**31), le=2**31 - 1)] if "Big" not in field.get_internal_type() else int
        )
    return str if isinstance(field, CharField | TextField) else OTHER_TYPES[field.get_internal_type()]


def _check_limits(field: AnyField, value: Any) -> None:
    field.run_validators(value)
    if field.choices and value not in dict(field.flatchoices) and not (field.blank and value == ""):
        raise ValidationError(field.error_messages["invalid_choice"], params={"value": str(value)[:40]})
    if _is_version(field):
        _check_version(value, field.get_default())
    if isinstance(value, datetime) and not date.min.year < value.year < date.max.year:
        raise Refusal(_DAMAGED)
    if _holds_null(value):
        raise Refusal(_("Its text holds a null character."))


def _is_version(field: AnyField) -> bool:
    return field.name == "format" and isinstance(field.default, int)


def _check_version(version: int, latest: int) -> None:
    if not 1 <= version <= latest:
        raise Refusal(_NEWER if version > latest else _DAMAGED)


def _holds_null(value: object) -> bool:
    """PostgreSQL stores none in text or in JSON."""
    if isinstance(value, dict):
        return _holds_null([*value, *value.values()])
    return (
        any(map(_holds_null, value)) if isinstance(value, list) else isinstance(value, str) and "\0" in value
    )


@contextmanager
def located(table: Table, number: int) -> Iterator[None]:
    """Say where a fault is. Rules that are given a forged state may fail in any way, so any fault counts."""
    try:
        yield
    except Exception as error:
        place, cause = layout.table_file(table.label), _explained(error)
        raise Refusal(_("{file}, line {line}: {cause}", file=place, line=number, cause=cause)) from error


def _explained(error: Exception) -> Label:
    if isinstance(error, Refusal):
        return error.reason
    if isinstance(error, ValidationError):
        return " ".join(error.messages)[:300]
    if isinstance(error, msgspec.DecodeError):
        return explain(error)
    return _("its content makes no sense to this server.")


def too_large() -> Refusal:
    return Refusal(_("A campaign file is at most {n} MB.", n=layout.MAX_FILE_SIZE // layout.MEGABYTE))


def _folder_of(archive: ZipFile) -> str:
    """Safari unzips a download, and zipping it again puts everything in a folder."""
    found = [name for name in archive.namelist() if name.rpartition("/")[2] == layout.MANIFEST]
    if len(found) != 1:
        raise Refusal(_NOT_A_CAMPAIGN)
    return found[0].removesuffix(layout.MANIFEST)


def _open(file: IO[bytes]) -> ZipFile:
    if file.seek(0, os.SEEK_END) > layout.MAX_FILE_SIZE:
        raise too_large()
    file.seek(0)
    start = file.read(16)
    if start.startswith(b"SQLite format 3"):
        raise Refusal(_("This is a backup of a whole server. It is put back with “riposte restore”."))
    try:
        archive = ZipFile(file)
    except _ZIP_ERRORS:
        raise Refusal(_DAMAGED if start.startswith(b"PK") else _NOT_A_CAMPAIGN) from None
    members = archive.infolist()
    # No file is read past the size that it states, and only these two methods unpack a piece at a time.
    if sum(member.file_size for member in members) > layout.MAX_UNPACKED_SIZE:
        most = layout.MAX_UNPACKED_SIZE // layout.MEGABYTE
        raise Refusal(_("This file unpacks to more than {n} MB, the most for a campaign.", n=most))
    if any(member.compress_type not in {ZIP_STORED, ZIP_DEFLATED} for member in members):
        raise Refusal(_NOT_A_CAMPAIGN)
    return archive
