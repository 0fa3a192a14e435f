"""Checks of a skill, a characteristic or a resistance: what a game says of them, and their card."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.engine.state.calls import Result
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import AnyFighter
from rules.engine.steps.prompts import Flow
from rules.engine.steps.rolls import Check, roll, verdict
from rules.engine.values.cards import Card, Modifier, Roll, sum_of
from rules.engine.values.fields import Json, Option, Stepper, Tiles
from rules.engine.values.text import Label, Text, _, secret

SKILLS, UNTRAINED = _("Skills"), _("Other skills")
CHARACTERISTICS, RESISTANCES = _("Characteristics"), _("Resistances")
CHECK, DIFFICULTY = _("Make a check"), _("Difficulty")
SUCCESS, FAILURE = _("Success"), _("Failure")


@dataclass(frozen=True, slots=True)
class Trait:
    """Something that a fighter can roll."""

    id: str
    label: Label
    group: Text


class CheckRules:
    """A game that overrides nothing has no checks."""

    difficulty_hint: Label = ""
    """What the GM types as a difficulty."""
    usual_trait = ""
    """What the GM is offered first."""
    has_free_skills = False
    """Whether any name is a skill, which a sheet may lack."""

    def traits(self, fight: AnyFight, fighter: AnyFighter) -> list[Trait]:
        return []

    def check(self, fight: AnyFight, fighter: AnyFighter, trait: str) -> Check:
        """Its dice and modifiers. Raises `Refusal` if there is no such trait."""
        raise NotImplementedError

    def throw(self, fight: AnyFight, check: Check, trait: str, difficulty: int | None) -> Flow[Result]:
        """Roll it on the open card."""
        return judge(fight, (yield from roll(fight, check)), difficulty)

    def intention(self, trait: Trait) -> Json:
        """The answer that spends an action on it in a fight. `None` if it costs none, as a resistance."""
        return None

    def deeds(self, fight: AnyFight, fighter: AnyFighter) -> list[Trait]:
        """Checks that also change something, such as first aid. In a fight they are actions of their own."""
        return []

    def perform(self, fight: AnyFight, fighter: AnyFighter, deed: str) -> Flow[None]:
        """Play one of `deeds`, on a card of its own."""
        raise NotImplementedError

    def lead(self, trait: str, own: Result, other: Result) -> int:
        """Of an opposed check: above 0 wins, and 0 is a tie."""
        return own.total - other.total

    def figure(self, fight: AnyFight, fighter: AnyFighter, trait: str) -> Label:
        return _("{bonus:+}", bonus=self.known_bonus(fight, fighter, trait))

    def known_bonus(self, fight: AnyFight, fighter: AnyFighter, trait: str) -> int:
        """Without the GM's secret effects."""
        parts = self.check(fight, fighter, trait).modifiers
        return sum_of(part for part in parts if part.of in {"", fighter.id})

    def options(self, fight: AnyFight, fighter: AnyFighter) -> list[Option]:
        """The traits that take an action, for a turn's form."""
        return [
            Option(each.id, each.label, cost=self.figure(fight, fighter, each.id))
            for each in self.traits(fight, fighter)
            if self.intention(each) is not None
        ]

    def attempt(
        self,
        fight: AnyFight,
        fighter: AnyFighter,
        trait: str,
        difficulty: int | None,
        extra: Sequence[Modifier] = (),
    ) -> Flow[Result]:
        """A check on a card of its own."""
        card, check = self.open(fight, fighter, trait)
        result = yield from self.throw(fight, with_modifiers(check, extra), trait, difficulty)
        conclude(card, check, success=result.success)
        return result

    def open(self, fight: AnyFight, fighter: AnyFighter, trait: str) -> tuple[Card, Check]:
        check = self.check(fight, fighter, trait)
        headline = _("{actor} makes a check: {trait}", actor=fighter, trait=check.label)
        return fight.card("dice", headline, fighter, judged=True), check

    def describe(self, fight: AnyFight, fighter: AnyFighter, trait: str) -> Text:
        return _("Check: {trait}", trait=self.check(fight, fighter, trait).label)


def with_modifiers(check: Check, extra: Sequence[Modifier]) -> Check:
    return replace(check, modifiers=[*check.modifiers, *extra])


def skill_name(owner: AnyFighter, name: str) -> Text:
    """A skill in a user's own words, which could tell who is behind a mask."""
    return secret(name, "abilities", owner, otherwise=_("a skill"))


def difficulty_field(usual: int, step: int = 1) -> Tiles:
    """Fills in an action's `against`."""
    given = Option(
        {}, _("A total to reach"), fields=[Stepper("against", DIFFICULTY, initial=usual, step=step)]
    )
    return Tiles(
        "", DIFFICULTY, [Option({"against": None}, _("You judge the total")), given], compact=True, gm=True
    )


def judge(fight: AnyFight, thrown: Roll, difficulty: int | None, *, decided: bool | None = None) -> Result:
    """A total at or above the difficulty succeeds, unless the die has `decided`."""
    success = decided
    if difficulty is not None:
        fight.record.cards[-1].figure(DIFFICULTY, difficulty)
        proposed = thrown.total >= difficulty if decided is None else decided
        success = verdict(fight, "check", fight[thrown.who], _("The check succeeds"), proposed)
    return Result(thrown.total, thrown.modifiers[0].value if thrown.modifiers else 0, thrown.bonus, success)


def conclude(card: Card, check: Check, *, success: bool | None) -> None:
    if success:
        card.conclude(_("{actor} passes a check: {trait}", actor=check.who, trait=check.label), SUCCESS)
    elif success is not None:
        card.conclude(_("{actor} fails a check: {trait}", actor=check.who, trait=check.label), FAILURE)
