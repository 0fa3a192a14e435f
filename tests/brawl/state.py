"""What a brawl remembers between steps."""

from typing import TypeAlias

from msgspec import Struct

from rules.engine.state.fight import Fight as BaseFight
from rules.engine.state.fighter import Fighter as BaseFighter
from rules.engine.state.fighter import Status
from rules.engine.steps.rounds import Slot
from tests.brawl.sheet import Options, Sheet


class Agenda(Struct):
    slots: list[Slot] = []


Fighter: TypeAlias = BaseFighter[Sheet, Status]
Fight: TypeAlias = BaseFight[Sheet, Status, Agenda, Options]
