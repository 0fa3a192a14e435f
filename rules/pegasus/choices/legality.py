"""Why a declaration is illegal."""

from collections.abc import Iterator

from rules.engine.abilities.options import option_objections
from rules.engine.board.measure import map_objections
from rules.engine.state import ammunition
from rules.engine.values.phrases import out_of_sight
from rules.engine.values.text import Refusal, Text, _
from rules.pegasus import equipment, initiative
from rules.pegasus.actions import (
    Attack,
    Pass,
    PsychicAttack,
    Run,
    Turn,
    UseSkill,
    Wait,
    deliberate,
    run_of,
)
from rules.pegasus.combat import reflex
from rules.pegasus.state import Fight, Fighter, Slot


def objections(fight: Fight, slot: Slot, turn: Turn) -> Iterator[Text]:
    actor, action = fight[slot.who], deliberate(turn)
    runs = sum(isinstance(each, Run) for each in turn)
    if len(turn) - runs > 1:
        raise Refusal(_("A slot holds one deliberate action."))
    if not isinstance(action, Pass) and isinstance(action, PsychicAttack) != slot.psychic:
        raise Refusal(_("A psychic attack is planned at the start of the round, and takes all of it."))
    if runs > 1:
        yield _("A round allows one reflex action.")
    if runs and (lack := reflex.lacks_reflex(actor)):
        yield lack
    if not isinstance(action, Attack | PsychicAttack):
        yield from map_objections(fight, actor, run_of(turn))
    else:
        yield from against_aim(fight, actor, action, run_of(turn))
        yield from option_objections(
            fight, [equipment.attack_of(actor, action, equipment.targets(fight, action))]
        )
    if isinstance(action, Attack):
        yield from _against_attack(fight, slot, action)
    elif isinstance(action, UseSkill) and action.skill not in actor.sheet.skills:
        raise Refusal(_("{who} has no skill named “{name}”.", who=actor, name=action.skill))
    elif isinstance(action, Wait):
        _check_wait(fight, slot, fight[action.wait_for])


def against_aim(
    fight: Fight, actor: Fighter, action: Attack | PsychicAttack, after: Run | None = None
) -> Iterator[Text]:
    """An area weapon may be thrown blind: the GM then says on the card whom it catches."""
    targets = equipment.targets(fight, action)
    spreads = (
        isinstance(action, Attack)
        and (bool(action.targets) or not targets)
        and equipment.weapon(actor, action).area
    )
    if not targets and not spreads:
        raise Refusal(equipment.NO_TARGET)
    for target in targets:
        if not equipment.is_target(target):
            yield _("{who} is no longer in the fight.", who=target)
        if target.hidden and actor.player and not spreads:
            yield out_of_sight(target)
    yield from map_objections(fight, actor, [after, action])
    board = fight.board
    # A player's own token under the fog gives nothing to measure from.
    if board and board.space(actor) and not board.known(actor, actor) and any(map(board.space, targets)):
        yield _("{who} is under the fog.", who=actor)
    if targets and not action.finishing and not any(target.active for target in targets):
        yield _("{who} is down. To attack all the same, tick “Strike the fallen”.", who=targets[0])


def _against_attack(fight: Fight, slot: Slot, attack: Attack) -> Iterator[Text]:
    weapon, targets = equipment.weapon(fight[slot.who], attack), equipment.targets(fight, attack)
    if empty := ammunition.lacks(fight[slot.who], weapon):
        yield empty
    if len(targets) > 1 and not weapon.area:
        yield _("Only an area weapon can have several targets.")
    if abs(attack.wager) > fight.options.wager_limit:
        yield _("A wager is at most {limit} either way.", limit=fight.options.wager_limit)
    if attack.wager:
        outpaced = initiative.outpaced(fight, slot)
        for target in targets:
            if target.id not in outpaced:
                yield _("A wager needs the initiative over {who}.", who=target)


def _check_wait(fight: Fight, slot: Slot, awaited: Fighter) -> None:
    if awaited.id == slot.who:
        raise Refusal(_("One can only wait for someone else."))
    if awaited not in initiative.can_wait_for(fight, slot):
        raise Refusal(_("{who} has no later slot to wait for.", who=awaited))
