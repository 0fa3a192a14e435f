"""A round: upkeep, declarations, initiative, then each turn."""

from collections.abc import Sequence
from functools import partial

from rules.anima import equipment, tables, totals
from rules.anima.actions import Attack
from rules.anima.choices.declare import commit, declaration
from rules.anima.combat import checks, wounds
from rules.anima.combat.dice import OPEN, fumbles
from rules.anima.state import Fight, Fighter, Slot
from rules.anima.supernatural import lasting, upkeep
from rules.anima.turn import finish, play_turn
from rules.engine.abilities.common import start_round
from rules.engine.state.squads import squad_key, squad_of
from rules.engine.steps.prompts import Flow, ask_all
from rules.engine.steps.rolls import Check, roll_all
from rules.engine.steps.rounds import announce, begin_round, end_round, next_slot
from rules.engine.values.cards import EVERYONE, GM_ONLY, Modifier, sum_of
from rules.engine.values.dice import D100
from rules.engine.values.text import _


def step(fight: Fight) -> Flow[None]:
    agenda = fight.agenda
    if agenda.checks:
        yield from _called_check(fight)
    elif agenda.phase == "upkeep":
        yield from _upkeep(fight)
    elif agenda.phase == "declare":
        yield from _declare(fight)
    elif agenda.phase == "initiative":
        yield from _roll_initiative(fight)
    elif slot := next_slot(agenda.slots):
        yield from play_turn(fight, slot)
    else:
        _close(fight)


def skip(fight: Fight) -> None:
    agenda = fight.agenda
    if agenda.checks:
        agenda.checks.pop(0)
    elif agenda.phase == "declare":
        agenda.declared = {fighter.id: [] for fighter in fight.active}
        upkeep.open_round(fight, agenda.declared)
        agenda.phase = "initiative"
    elif agenda.phase == "initiative":
        _set_order(fight, fight.active)
    elif slot := next_slot(agenda.slots):
        finish(fight, slot)


def add_slot(fight: Fight, fighter: Fighter) -> None:
    fighter.status.turn = "coming"
    turn = fight.agenda.declared.pop(fighter.id, None)
    fight.agenda.slots.append(Slot(fighter.id, fighter.status.initiative, turn=turn))


def _called_check(fight: Fight) -> Flow[None]:
    called = fight.agenda.checks.pop(0)
    fighter = fight[called.who]
    card = fight.card("dice", _("{who} checks a resistance", who=fighter), fighter, judged=True)
    passed = yield from checks.resists(
        fight, card, fighter, called.difficulty, [called.resistance], told=GM_ONLY
    )
    card.outcome = _("Resisted") if passed else _("Failed")


def _upkeep(fight: Fight) -> Flow[None]:
    begin_round(fight)
    lasting.drop_orphans(fight)
    yield from start_round(fight)
    for fighter in fight.present:
        wounds.pass_a_round(fight, fighter)
    fight.agenda.slots, fight.agenda.allowed = [], {}
    fight.agenda.phase = "declare"


def _close(fight: Fight) -> None:
    for fighter in fight.present:
        status = fighter.status
        status.passing, status.lost_action, status.initiative = [], False, None
        status.defences = status.spent = status.effort = 0
        status.has_struck = False
        upkeep.close_round(fight, fighter)
    fight.agenda.phase = "upkeep"
    end_round(fight)


def _declare(fight: Fight) -> Flow[None]:
    fighters = fight.active
    turns = yield from ask_all(fight, [declaration(fight, fighter) for fighter in fighters], sealed=True)
    fight.agenda.declared = {
        each.id: commit(fight, each, turn) for each, turn in zip(fighters, turns, strict=True)
    }
    upkeep.open_round(fight, fight.agenda.declared)
    fight.agenda.phase = "initiative"


def _roll_initiative(fight: Fight) -> Flow[None]:
    card = fight.card("dice", _("Initiative is rolled"))
    groups = _sharing_a_roll(fight)
    rolls = yield from roll_all(fight, [_initiative_check(fight, fight[who]) for who in groups])
    for each in rolls:
        for member in groups[each.who]:
            member.status.initiative = each.total
        if each.total != sum(each.faces) + each.bonus:
            each.remark = _("Fumble: {n} in place of the die.", n=each.total - each.bonus)
    ranked = sorted(rolls, key=lambda each: (-each.total, -each.bonus))
    order = [member for each in ranked for member in groups[each.who]]
    card.note(_("Order: {order}", order=order), of=EVERYONE)
    announce(fight, order)
    _set_order(fight, order)


def _sharing_a_roll(fight: Fight) -> dict[str, list[Fighter]]:
    """By who throws it: the slowest of a squad, since the others keep pace."""
    groups: dict[object, list[Fighter]] = {}
    for fighter in fight.active:
        shares = fight.options.group_initiative and squad_of(fight, fighter)
        groups.setdefault(squad_key(fighter) if shares else fighter.id, []).append(fighter)

    def speed(fighter: Fighter) -> int:
        return sum_of(_initiative_check(fight, fighter).modifiers)

    return {(min(group, key=speed) if group[1:] else group[0]).id: group for group in groups.values()}


def _set_order(fight: Fight, order: list[Fighter]) -> None:
    for fighter in order:
        add_slot(fight, fighter)
    fight.agenda.declared = {}
    fight.agenda.phase = "act"


def _initiative_check(fight: Fight, fighter: Fighter) -> Check:
    declared = [each.weapon for each in fight.agenda.declared.get(fighter.id, ()) if isinstance(each, Attack)]
    weapon = next((each for each in fighter.sheet.weapons if each.name in declared), None)
    parts = [
        *totals.initiative(fighter.sheet, weapon if declared else equipment.first_weapon(fighter)),
        *totals.situations(fight, fighter, "initiative"),
        Modifier(_("Half the penalty"), -(totals.penalty(fight, fighter) // 2)),
        *fight.modifiers(fighter, "initiative"),
    ]
    if fight.options.edition == "text":
        return Check("initiative", fighter, _("Initiative"), D100, parts, minor=True)
    total = partial(_open_initiative, ability=fighter.sheet.initiative)
    return Check("initiative", fighter, _("Initiative"), OPEN, parts, total=total, minor=True)


def _open_initiative(faces: Sequence[int], bonus: int, *, ability: int) -> int:
    return bonus + (tables.INITIATIVE_FUMBLES[faces[0]] if fumbles(faces[0], ability) else sum(faces))
