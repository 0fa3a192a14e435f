"""The opening and the close of a round: upkeep, gathering, techniques, storing."""

import dataclasses
from collections.abc import Sequence

import msgspec

from rules.anima import equipment, tables, totals
from rules.anima.actions import (
    Accumulate,
    AccumulateKi,
    Action,
    Concentrate,
    Prepare,
    Release,
    Standing,
    UseTechnique,
)
from rules.anima.spells import Technique
from rules.anima.state import Fight, Fighter, InForce, Prepared, Status
from rules.anima.supernatural import lasting, pools
from rules.engine.state.record import StepRecord
from rules.engine.values.entries import named
from rules.engine.values.text import _


def is_concerned(fighter: Fighter, turn: Sequence[Action]) -> bool:
    return fighter.sheet.gifted or any(isinstance(each, Standing) for each in turn)


def open_round(fight: Fight, turns: dict[str, list[Action]]) -> None:
    concerned = [(fight[who], turn) for who, turn in turns.items() if is_concerned(fight[who], turn)]
    # Read first: letting a spell go may lift someone else's fear.
    penalties = [totals.penalty(fight, fighter) for fighter, _turn in concerned]
    for (fighter, turn), penalty in zip(concerned, penalties, strict=True):
        _open(fight, fighter, turn, penalty)


def forecast(fight: Fight, fighter: Fighter, turn: Sequence[Action]) -> tuple[Fight, Fighter, bool]:
    """Copies as the opening would leave them, and whether the techniques declared can be paid for."""
    status = msgspec.msgpack.decode(msgspec.msgpack.encode(fighter.status), type=Status)
    double = msgspec.structs.replace(fighter, status=status)
    copy = dataclasses.replace(
        fight,
        fighters=fight.fighters | {fighter.id: double},
        effects=list(fight.effects),
        record=StepRecord(watched=False),
    )
    return copy, double, _open(copy, double, turn, totals.penalty(fight, fighter))


def _open(fight: Fight, fighter: Fighter, turn: Sequence[Action], penalty: int) -> bool:
    """A turn that is changed later in the round opens again, but pays and gathers nothing twice."""
    status = fighter.status
    status.plan = [each for each in turn if isinstance(each, Standing)]
    for name in (each.name for each in turn if isinstance(each, Release)):
        if (held := named(status.in_force, name)) and not (status.opened and held.since == fight.round):
            what = lasting.name_of(fighter, name, held.source)
            lasting.private_card(fight, fighter, _("{who} lets go of {what}", who=fighter, what=what))
            lasting.end(fight, fighter, name)
    running = [each.name for each in status.in_force if status.opened and each.since == fight.round]
    if not status.opened:
        for held in [each for each in status.in_force if each.kept]:
            _keep_up(fight, fighter, held)
        gather(fighter, turn, penalty)
        if points := pools.gathering_fatigue(turn):
            lasting.private_card(fight, fighter, _("{who} strains to gather Zeon", who=fighter))
            equipment.spend_fatigue(fighter, points)
    affordable = True
    for name in (each.technique for each in turn if isinstance(each, UseTechnique)):
        if name not in running and (technique := named(fighter.sheet.techniques, name)):
            affordable &= pools.can_start(fighter, technique)
            _start(fight, fighter, technique)
    return affordable


def gather(fighter: Fighter, turn: Sequence[Action], penalty: int) -> None:
    status, sheet = fighter.status, fighter.sheet
    status.opened = True
    status.zeon_stored = min(status.zeon_stored, status.zeon)
    status.zeon_at_hand = min(status.zeon, status.zeon_stored + pools.zeon_gain(sheet, turn, penalty))
    gain = pools.ki_gain(sheet, turn, penalty)
    status.ki_at_hand = {k: status.ki_stored.get(k, 0) + gain.get(k, 0) for k in status.ki_stored | gain}


def upkeep_of(fighter: Fighter, held: InForce) -> int | None:
    """What a round of it costs. Nothing, if the sheet no longer has it."""
    sheet = fighter.sheet
    if held.source == "ki":
        technique = named(sheet.techniques, held.name)
        return technique.maintenance if technique else None
    if held.source == "psychic":
        return 0 if named(sheet.powers, held.name) else None
    if not (spell := named(sheet.spells, held.name)) or not (grade := spell.by_grade.get(held.grade)):
        return None
    return 0 if held.innate or spell.daily else grade.maintenance


