"""Why a declaration is illegal."""

from collections.abc import Iterator, Sequence

from rules.engine.board.measure import is_placed, map_objections, measured
from rules.engine.state import ammunition
from rules.engine.state.fight import Board
from rules.engine.steps.rounds import slot_of
from rules.engine.values.phrases import out_of_sight
from rules.engine.values.text import Refusal, Text, _
from rules.saga import actions, equipment, tables, totals
from rules.saga.actions import Action, AreaAttack, Strike
from rules.saga.board import tactics
from rules.saga.choices import budget, requirements
from rules.saga.combat import force, recovery, treatment
from rules.saga.combat.powers import Casting
from rules.saga.combat.traits import CHECKS
from rules.saga.state import Fight, Fighter, Turn, in_play
from rules.saga.weapons import Weapon

NO_CHARGE = _("A charge needs a melee weapon.")
PINNED = _("The pinned take no action.")
_TOTAL_COVER = _("A target behind total cover cannot be attacked.")


def objections(fight: Fight, actor: Fighter, turn: Turn, action: Action) -> Iterator[Text]:
    reasons = [
        budget.why_unaffordable(turn, budget.cost(fight, turn, actor, action)),
        *against_action(fight, actor, action),
    ]
    if not isinstance(action, actions.EndTurn | actions.Yield) and totals.is_pinned(fight, actor):
        reasons.insert(0, PINNED)
    if isinstance(action, actions.Delay):
        reasons.append(against_delay(turn))
    if isinstance(action, actions.Rolled) and action.force_point:
        reasons.append(force.lacks_point(fight, actor))
    return filter(None, reasons)


def is_legal(fight: Fight, actor: Fighter, action: Action, line: int = 0) -> bool:
    """It ignores whether the turn can pay for the action."""
    try:
        return not against_action(fight, actor, action, line)
    except Refusal:
        # Such as an option that the GM has since deleted.
        return False


def against_action(fight: Fight, actor: Fighter, action: Action, line: int = 0) -> list[Text]:
    """Every objection except its cost. `line` is the one to play, if it is a full attack."""
    if fight.board is None:
        return list(filter(None, _against_kind(fight, actor, action, line)))
    reasons = list(_against_kind(fight, actor, measured(fight, actor, action), line))
    return list(filter(None, [*_on_the_map(fight.board, actor, action, line), *reasons]))


def _on_the_map(board: Board, actor: Fighter, action: Action, line: int) -> Iterator[Text | None]:
    fight, start = board.fight, board.known(actor, actor)
    if start is None:
        # A player's own token under the fog gives nothing to measure from.
        if board.space(actor) and any(
            who != actor.id and board.space(fight[who]) for who in _aimed_at(action)
        ):
            yield _("{who} is under the fog.", who=actor)
    elif line and isinstance(action, Strike):
        melee = equipment.wielded(actor, action, line).melee
        yield tactics.obstacle(board, actor, start, fight[action.target], melee=melee)
    elif not isinstance(action, actions.Movement):
        # A move whose way has closed since it was declared lapses on its card.
        yield from map_objections(fight, actor, action)


def _aimed_at(action: Action | Strike) -> Sequence[str]:
    if isinstance(action, Strike | actions.Care | actions.CoupDeGrace):
        return [action.target]
    return action.targets if isinstance(action, AreaAttack | actions.UsePower) else ()


