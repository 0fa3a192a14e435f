"""What an ability is. A built-in one and a GM's are the same record, and both read and write as JSON."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeAlias

from rules.engine.values.bonuses import Amount, Bonus, Condition
from rules.engine.values.fields import Json
from rules.engine.values.schema import Record
from rules.engine.values.text import Label, name_of
from rules.engine.values.words import key

Operation: TypeAlias = dict[str, Json]
"""One of the game's operations with its argument, and any settings: `{"lose": "1d6", "who": "opponent"}`.

Every operation takes `when`, a list of conditions.
"""


class Trigger(Record, frozen=True):
    on: str
    """An event."""
    do: list[Operation] = []
    when: list[Condition] = []
    ask: Label = ""
    """The question put to its owner. With none, it fires unasked."""
    answers: str = ""
    """The game's word for what may be answered, where that is more than yes or no."""
    kind: str = ""
    """The question's name in a fight script, where that is not the ability's id."""


class Activity(Record, frozen=True):
    """An ability used as an action. The game gives these words their meaning, and plays it."""

    cost: str = ""
    targets: str = "self"
    do: list[Operation] = []
    """For each target that it reaches."""
    miss: list[Operation] = []
    check: str = ""
    against: str = ""
    tiers: list[int] = []
    """The totals that the check can reach, lowest first. Below the first, nothing happens."""
    reach: int = 0
    """In the game's own unit. 0 is no limit."""
    affects: list[Condition] = []
    """What a target must be."""


class Ability(Record, frozen=True, dict=True):
    name: Label
    text: Label = ""
    """Its rule, in a line."""
    modifiers: list[Bonus] = []
    triggers: list[Trigger] = []
    action: Activity | None = None
    everyone: bool = False
    option: bool = False
    """Its modifiers and triggers count only in an attack that uses it."""
    when: list[Condition] = []
    """What an option or an action requires. Any other ability counts only while these hold."""
    uses: Amount | None = None
    per: str = "fight"
    """When uses return: "round", "fight", or a period that the game registers."""
    most: Amount | None = None
    """An option with an amount takes one from 1 to this."""
    choice: str = ""
    """The game's word for what is named in brackets after it, such as a weapon group."""
    traits: list[str] = []
    replaces: list[str] = []
    """The ids of its lower ranks."""
    alias: str = ""
    """Its id, where its name would not give the right one."""

    @cached_property
    def id(self) -> str:
        return self.alias or id_of(name_of(self.name))


@lru_cache(maxsize=4096)
def id_of(name: str) -> str:
    """ "Point-Blank Shot" is `point_blank_shot`, whatever its case, accents and punctuation."""
    return key(name).replace(" ", "_") or name


@dataclass(frozen=True, slots=True)
class Held:
    """An ability as one fighter has it: "Multiattack Proficiency (Rifles) (2)"."""

    ability: Ability
    rank: int = 1
    choice: str = ""
