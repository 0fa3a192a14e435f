"""Like enemies who follow one another in the order, folded into one row."""

import re
from itertools import groupby

from msgspec import Struct

from encounters.screens.order import OrderRow, Tag
from encounters.visibility.lens import SeenFighter
from rules.engine.values.cards import Gauge

FEWEST = 4

_NUMBERED = re.compile(r"(.+) \d+")


class Heading(Struct):
    """What a band's row says of its members."""

    face: SeenFighter
    size: int
    standing: int
    score: int | None
    lives: list[Gauge]
    tags: list[tuple[Tag, int]]
    """Each tag of those still standing, and how many bear it."""
    done: bool


class OrderGroup(Struct):
    members: list[OrderRow]

    @property
    def id(self) -> str:
        return f"band-{self.members[0].face.id}"

    @property
    def heading(self) -> Heading:
        first, standing = self.members[0], [unit for unit in self.members if unit.active]
        tags = [tag for unit in standing if unit.turn != "now" for tag in unit.tags if not tag.personal]
        return Heading(
            SeenFighter(
                first.face.id, kind_of(first.face), hidden=first.face.hidden, portrait=first.face.portrait
            ),
            size=len(self.members),
            standing=len(standing),
            score=first.score,
            lives=[unit.life for unit in self.members if unit.life],
            tags=[(tag, tags.count(tag)) for place, tag in enumerate(tags) if tags.index(tag) == place],
            done=all(unit.turn == "done" for unit in standing),
        )


def fold(units: list[OrderRow]) -> list[OrderRow | OrderGroup]:
    """It goes by the names that the viewer sees, so a band tells nothing of who shares a template."""
    rows: list[OrderRow | OrderGroup] = []
    for (kind, *_rest), run in groupby(
        units, lambda unit: (kind_of(unit.face), unit.score, unit.face.hidden)
    ):
        members = list(run)
        rows += [OrderGroup(members)] if kind and len(members) >= FEWEST else members
    return rows


def outline(rows: list[OrderRow | OrderGroup]) -> list[list[str]]:
    return [
        [unit.face.id for unit in (row.members if isinstance(row, OrderGroup) else [row])] for row in rows
    ]


def kind_of(face: SeenFighter) -> str:
    """An enemy's name without its number. Anyone else has none."""
    numbered = isinstance(face.name, str) and not face.ally and _NUMBERED.fullmatch(face.name)
    return numbered[1] if numbered else ""
