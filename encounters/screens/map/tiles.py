"""A picture's tiles as one viewer may have them. A player's have the fog burnt in."""

import io
from collections.abc import Iterator
from functools import lru_cache
from hashlib import blake2b
from math import ceil, floor

from msgspec import Struct
from PIL import Image, ImageDraw

from encounters.store.maps.plans import Picture
from encounters.store.maps.tiling import BLANK, TILE, encode
from rules.engine.state.fog import Fog

_MARGIN = 3
"""In pixels. Scaling and compression smear a pixel over its neighbours, so the burn reaches further."""


class Tile(Struct, frozen=True):
    """Measured in the picture's pixels."""

    column: int
    row: int
    width: int
    height: int
    version: str = ""
    """Changes whenever what is drawn on it does."""

    @property
    def x(self) -> int:
        return self.column * TILE

    @property
    def y(self) -> int:
        return self.row * TILE


@lru_cache(maxsize=64)
def shown(picture: Picture, fog: Fog | None) -> list[Tile]:
    """All but those that lie wholly under the fog."""
    tiles = []
    for y in range(0, picture.height, TILE):
        for x in range(0, picture.width, TILE):
            place = x // TILE, y // TILE, min(TILE, picture.width - x), min(TILE, picture.height - y)
            under = _under(picture, Tile(*place), fog) if fog else b"\0"
            if 0 in under:
                version = blake2b(repr(picture).encode() + under, digest_size=6).hexdigest()
                tiles.append(Tile(*place, version))
    return tiles


def _under(picture: Picture, tile: Tile, fog: Fog) -> bytes:
    columns, rows = _extent(picture, tile, fog.columns, fog.rows)
    return b"".join(fog.cells[y * fog.columns + columns.start : y * fog.columns + columns.stop] for y in rows)


@lru_cache(maxsize=1024)
def _extent(picture: Picture, tile: Tile, columns: int, rows: int) -> tuple[range, range]:
    frame = picture.frame
    xs = [x for x, *_box in _bands(tile.x, tile.width, frame.x, picture.width / frame.width, columns)]
    ys = [y for y, *_box in _bands(tile.y, tile.height, frame.y, picture.height / frame.height, rows)]
    return (range(xs[0], xs[-1] + 1), range(ys[0], ys[-1] + 1)) if xs and ys else (range(0), range(0))


def burnt(webp: bytes, picture: Picture, tile: Tile, fog: Fog) -> bytes:
    boxes = [box for box, fogged in _cells(picture, tile, fog) if fogged]
    if not boxes:
        return webp
    image = Image.open(io.BytesIO(webp), formats=["WEBP"]).convert("RGB")
    draw = ImageDraw.Draw(image)
    for left, top, right, bottom in boxes:
        draw.rectangle((left - _MARGIN, top - _MARGIN, right + _MARGIN, bottom + _MARGIN), BLANK)
    return encode(image)


def _cells(picture: Picture, tile: Tile, fog: Fog) -> Iterator[tuple[tuple[float, ...], bool]]:
    """Each cell on or just beside a tile: its box in the tile's pixels, and whether it is under fog."""
    frame = picture.frame
    columns = list(_bands(tile.x, tile.width, frame.x, picture.width / frame.width, fog.columns))
    for y, top, bottom in _bands(tile.y, tile.height, frame.y, picture.height / frame.height, fog.rows):
        for x, left, right in columns:
            yield (left, top, right, bottom), not fog.shows((x, y))


def _bands(
    start: int, size: int, offset: float, cell: float, count: int
) -> Iterator[tuple[int, float, float]]:
    """Along one axis. A sliver of picture past the grid goes with the last cell."""
    first, last = floor((start - _MARGIN) / cell + offset), ceil((start + size + _MARGIN) / cell + offset)
    for band in range(max(0, first), min(last, count + 1)):
        near = (band - offset) * cell - start
        yield min(band, count - 1), near, near + cell
