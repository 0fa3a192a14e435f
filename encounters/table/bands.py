"""Like enemies who follow one another in the order, folded into one row."""

import re
from itertools import groupby

from msgspec import Struct

from encounters.secrecy.lens import Face
from encounters.table.order import Tag, Unit
from rules.engine.values.cards import Gauge

FEWEST = 4

_NUMBERED = re.compile(r"(.+) \d+")


class Heading(Struct):
    """What a band's row says of its members."""

    face: Face
    size: int
    standing: int
    score: int | None
    lives: list[Gauge]
    tags: list[tuple[Tag, int]]
    """Each tag of those still standing, and how many bear it."""
    done: bool


class Band(Struct):
    members: list[Unit]

    @property
    def id(self) -> str:
        return f"band-{self.members[0].face.id}"

    @property
    def heading(self) -> Heading:
        first, standing = self.members[0], [unit for unit in self.members if unit.active]
        tags = [tag for unit in standing if unit.turn != "now" for tag in unit.tags]
        return Heading(
            Face(first.face.id, kind_of(first.face), hidden=first.face.hidden, portrait=first.face.portrait),
            size=len(self.members),
            standing=len(standing),
            score=first.score,
            lives=[unit.life for unit in self.members if unit.life],
            tags=[(tag, tags.count(tag)) for place, tag in enumerate(tags) if tags.index(tag) == place],
            done=all(unit.turn == "done" for unit in standing),
        )


def fold(units: list[Unit]) -> list[Unit | Band]:
    """It goes by the names that the viewer sees, so a band tells nothing of who shares a template."""
    rows: list[Unit | Band] = []
    for (kind, *_rest), run in groupby(
        units, lambda unit: (kind_of(unit.face), unit.score, unit.face.hidden)
    ):
        members = list(run)
        rows += [Band(members)] if kind and len(members) >= FEWEST else members
    return rows


def outline(rows: list[Unit | Band]) -> list[list[str]]:
    return [[unit.face.id for unit in (row.members if isinstance(row, Band) else [row])] for row in rows]


def kind_of(face: Face) -> str:
    """An enemy's name without its number. Anyone else has none."""
    numbered = isinstance(face.name, str) and not face.ally and _NUMBERED.fullmatch(face.name)
    return numbered[1] if numbered else ""
