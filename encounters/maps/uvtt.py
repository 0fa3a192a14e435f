"""Universal VTT files, as Dungeondraft, Dungeon Alchemist and others export them."""

import base64
import json
import re
from dataclasses import dataclass
from typing import Annotated, Any

from msgspec import Meta, Struct

from encounters.store.maps import limits
from rules.engine.values import validation
from rules.engine.values.text import Refusal, _

SUFFIXES = (".dd2vtt", ".df2vtt", ".uvtt")

_OWN_KEY = re.compile(rb'"(?:pixels_per_grid|line_of_sight|map_size)"\s*:')
_Coordinate = Annotated[float, Meta(ge=-1e6, le=1e6)]


class _Point(Struct, frozen=True):
    x: _Coordinate
    y: _Coordinate


class _Resolution(Struct):
    map_size: _Point
    map_origin: _Point | None = None


class _Portal(Struct):
    bounds: Annotated[list[_Point], Meta(min_length=2)]
    closed: bool | None = True


class _Light(Struct):
    position: _Point | None = None
    range: float | None = None


class _File(Struct):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None
    lights: list[_Light] | None = None
    image: str | None = None
    software: Any = None


@dataclass(frozen=True)
class Export:
    """A file's content, in cells from the picture's corner. A cropped map keeps walls beyond its picture."""

    columns: float
    rows: float
    walls: list[list[list[float]]]
    doors: list[dict[str, Any]]
    lights: list[dict[str, Any]]
    picture: bytes

    @property
    def words(self) -> dict[str, Any]:
        """As `riposte convert` prints it, and as a fight script's map takes it."""
        windows = [door["bounds"] for door in self.doors if "window" in door]
        size = {"columns": self.columns, "rows": self.rows}
        return size | {"walls": self.walls, "doors": self.doors, "windows": windows, "lights": self.lights}


def is_map(name: str, data: bytes) -> bool:
    """Whether a file is meant as a map, be it broken or renamed."""
    text = data.replace(b"\0", b"")
    return name.lower().endswith(SUFFIXES) or (b"{" in text[:200] and _OWN_KEY.search(text) is not None)


def convert(data: bytes, name: str = "") -> dict[str, Any]:
    return read(data, name).words


def read(data: bytes, name: str = "") -> Export:
    limits.check_weight(len(data))
    file = _parse(data)
    size, origin = file.resolution.map_size, file.resolution.map_origin or _Point(0, 0)
    limits.check_grid(size.x, size.y)
    walls, portals = [*(file.line_of_sight or ()), *(file.objects_line_of_sight or ())], file.portals or []
    if sum(map(len, walls)) + sum(len(portal.bounds) for portal in portals) > limits.MAX_POINTS:
        raise Refusal(_("A map’s walls can have up to {most} points.", most=limits.MAX_POINTS))

    def from_corner(line: list[_Point]) -> list[list[float]]:
        return [[_tidy(point.x - origin.x), _tidy(point.y - origin.y)] for point in line]

    # The format has one word for both. Dungeondraft means a window by it, and Arkenforge an open door.
    glazed = name.lower().endswith(".dd2vtt") and "arkenforge" not in str(file.software).lower()

    def opening(portal: _Portal) -> dict[str, Any]:
        door = {"bounds": from_corner(portal.bounds), "closed": portal.closed is not False}
        return door | {"window": True} if glazed and not door["closed"] else door

    return Export(
        _tidy(size.x),
        _tidy(size.y),
        [from_corner(wall) for wall in walls if len(wall) > 1],
        list(map(opening, portals)),
        [
            {"at": from_corner([light.position])[0], "range": _tidy(min(light.range, limits.MAX_CELLS))}
            for light in file.lights or ()
            if light.position and light.range and light.range > 0
        ],
        _picture(file.image or ""),
    )


def _parse(data: bytes) -> _File:
    try:
        # Unlike msgspec's, this reader takes a byte order mark and UTF-16.
        content = json.loads(data.decode(json.detect_encoding(data), errors="replace"))
    except json.JSONDecodeError as error:
        reason = _(
            "This map is damaged or cut short at line {line}, column {column}.",
            line=error.lineno,
            column=error.colno,
        )
        raise Refusal(reason) from None
    except (ValueError, RecursionError):
        raise Refusal(_("This map is damaged or cut short. Export it again.")) from None
    try:
        return validation.convert(content, _File, strict=False)
    except Refusal as refusal:
        raise Refusal(_("This is not a Universal VTT map: {cause}", cause=refusal.reason)) from None


def _picture(encoded: str) -> bytes:
    try:
        # Some exporters write a data URL, and some leave out the padding.
        return base64.b64decode(encoded.rpartition(",")[2] + "==")
    except ValueError:
        raise Refusal(_("The picture inside this map is damaged.")) from None


def _tidy(value: float) -> float:
    value = round(float(value), 6)
    return int(value) if value.is_integer() else value