def _keep_up(fight: Fight, fighter: Fighter, held: InForce) -> None:
    status, cost = fighter.status, upkeep_of(fighter, held)
    pool, what = "ki" if held.source == "ki" else "zeon", lasting.name_of(fighter, held.name, held.source)
    if cost is None or cost > getattr(status, pool):
        lasting.private_card(fight, fighter, _("{who} can no longer keep {what}", who=fighter, what=what))
        lasting.end(fight, fighter, held.name)
        return
    if cost:
        card = lasting.private_card(fight, fighter, _("{who} keeps {what}", who=fighter, what=what))
        setattr(status, pool, getattr(status, pool) - cost)
        fight.record.settle(fight, fighter.id, card)
    power = named(fighter.sheet.powers, held.name)
    if power and (natural := lasting.natural_grade(fighter.sheet, power)):
        lasting.change_bonuses(fight, fighter, held.name, natural.bonus)
        if held.shield and 0 < natural.shield < held.shield:
            held.shield = max(natural.shield, held.shield - tables.SHIELD_SINKS)
    if held.resistance and (fight.round - held.since) % tables.ROUNDS_BETWEEN_CHECKS == 0:
        for victim in (fight[each.on] for each in lasting.effects_of(fight, fighter, held.name)):
            words = _(
                "{who} may check again against {what}, at {n}", who=victim, what=what, n=held.resistance
            )
            fight.card("clock", words, victim).secret = True


def _start(fight: Fight, fighter: Fighter, technique: Technique) -> None:
    what = lasting.name_of(fighter, technique.name, "ki")
    card = fight.card("spark", _("{actor} uses {what}", actor=fighter, what=what), fighter)
    if technique.text:
        card.note(technique.text, of=fighter)
    pools.pay_ki(fighter, technique)
    lasting.end(fight, fighter, technique.name)
    held = InForce(technique.name, "ki", fight.round, None if technique.maintenance else fight.round)
    lasting.affect(fight, fighter, held, fighter, technique.bonus)


def close_round(fight: Fight, fighter: Fighter) -> None:
    status = fighter.status
    if not (status.opened or status.concentration or status.in_force):
        return
    lasting.collapse(fight, fighter)
    declared = {type(each): each for each in status.plan}
    if isinstance(prepare := declared.get(Prepare), Prepare):
        _prepare(fight, fighter, prepare)
    if Accumulate in declared:
        status.zeon_stored = status.zeon_at_hand
    elif status.zeon_stored:
        lasting.private_card(fight, fighter, _("{who} stops storing Zeon", who=fighter))
        status.zeon -= min(tables.ZEON_LOST, status.zeon_stored)
        status.zeon_stored = 0
    status.ki_stored = status.ki_at_hand if AccumulateKi in declared else {}
    status.concentration = status.concentration + 1 if Concentrate in declared and not status.disturbed else 0
    # The engine ends their effects, with the round.
    status.in_force = [each for each in status.in_force if each.kept or (each.last_round or 0) > fight.round]
    status.opened = status.innate_cast = status.disturbed = False
    status.zeon_at_hand, status.ki_at_hand, status.plan = 0, {}, []


def _prepare(fight: Fight, fighter: Fighter, action: Prepare) -> None:
    status, spell = fighter.status, named(fighter.sheet.spells, action.spell)
    if spell is None or (grade := spell.by_grade.get(action.grade)) is None:
        return
    earlier = pools.put_aside(fighter, spell.name, action.grade)
    prepared = earlier or Prepared(spell.name, action.grade, grade.cost)
    if amount := min(status.zeon_at_hand, max(0, grade.cost - prepared.zeon)):
        what = lasting.name_of(fighter, spell.name, "magic")
        lasting.private_card(fight, fighter, _("{who} prepares {what}", who=fighter, what=what))
        pools.pay_zeon(fighter, amount)
        prepared.zeon += amount
    if not earlier and (amount or not grade.cost):
        status.prepared.append(prepared)
