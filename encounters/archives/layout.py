"""The shape of a campaign file, and its limits.

It is a ZIP archive: a manifest, a file of JSON lines for each table, and a file for each binary value
that is not text.
"""

from msgspec import Struct

from rules.engine.play.upgrades import Format, unchanged
from rules.engine.values.fields import Json

KIND = "riposte-campaign"
FORMAT: Format[Json] = Format(unchanged)
"""Holds one `row` as the file has it, and the label of its `table`. A new column or table needs no step."""
MANIFEST = "manifest.json"

MEGABYTE = 2**20
MAX_FILE_SIZE = 1000 * MEGABYTE
MAX_UNPACKED_SIZE = 2000 * MEGABYTE
MAX_BINARY_SIZE = 100 * MEGABYTE
MAX_ROW_LENGTH = 16 * MEGABYTE
MAX_ROWS = 1_000_000


class Manifest(Struct):
    kind: str
    format: int
    tables: dict[str, int] = {}
    """How many rows each has."""


class Attached(Struct, forbid_unknown_fields=True):
    """A binary value that has a file of its own."""

    file: str


def table_file(label: str) -> str:
    return f"tables/{label}.jsonl"


def binary_file(label: str, number: int, field: str) -> str:
    return f"binary/{label}/{number}.{field}"
