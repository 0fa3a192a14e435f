"""The order: rolled once, with ties, groups and latecomers, and changed only by a delay."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from rules.engine.steps.prompts import Flow
from rules.engine.steps.rolls import Check, roll_all
from rules.engine.steps.rounds import next_slot, slot_of, tied_groups
from rules.engine.values.cards import EVERYONE, Modifier, sum_of
from rules.engine.values.dice import D20
from rules.engine.values.text import _
from rules.saga import skills
from rules.saga.state import Fight, Fighter, Slot, in_play, takes_turns

Group: TypeAlias = list[Slot]
"""Those who share one roll. The first throws it."""


def has_turn(fight: Fight, fighter: Fighter) -> bool:
    return takes_turns(fighter) and not (fight.agenda.surprise and fighter.status.surprised)


def unplaced(fight: Fight) -> list[Fighter]:
    placed = {slot.who for slot in fight.agenda.slots if slot.score is not None}
    return [each for each in fight.present if each.id not in placed and has_turn(fight, each)]


def roll_initiative(fight: Fight) -> Flow[None]:
    """Give a place to all who need one. Those who have theirs keep their order."""
    fight.agenda.joined = False
    if not (fighters := unplaced(fight)):
        return
    slots = fight.agenda.slots
    arriving = {fighter.id for fighter in fighters}
    slots[:] = [slot for slot in slots if slot.who not in arriving]
    if len(fighters) == 1:
        card = fight.card("dice", _("{who} rolls initiative", who=fighters[0]), fighters[0])
    else:
        card = fight.card("dice", _("Initiative is rolled"))
    card.secret = all(fighter.hidden for fighter in fighters)

    groups = _groups(fight, [Slot(each.id, modifier=sum_of(_parts(fight, each))) for each in fighters])
    checks = [_check(fight, group) for group in groups]
    for group, check, first in zip(groups, checks, (yield from roll_all(fight, checks)), strict=True):
        result = (yield from skills.offer_reroll(fight, check, first, ["initiative_rolled"])) or first
        for slot in group:
            slot.score, slot.modifier = result.total, result.bonus
    for level in tied_groups(groups, lambda group: _sort_key(group[0])):
        yield from _place_newcomers(fight, level)
    if seen := [
        fight[slot.who] for slot in slots if takes_turns(fight[slot.who]) and not fight[slot.who].hidden
    ]:
        card.note(_("Order: {order}", order=seen), of=EVERYONE)


def _parts(fight: Fight, fighter: Fighter) -> list[Modifier]:
    return skills.modifiers(fight, fighter, "initiative")


def _check(fight: Fight, group: Group, rivals: Sequence[Fighter] = ()) -> Check:
    fighter = fight[group[0].who]
    label = _("Initiative tie") if rivals else _("Initiative")
    return Check("initiative", fighter, label, D20, _parts(fight, fighter), against=rivals, minor=True)


def _groups(fight: Fight, slots: Iterable[Slot]) -> list[Group]:
    groups: dict[object, Group] = {}
    for slot in slots:
        fighter = fight[slot.who]
        kind = (fighter.squad, "" if fighter.squad else fighter.origin)
        shares = fight.options.group_initiative and any(kind) and not (fighter.player or fighter.alone)
        key = (kind, fighter.side, fighter.hidden, slot.modifier) if shares else fighter.id
        groups.setdefault(key, []).append(slot)
    return list(groups.values())


def _sort_key(slot: Slot) -> tuple[int, ...]:
    return (slot.score, slot.modifier) if slot.score is not None else ()


def _place_newcomers(fight: Fight, level: list[Group]) -> Flow[None]:
    """Place newcomers who are level with each other, and perhaps with some who are placed already."""
    slots, standing = fight.agenda.slots, _sort_key(level[0][0])
    seated = _groups(
        fight, [each for each in slots if _sort_key(each) == standing and in_play(fight[each.who])]
    )
    passed = 0
    for group in (yield from _break_tie(fight, seated + level)):
        if group in seated:
            passed += 1
        elif passed < len(seated):
            _insert(fight, group, slots.index(seated[passed][0]))
        else:
            lower = (place for place, slot in enumerate(slots) if _sort_key(slot) < standing)
            _insert(fight, group, next(lower, len(slots)))


def _insert(fight: Fight, group: Group, place: int) -> None:
    """A latecomer whose place has gone by waits for the next round."""
    slots = fight.agenda.slots
    acting = next_slot(slots)
    gone_by = fight.agenda.phase == "turns" and place <= (slots.index(acting) if acting else len(slots) - 1)
    for slot in group:
        slot.done = gone_by
    slots[place:place] = group


def _break_tie(fight: Fight, level: list[Group]) -> Flow[list[Group]]:
    if len(level) == 1:
        return level
    throwers = sorted((fight[group[0].who] for group in level), key=lambda fighter: fighter.hidden)
    # One rival stands for all: a visible one if possible, as that decides who hears of the tie.
    checks = [
        _check(fight, group, [next(each for each in throwers if each.id != group[0].who)]) for group in level
    ]
    faces = {result.who: result.face for result in (yield from roll_all(fight, checks))}
    order: list[Group] = []
    for still_level in tied_groups(level, lambda group: (faces[group[0].who],)):
        order += yield from _break_tie(fight, still_level)
    return order


def delay(fight: Fight, slot: Slot, after: str | None) -> None:
    fighter = fight[slot.who]
    if after is not None and (ahead := slot_of(fight.agenda.slots, fight[after])):
        fight.card("wait", _("{actor} will act after {other}", actor=fighter, other=fight[after]), fighter)
        _move_beside(fight, slot, ahead, behind=True)
    else:
        fight.card("wait", _("{actor} delays", actor=fighter), fighter)
        slot.done = fighter.status.delaying = True


def step_in(fight: Fight, fighter: Fighter) -> None:
    """End a delay: act now, or next if someone is in the middle of a turn, and keep that place."""
    fight.card("arrow", _("{actor} stops delaying", actor=fighter), fighter)
    fighter.status.delaying = False
    slots = fight.agenda.slots
    if slot := slot_of(slots, fighter):
        acting = next_slot(slots)
        _move_beside(
            fight, slot, acting or slots[-1], behind=not acting or bool(acting.turn and acting.turn.taken)
        )
        slot.done = False


def _move_beside(fight: Fight, slot: Slot, neighbour: Slot, *, behind: bool) -> None:
    if neighbour is not slot:
        slots = fight.agenda.slots
        slots.remove(slot)
        slots.insert(slots.index(neighbour) + behind, slot)
        # The score of someone hidden would give them away.
        if neighbour.score is not None and not fight[neighbour.who].hidden:
            slot.score = neighbour.score
