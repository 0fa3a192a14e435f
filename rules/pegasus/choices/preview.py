"""What an attack and its wager would do to both chances, shown before it is declared."""

from collections.abc import Iterator

from rules.engine.abilities.modifiers import in_hand
from rules.engine.steps.declaring import gm_modifier
from rules.engine.values.cards import EVERYONE, Modifier, Note, sum_of
from rules.engine.values.phrases import percent
from rules.engine.values.text import Text, _
from rules.pegasus import equipment, totals
from rules.pegasus.actions import Attack, Turn, Wait, deliberate, run_of
from rules.pegasus.combat import reflex
from rules.pegasus.state import Fight, Fighter, Slot


def preview(fight: Fight, slot: Slot, turn: Turn) -> Iterator[Note]:
    action = deliberate(turn)
    if isinstance(action, Attack):
        with in_hand(fight, equipment.attack_of(fight[slot.who], action, equipment.targets(fight, action))):
            notes = list(_attack(fight, slot, action))
        yield from notes
    if isinstance(action, Wait):
        yield Note(_("You give up the initiative over whoever acts meanwhile."), EVERYONE)
    if run_of(turn) and not reflex.is_helpless(fight[slot.who]):
        yield Note(_("After running, you cannot dodge this round."), EVERYONE)


def _attack(fight: Fight, slot: Slot, action: Attack) -> Iterator[Note]:
    weapon = equipment.weapon(fight[slot.who], action)
    points = [*totals.attack(fight, slot, weapon), gm_modifier(action.modifier)]
    points = [part for part in points if part.of != action.target]
    yield Note(_("To hit: {chance}", chance=_shift(fight, points, action.wager)), slot.who)
    passed_on = sum_of(totals.dodge_modifiers(weapon, action))
    for target in equipment.targets(fight, action):
        with equipment.facing(fight, target):
            yield from _dodge(fight, target, passed_on)


def _dodge(fight: Fight, target: Fighter, passed_on: int) -> Iterator[Note]:
    if reason := reflex.cannot_dodge(target):
        yield Note(reason, EVERYONE if target.sheet.can_react else target.id)
    else:
        chance = _shift(fight, totals.stat(fight, target, "dodge"), passed_on)
        yield Note(_("{who} dodges at {chance}", who=target, chance=chance), target.id)
    # A player does not know an enemy's dodge, only what the wager takes from it.
    if passed_on and not (reason and target.sheet.can_react):
        yield Note(_("{points:+} to the dodge of {who}", points=passed_on, who=target), EVERYONE)


def _shift(fight: Fight, points: list[Modifier], change: int) -> Text:
    before, after = totals.chance(fight, points), totals.chance(fight, [*points, Modifier("", change)])
    return _("{before}% → {after}%", before=before, after=after) if change else percent(before)
