"""Criticals: read on the bare die of any success roll, with an effect that the GM picks."""

from collections.abc import Iterator
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, field

from rules.engine.steps.prompts import Flow, Question, ask
from rules.engine.values.cards import EVERYONE, GM_ONLY, Roll
from rules.engine.values.fields import Field, Option, Tiles, Words
from rules.engine.values.schema import Record
from rules.engine.values.text import Label, Refusal, Text, _
from rules.yuimen import equipment, totals
from rules.yuimen.state import Fight, Fighter
from rules.yuimen.tables import BAD_CRITICAL, GOOD_CRITICAL


class Detail(Record, frozen=True):
    item: str | None = field(default=None, name="break")
    text: Annotated[str, Meta(max_length=500)] | None = None


Consequence: TypeAlias = Literal["none", "fall"] | Detail


def decide(fight: Fight, roll: Roll, needed: int) -> bool:
    if fight.options.criticals_decide and (roll.face in GOOD_CRITICAL or roll.face in BAD_CRITICAL):
        return roll.face in GOOD_CRITICAL
    return roll.total >= needed


def settle(fight: Fight, roll: Roll, roller: Fighter, enemy: Fighter | None) -> Flow[None]:
    """A bad critical strikes the roller, and a good one the enemy rolled against, if there is one."""
    good = roll.face in GOOD_CRITICAL
    if not good and roll.face not in BAD_CRITICAL:
        return
    card, victim = fight.record.cards[-1], enemy if good else roller
    title = _("Good critical") if good else _("Bad critical")
    audience = GM_ONLY if good and enemy and enemy.hidden else EVERYONE
    card.note(title, of=EVERYONE)
    consequence = yield from ask(fight, _consequence(roller, victim, title))
    if consequence == "fall" and victim:
        victim.status.falling = True
        card.note(_("{who} falls, and cannot attack next round.", who=victim), of=audience)
    elif isinstance(consequence, Detail) and consequence.item and victim:
        victim.status.breaking.append(consequence.item)
        item = equipment.item_name(victim, consequence.item)
        card.note(_("{who} is left with a broken item: {item}.", who=victim, item=item), of=audience)
    elif isinstance(consequence, Detail) and consequence.text:
        card.note(consequence.text, of=audience)


def _breakable(victim: Fighter | None) -> list[str]:
    if victim is None:
        return []
    lost = victim.status.broken + victim.status.breaking
    weapons, equipment = (
        totals.intact(victim.sheet.weapons, lost),
        totals.intact(victim.sheet.equipment, lost),
    )
    return list(dict.fromkeys([weapon.name for weapon in weapons] + [piece.name for piece in equipment]))


def _consequence(roller: Fighter, victim: Fighter | None, title: Text) -> Question[Consequence]:
    def form() -> Field:
        return Tiles(
            "",
            title,
            [
                Option("none", _describe("none")),
                *([Option("fall", _("{who} falls", who=victim))] if victim else []),
                *(Option({"break": item}, _describe(Detail(item))) for item in _breakable(victim)),
                Option({}, _("Something else"), fields=[Words("text", _("What happens"), longest=500)]),
            ],
            compact=True,
        )

    def objections(consequence: Consequence) -> Iterator[Text]:
        if consequence == "fall" and victim is None:
            raise Refusal(_("This roll had no enemy to fall."))
        if isinstance(consequence, Detail):
            if bool(consequence.item) == bool(consequence.text):
                raise Refusal(_("Name an item to break, or say what happens."), "text")
            if consequence.item and consequence.item not in _breakable(victim):
                raise Refusal(_("There is no “{item}” to break.", item=consequence.item))
        yield from ()

    return Question(
        kind="critical",
        role="ruling",
        who=roller,
        title=title,
        shape=Consequence,
        default="none",
        form=form,
        describe=_describe,
        objections=objections,
    )


def _describe(consequence: Consequence) -> Label:
    if isinstance(consequence, Detail):
        return _("Break: {item}", item=consequence.item) if consequence.item else consequence.text or ""
    return _("A fall") if consequence == "fall" else _("No effect")
