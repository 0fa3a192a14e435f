"""How large a map may be."""

from rules.engine.state import terrain
from rules.engine.values.text import Refusal, _

MAX_MEGABYTES = 100
MAX_CELLS = terrain.MAX_CELLS
MAX_POINTS = 200_000
MAX_MEGAPIXELS = 270


def check_weight(size: int) -> None:
    if size > MAX_MEGABYTES * 2**20:
        raise Refusal(
            _("A map’s file can weigh up to {most} MB, and this one is larger.", most=MAX_MEGABYTES)
        )


def check_grid(columns: float, rows: float) -> None:
    if not (1 <= columns <= MAX_CELLS and 1 <= rows <= MAX_CELLS):
        raise Refusal(
            _(
                "A map has from 1 to {most} cells each way, and this one would have {columns} × {rows}.",
                most=MAX_CELLS,
                columns=round(columns, 2),
                rows=round(rows, 2),
            )
        )
