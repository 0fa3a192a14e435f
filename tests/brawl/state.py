"""What a brawl remembers between steps."""

from typing import TypeAlias

from msgspec import Struct

from rules.engine import fight
from rules.engine.fight import Status
from rules.engine.rounds import Slot
from tests.brawl.sheet import Options, Sheet


class Agenda(Struct):
    slots: list[Slot] = []


Fighter: TypeAlias = fight.Fighter[Sheet, Status]
Fight: TypeAlias = fight.Fight[Sheet, Status, Agenda, Options]
