"""The table's options, among them the two chapters of the game that are lost."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from rules.engine.values.schema import Count, Name, Notation, Number, Record, label
from rules.engine.values.text import _
from rules.pegasus import pasted_tables
from rules.pegasus.tables import STAND_IN

Percent = Annotated[int, Meta(ge=0, le=100)]


class Band(Record, frozen=True):
    """A special success or failure: a range of margins, and what it gives to the roller's next roll."""

    name: Name
    lowest: Number = -100
    highest: Number = 100
    next_roll: Number = 0


def _write_bands(bands: Sequence[Band]) -> str:
    return "\n".join(
        pasted_tables.write_band(band.name, band.lowest, band.highest, band.next_roll) for band in bands
    )


class Options(Record, frozen=True):
    success_table: Annotated[
        tuple[Percent, ...],
        Meta(min_length=1),
        label(
            "Success table",
            hint=_(
                "The game’s own is lost. Type or paste yours: points, then a percentage, on each row. "
                "Empty it to return to our stand-in, 5% a point."
            ),
            notation=Notation(
                pasted_tables.read_success_table, pasted_tables.write_success_table, multiline=True
            ),
        ),
    ] = STAND_IN
    quality_bands: Annotated[
        list[Band],
        label(
            "Quality bands",
            hint=_(
                "The game’s own are lost. On each row: a name, the lowest margin, the highest, "
                "and points for the next roll. For example: Superb; 50; 100; +2"
            ),
            notation=Notation(pasted_tables.read_bands, _write_bands, multiline=True),
        ),
    ] = []
    wager_limit: Annotated[Count, label("Largest wager, in points")] = 10
    unlimited_dodges: Annotated[bool, label("A dodge does not spend the reflex action")] = False

    @property
    def stand_in(self) -> bool:
        return self.success_table == STAND_IN

    def band(self, margin: int) -> Band | None:
        return next((band for band in self.quality_bands if band.lowest <= margin <= band.highest), None)
