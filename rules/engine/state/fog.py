"""Which cells the players can see."""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from math import floor
from typing import TypeAlias

from rules.engine.values.geometry import Cell, Segment, along, pieces
from rules.engine.values.text import Refusal, _

_HAIR = 0.001
_DAMAGED = _("This map’s fog is damaged.")


Mask: TypeAlias = int
"""A set of cells, as one byte for each, row by row. Sets of any size then combine in one operation."""


def mask_of(cells: Iterable[Cell], columns: int, rows: int) -> Mask:
    marked = bytearray(columns * rows)
    for x, y in cells:
        if 0 <= x < columns and 0 <= y < rows:
            marked[y * columns + x] = 1
    return int.from_bytes(marked.rstrip(b"\0"), "little")


@dataclass(frozen=True, slots=True)
class Fog:
    columns: int
    rows: int
    cells: bytes
    """One for each cell, row by row: 1 under fog and 0 in the clear."""

    @classmethod
    def unpacked(cls, columns: int, rows: int, packed: bytes) -> "Fog":
        """It may come from an imported file, so no more is unpacked than shows that it is too long."""
        count = columns * rows
        try:
            cells = zlib.decompressobj().decompress(packed, count + 1) if packed else bytes(count)
        except zlib.error as error:
            raise Refusal(_DAMAGED) from error
        if len(cells) != count:
            raise Refusal(_DAMAGED)
        return cls(columns, rows, cells)

    @classmethod
    def everywhere(cls, columns: int, rows: int) -> "Fog":
        return cls(columns, rows, b"\1" * (columns * rows))

    @property
    def packed(self) -> bytes:
        return zlib.compress(self.cells) if 1 in self.cells else b""

    @property
    def total(self) -> bool:
        return 0 not in self.cells

    def shows(self, cell: Cell) -> bool:
        x, y = cell
        return 0 <= x < self.columns and 0 <= y < self.rows and not self.cells[y * self.columns + x]

    def painted(self, cells: Iterable[Cell], *, fogged: bool) -> "Fog":
        painted = bytearray(self.cells)
        for x, y in cells:
            if 0 <= x < self.columns and 0 <= y < self.rows:
                painted[y * self.columns + x] = fogged
        return Fog(self.columns, self.rows, bytes(painted))

    @property
    def mask(self) -> Mask:
        return int.from_bytes(self.cells, "little")

    def lifted(self, cells: Mask) -> "Fog":
        return Fog(self.columns, self.rows, (self.mask & ~cells).to_bytes(len(self.cells), "little"))

    def patch(self, left: int, top: int, side: int) -> "Fog":
        """A square of it. Past the map's edge, the nearest cell goes on."""
        first, end = max(0, left), min(self.columns, left + side)
        starts = (min(max(y, 0), self.rows - 1) * self.columns for y in range(top, top + side))
        rows = (self.cells[start + first : start + end] for start in starts)
        return Fog(
            side, side, b"".join((row[:1] * (first - left) + row).ljust(side, row[-1:]) for row in rows)
        )

    def showing(self, line: Segment) -> Iterator[Segment]:
        """What can be seen of a line: its stretches in or alongside a clear cell."""
        for shown, grouped in groupby(pieces(line), self._borders_the_clear):
            if shown:
                run = list(grouped)
                yield run[0][0], run[-1][1]

    def _borders_the_clear(self, piece: Segment) -> bool:
        x, y = along(piece, 0.5)
        return any(self.shows((floor(x + hair), floor(y + hair))) for hair in (-_HAIR, _HAIR))