def _against_kind(fight: Fight, actor: Fighter, action: Action, line: int) -> Iterator[Text | None]:
    if actor.player and not isinstance(action, AreaAttack):
        for target in map(fight.__getitem__, _aimed_at(action)):
            if target.hidden and target is not actor:
                yield out_of_sight(target)
    match action:
        case actions.FullAttack() if not equipment.volley(actor, action):
            raise Refusal(_("This sheet lists no full attack."))
        case actions.FullAttack():
            yield from _against_strike(fight, actor, action, line)
        case Strike():
            yield from _against_strike(fight, actor, action)
        case AreaAttack():
            yield from _against_area(fight, actor, action)
        case actions.UsePower():
            casting = Casting.of(fight, actor, action)
            if action.targets:
                _check_targets(fight, action.targets)
            yield from requirements.against_casting(casting)
            if casting.harms:
                yield _spares_the_fallen(fight, action)
        case actions.Movement():
            yield _against_movement(fight, actor, action)
        case actions.MakeCheck():
            CHECKS.check(fight, actor, action.skill)
        case actions.Revive():
            if fight[action.target].gone or fight[action.target].status.state != "dead":
                raise Refusal(_("Only the dead can be revived."))
            yield treatment.against_revival(fight, actor)
        case actions.Care():
            yield _against_care(fight, action)
            if isinstance(action, actions.Heal) and action.amount is None:
                yield treatment.was_treated(fight[action.target])
        case actions.CoupDeGrace() if not living_target(fight, action.target).status.helpless:
            yield _("A coup de grâce needs a helpless target.")
        case actions.SecondWind():
            yield recovery.lacks_second_wind(fight, actor)
        case actions.Recover():
            yield recovery.lacks_recovery(actor)
        case actions.SwitchMode() if not equipment.weapon(actor, action.weapon).has_setting:
            raise Refusal(_("That weapon has no stun setting."))
        case actions.Delay():
            _check_place(fight, actor, action.after)


def living_target(fight: Fight, who: str) -> Fighter:
    """Only the GM's edit reverses a death, so no action can be aimed at the dead."""
    target = fight[who]
    if target.status.state == "fled":
        raise Refusal(_("{who} has fled.", who=target))
    if not in_play(target):
        raise Refusal(_("{who} is dead, destroyed or gone, and cannot be a target.", who=target))
    return target


def _check_targets(fight: Fight, targets: Sequence[str]) -> None:
    if not targets:
        raise Refusal(_("Choose at least one target."))
    if len(set(targets)) < len(targets):
        raise Refusal(_("A target is named twice."))
    for who in targets:
        living_target(fight, who)


def _spares_the_fallen(fight: Fight, action: Strike | AreaAttack | actions.UsePower) -> Text | None:
    """So that a blow declared at someone who was standing is asked again once they fall."""
    targets = [fight[who] for who in _aimed_at(action)]
    if action.finishing or not targets or any(each.active for each in targets):
        return None
    if targets[0].status.has_left:
        return _("{who} has yielded. To attack all the same, tick “Strike the fallen”.", who=targets[0])
    return _("{who} is down. To attack all the same, tick “Strike the fallen”.", who=targets[0])


def misuse(weapon: Weapon, *, area: bool, autofire: bool = False) -> Text | None:
    """Why a weapon cannot make this kind of attack."""
    if not area:
        return _("This weapon only makes area attacks.") if weapon.spreads else None
    if autofire and not weapon.autofire:
        return (
            None if weapon.range in tables.BLASTERS and not weapon.area else _("This weapon has no autofire.")
        )
    return None if weapon.spreads else _("The sheet does not say that this weapon explodes over an area.")


def _against_strike(
    fight: Fight, actor: Fighter, action: Strike, line: int | None = None
) -> Iterator[Text | None]:
    weapon = equipment.wielded(actor, action, line)
    if living_target(fight, action.target) is actor:
        yield _("An attack needs a target other than oneself.")
    if isinstance(action, actions.Charge) and not (
        weapon.melee or totals.amount(fight, actor, "charging_fire")
    ):
        yield NO_CHARGE
    yield from _against_weapons(fight, actor, action, line)
    if action.cover == "total":
        yield _TOTAL_COVER
    if (
        line is None
        and not action.as_written
        and not (weapon.autofire and equipment.uses(fight, action, weapon, "burst_fire"))
    ):
        yield misuse(weapon, area=False)
    yield from against_range(actor, weapon, action.distance)
    yield _spares_the_fallen(fight, action)


