"""A brawler's sheet, how one enters, and the table's options. Their forms follow from the labels."""

from typing import Annotated

from rules.engine.values.dice import check_formula
from rules.engine.values.schema import Count, Name, Number, Positive, Record, label
from rules.engine.values.text import _


class Sheet(Record, frozen=True):
    hp: Annotated[Positive, label("Grit")] = 10
    brawn: Annotated[Number, label("Brawn")] = 0
    speed: Annotated[Number, label("Speed")] = 0
    damage: Annotated[Name, label("Damage")] = "1d6"

    def __post_init__(self) -> None:
        check_formula(self.damage, "damage")


class Start(Record, frozen=True):
    hp: Annotated[Count | None, label("Grit", hint=_("Empty: the maximum"))] = None


class Options(Record, frozen=True):
    needed: Annotated[Positive, label("A punch lands on")] = 10
