"""What a game gives the engine. Nothing outside a game's folder asks which game it is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Generic, TypeAlias, TypeVar

from rules.engine.abilities.modifiers import ability_modifiers
from rules.engine.abilities.rules import AbilityRules
from rules.engine.board.measure import Measure
from rules.engine.checks import CheckRules
from rules.engine.gear import GearRules
from rules.engine.importers.reader import ItemReader, Reader
from rules.engine.importers.shorthand import Shorthand
from rules.engine.odds.rules import OddsRules
from rules.engine.sample import Sample
from rules.engine.state.fight import AgendaT, AnyFight, Fight, OptionsT
from rules.engine.state.fighter import AnyFighter, Departure, Fighter, SheetT, StatusT
from rules.engine.steps.prompts import Flow, Question, Role, choice
from rules.engine.steps.rounds import Slot, next_slot
from rules.engine.values.cards import Figure, Gauge, Modifier, Note
from rules.engine.values.dice import Dice
from rules.engine.values.fields import Json, Option
from rules.engine.values.glossary import Glossary
from rules.engine.values.schema import Record
from rules.engine.values.text import Label, Text

T = TypeVar("T")


@dataclass(frozen=True)
class Intervention(Generic[T]):
    """Something done out of turn, as an undoable step placed before the open one.

    The GM can use any; a player only those whose question is not a ruling. `apply` opens a card, and asks
    nothing: what needs dice or answers it puts on the agenda.
    """

    icon: str
    question: Question[T]
    apply: Callable[[T], None]


def button(
    kind: str,
    role: Role,
    who: AnyFighter,
    icon: str,
    title: Text,
    press: Callable[[], None],
    *,
    hint: Label = "",
) -> Intervention[Json]:
    """An intervention with nothing to choose."""
    question = choice(kind, role, who, title, [Option(True, title, icon=icon, hint=hint)], default=True)
    return Intervention(icon, question, lambda _answer: press())


@dataclass(frozen=True)
class StandingOrder:
    """A reaction that a player may settle once and for all, so that no exchange waits on them."""

    kind: str
    title: Text
    options: Sequence[Option]


class Game(ABC, Generic[SheetT, StatusT, AgendaT, OptionsT]):
    id: str
    name: Text
    sheet_type: type[SheetT]
    start_type: type[Record]
    """How a fighter enters: the wounds and resources that a character carries from fight to fight."""
    status_type: type[StatusT]
    agenda_type: type[AgendaT]
    options_type: type[OptionsT]
    states: Mapping[str, Text]
    """A word for each `Status.state`."""
    effect_stats: Mapping[str, Text]
    """What a timed effect can modify."""
    sample: Sample
    checks: CheckRules = CheckRules()
    """What can be rolled outside an attack, and how."""
    glossary: Glossary = MappingProxyType({})
    dice_words: Mapping[str, Dice] = MappingProxyType({})
    """The game's own dice, for `/roll`."""
    odds_rules: OddsRules = OddsRules()
    """Its exact odds, and the policy that simulated fights follow."""
    readers: Sequence[Reader] = ()
    """The formats that its characters come in, beside tables and our own JSON."""
    item_reader: ItemReader | None = None
    shorthand: Shorthand = Shorthand()
    """The short forms that its GMs use in tables of characters."""
    measure: Measure = Measure()
    """How it measures on a battle map."""
    abilities: AbilityRules = AbilityRules()
    """Its built-in abilities, and the words that any ability is written in."""
    gear: GearRules | None = None
    """How its possessions, money and weapons change hands, if its sheet has them."""
    has_printed_figures = False
    """Whether its sheet can hold totals that replace their formula: see `advance`."""

    # Playing

    @abstractmethod
    def step(self, fight: Fight[SheetT, StatusT, AgendaT, OptionsT]) -> Flow[None]:
        """Play the next thing on the agenda: one unit that a table would undo."""

    def ability_modifiers(self, fight: AnyFight, on: AnyFighter, stats: tuple[str, ...]) -> list[Modifier]:
        """For `Fight.modifiers`, which lies below the abilities."""
        return ability_modifiers(fight, on, stats)

    def is_over(self, fight: Fight[SheetT, StatusT, AgendaT, OptionsT]) -> bool:
        """Asked between steps."""
        return not fight.contested

    def slots(self, fight: Fight[SheetT, StatusT, AgendaT, OptionsT]) -> list[Any]:
        """The agenda's own list of `Slot`s, which the GM may reorder in place."""
        agenda: Any = fight.agenda
        slots: list[Slot] = agenda.slots
        return slots

    def skip(self, fight: Fight[SheetT, StatusT, AgendaT, OptionsT]) -> None:
        """Move past the next step without playing it."""
        slots: list[Slot] = self.slots(fight)
        if slot := next_slot(slots):
            slot.done = True

    def ahead(
        self, fight: Fight[SheetT, StatusT, AgendaT, OptionsT], fighter: Fighter[SheetT, StatusT]
    ) -> Question[Any] | None:
        """An intention that a player may queue. It answers the next question of its kind, if still legal."""
        return None

    def interventions(
        self,
        fight: Fight[SheetT, StatusT, AgendaT, OptionsT],
        fighter: Fighter[SheetT, StatusT],
        *,
        for_gm: bool = True,
    ) -> Sequence[Intervention[Any]]:
        """For a player, the rulings need not be made: they are not shown."""
        return ()

    def standing_orders(self, sheet: SheetT) -> Sequence[StandingOrder]:
        return ()

    # Coming and going

    @abstractmethod
    def enter(self, sheet: SheetT, start: Any) -> StatusT: ...

    @abstractmethod
    def carry(self, fighter: Fighter[SheetT, StatusT]) -> Record:
        """The start that a character takes out of this fight."""

    def rest(self, sheet: SheetT, start: Any, days: int) -> Record:
        """The start after so many days of rest."""
        return self.start_type()

    @abstractmethod
    def join(
        self, fight: Fight[SheetT, StatusT, AgendaT, OptionsT], fighter: Fighter[SheetT, StatusT]
    ) -> None:
        """Give a newcomer a place, without taking the turn from whoever is acting."""

    def leave(
        self, fight: Fight[SheetT, StatusT, AgendaT, OptionsT], fighter: Fighter[SheetT, StatusT]
    ) -> None:
        """Take a fighter that is now `gone` off the agenda."""
        slots: list[Slot] = self.slots(fight)
        slots[:] = [slot for slot in slots if slot.who != fighter.id]

    def depart(
        self,
        fight: Fight[SheetT, StatusT, AgendaT, OptionsT],
        fighter: Fighter[SheetT, StatusT],
        how: Departure,
    ) -> None:
        """An active fighter flees or yields at once, at no cost and with no card."""
        fighter.status.state = how
        self.settle(fight, fighter)

    @abstractmethod
    def settle(
        self, fight: Fight[SheetT, StatusT, AgendaT, OptionsT], fighter: Fighter[SheetT, StatusT]
    ) -> None:
        """Make a status consistent after the GM has edited its numbers or its sheet."""

    def advance(self, before: SheetT, after: SheetT, options: OptionsT) -> SheetT:
        """An edited sheet, whose printed figures have followed the changes to what they rest on."""
        return after

    def reminders(self, before: SheetT, after: SheetT) -> Sequence[Text]:
        """What such an edit usually calls for, and the sheet cannot work out."""
        return ()

    # Showing

    @abstractmethod
    def phases(self, fight: Fight[SheetT, StatusT, AgendaT, OptionsT]) -> tuple[Sequence[Text], int]:
        """The names of the round's phases, and which one it is in."""

    @abstractmethod
    def gauges(self, fighter: Fighter[SheetT, StatusT]) -> list[Gauge]:
        """Life first."""

    def intent(
        self, fight: Fight[SheetT, StatusT, AgendaT, OptionsT], fighter: Fighter[SheetT, StatusT]
    ) -> Label | None:
        """What it has openly declared for this round."""
        return None

    def tags(
        self, fight: Fight[SheetT, StatusT, AgendaT, OptionsT], fighter: Fighter[SheetT, StatusT]
    ) -> list[Note]:
        """Conditions, in a word or two each. The state and the timed effects are shown already."""
        return []

    @abstractmethod
    def derived(self, sheet: SheetT, options: OptionsT) -> list[Figure]:
        """The figures that follow from a sheet, with their working."""

    def notices(self, options: OptionsT) -> Sequence[Text]:
        """What everyone at the table should be told about the rules in use."""
        return ()

    def from_script(self, action: dict[str, Json], dice: Collection[str]) -> dict[str, Json]:
        """A scripted action, where its meaning depends on the purposes that its combatant has dice for."""
        return action

    @abstractmethod
    def report(
        self, fight: Fight[SheetT, StatusT, AgendaT, OptionsT], fighter: Fighter[SheetT, StatusT]
    ) -> dict[str, Json]:
        """What a fight script reports, beside `hp`, `state` and `totals`."""


AnyGame: TypeAlias = Game[Any, Any, Any, Any]


def game_of(fight: AnyFight) -> AnyGame:
    """A fight's game in full. `Fight` lies below this module, so it declares only the little that it uses."""
    assert isinstance(fight.game, Game)
    return fight.game