def _against_weapons(
    fight: Fight, actor: Fighter, action: Strike | AreaAttack, line: int | None
) -> Iterator[Text]:
    """A full attack's weapons and options are judged as it begins."""
    lines = equipment.volley(actor, action) if line == 0 else []
    wielded = {equipment.wielded(actor, action, line).name, *(each.weapon for each in lines)}
    if not wielded.isdisjoint(actor.status.dropped):
        yield _("A dropped weapon must be picked up first.")
    fired = [equipment.weapon(actor, each.weapon) for each in lines] or [
        equipment.wielded(actor, action, line)
    ]
    if empty := ammunition.lacks_any(actor, ((each, equipment.shots(fight, each, action)) for each in fired)):
        yield empty
    if not line:
        yield from requirements.against_options(fight, actor, action)


def _against_area(fight: Fight, actor: Fighter, action: AreaAttack) -> Iterator[Text | None]:
    weapon = equipment.wielded(actor, action)
    # With no map, the GM says on the card whom a blind throw catches.
    if action.targets or action.as_written:
        _check_targets(fight, action.targets)
    elif not action.at and is_placed(fight, actor):
        raise Refusal(_("Pick a point on the map, or a target."))
    if any(cover == "total" and fight[who].id in action.targets for who, cover in action.cover.items()):
        yield _TOTAL_COVER
    if action.autofire and weapon.melee:
        yield _("Autofire needs a ranged weapon.")
    if action.autofire and weapon.range == "thrown":
        yield _("A thrown weapon has no autofire.")
    yield from _against_weapons(fight, actor, action, None)
    if equipment.uses(fight, action, weapon, "whirlwind_attack"):
        far = (
            fight[who]
            for who in action.targets
            if not tactics.can_strike(fight, actor, fight[who], melee=True)
        )
        yield from (_("{who} is out of reach.", who=each) for each in far if not each.hidden)
    elif not action.as_written:
        yield misuse(weapon, area=True, autofire=action.autofire)
    yield from against_range(actor, weapon, action.distance)
    if not action.at:
        yield _spares_the_fallen(fight, action)


def against_range(actor: Fighter, weapon: Weapon, distance: int) -> Iterator[Text]:
    if weapon.melee:
        return
    if distance > (reach := tables.RANGE_BANDS[weapon.range][-1]):
        yield _("This weapon reaches {squares} squares at most.", squares=reach)
    stuns = equipment.damage_kind(actor, weapon) == "stun"
    if stuns and weapon.range in tables.BLASTERS and distance > tables.STUN_REACH:
        yield _("A blaster set to stun reaches {squares} squares at most.", squares=tables.STUN_REACH)


def _against_movement(fight: Fight, actor: Fighter, action: actions.Movement) -> Text | None:
    if action.diagonals > action.distance:
        raise Refusal(_("There are more diagonals than squares."))
    if action.mode == "fly" and actor.status.heavy_load:
        return _("Nobody flies with a heavy load.")
    squares, speed = action.distance + action.diagonals, totals.speed(fight, actor, action.mode)
    if isinstance(action, actions.Run):
        too_far = squares > totals.running_speed(fight, actor, action.mode)
        return (
            _("A run covers four times the speed, or three under heavy armour or load.") if too_far else None
        )
    if isinstance(action, actions.Withdraw) and squares > speed // 2:
        return _("A withdrawal covers half the speed at most.")
    return _("That is farther than the current speed. A diagonal counts twice.") if squares > speed else None


def _against_care(fight: Fight, action: actions.Care) -> Text | None:
    living = living_target(fight, action.target).sheet.living
    if living == isinstance(action, actions.Heal):
        return None
    return _("The living are healed. Droids, vehicles and objects are repaired.")


def against_delay(turn: Turn) -> Text | None:
    return None if budget.is_unspent(turn) else _("Only a turn with no action spent can be delayed.")


def _check_place(fight: Fight, actor: Fighter, after: str | None) -> None:
    if after is None:
        return
    slot = slot_of(fight.agenda.slots, fight[after])
    if after == actor.id or slot is None or slot.done:
        raise Refusal(_("Delay until after someone who has yet to act in this round."))
