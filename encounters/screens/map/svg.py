"""Geometry as SVG path data, in cells."""

import re
from collections.abc import Iterable

from rules.engine.values.geometry import Cell, Point, Segment


def _point(point: Point) -> str:
    return f"{round(point[0], 3):g} {round(point[1], 3):g}"


def lines(segments: Iterable[Segment]) -> str:
    moves, pen = [], ""
    for start, end in (map(_point, segment) for segment in segments):
        moves.append(f"L{end}" if start == pen else f"M{start}L{end}")
        pen = end
    return "".join(moves)


def squares(cells: Iterable[Cell], span: int = 1) -> str:
    return "".join(f"M{x} {y}h{span}v{span}h-{span}z" for x, y in cells)


def grid(columns: int, rows: int) -> str:
    down = (f"M{x} 0v{rows}" for x in range(columns + 1))
    across = (f"M0 {y}h{columns}" for y in range(rows + 1))
    return "".join((*down, *across))


def first_line(path: str) -> Segment:
    """Of what `lines` wrote."""
    ax, ay, bx, by = map(float, re.split("[ML ]", path)[1:5])
    return (ax, ay), (bx, by)
