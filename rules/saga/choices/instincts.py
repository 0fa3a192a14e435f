"""The abilities that a default uses: a player's last options, and what a sensible enemy would do."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.engine.abilities.modifiers import in_hand
from rules.engine.abilities.rules import abilities_of
from rules.engine.values.cards import sum_of
from rules.engine.values.dice import D20
from rules.engine.values.text import name_of
from rules.saga import equipment, names, skills, totals
from rules.saga.abilities.operations import spent_powers
from rules.saga.actions import AreaAttack, Attack, FullAttack, UsePower
from rules.saga.choices import budget
from rules.saga.choices.legality import is_legal, objections
from rules.saga.combat import options, powers
from rules.saga.state import Fight, Fighter, Turn

_BADLY_SHAKEN = 2
_WORTH_A_TURN = 3
"""So many fighters make a bonus to all of them worth a standard action."""
_NEEDS_A_RULING = frozenset({"acrobatic_strike"})
_FAIR_ROLL = 14


def with_options(fight: Fight, fighter: Fighter, turn: Turn, action: Attack) -> Attack | FullAttack:
    if not options.has_own(fight, fighter):
        return action
    if fighter.player:
        kept = fighter.status.options.get(action.weapon or "", [])
        again = replace(action, using=kept)
        return again if kept and is_legal(fight, fighter, again) else action
    best: Attack | FullAttack = action
    worth = _worth(fight, fighter, action)
    for tried in _variants(fight, fighter, turn, action):
        if is_legal(fight, fighter, tried) and (gain := _worth(fight, fighter, tried)) > worth:
            best, worth = tried, gain
    return best


def _variants(fight: Fight, fighter: Fighter, turn: Turn, action: Attack) -> Iterator[Attack | FullAttack]:
    has_whole_turn = not budget.why_unaffordable(turn, "full_round")
    for held in options.usable(fight, fighter, action):
        ability, name = held.ability, name_of(held.ability.name)
        if ability.id in _NEEDS_A_RULING:
            continue
        if most := options.most(fight, fighter, held):
            yield replace(action, using=[f"{name} ({(most + 1) // 2})"])
        elif options.is_plain(held) or (has_whole_turn and "whole_turn" in ability.traits):
            yield replace(action, using=[name])
    for held in abilities_of(fight, fighter).with_trait("volley") if has_whole_turn else ():
        if not held.ability.everyone:
            yield FullAttack(target=action.target, weapon=action.weapon, using=[name_of(held.ability.name)])


def _worth(fight: Fight, fighter: Fighter, action: Attack | FullAttack) -> float:
    """Roughly, the damage to expect."""
    lines = len(equipment.volley(fighter, action)) if isinstance(action, FullAttack) else 0
    held = equipment.in_hand(fight, fighter, action, 0 if lines else None)
    with in_hand(fight, held):
        bonus = sum_of(equipment.attack_modifiers(fight, fighter, held.details.weapon, action))
        needed = sum_of(totals.defence(fight, fight[action.target], "reflex")) - bonus
        dice, parts, _remarks = equipment.damage_now(fight, fighter)
    faces = max(1, min(D20.sides - 1, D20.sides + 1 - needed))
    return faces * (dice.mean + sum_of(parts)) * (lines or 1)


def ability(
    fight: Fight, fighter: Fighter, turn: Turn, attack: Attack | AreaAttack | None, target: Fighter | None
) -> UsePower | None:
    """What an enemy does before its attack, or instead of it. It tries each at most once a turn."""
    proposed = [each for each in abilities_of(fight, fighter).with_trait("proposed") if each.ability.action]
    if fighter.player or not proposed or target is None or turn.single:
        return None
    useful = []
    for held in proposed:
        activity = held.ability.action
        assert activity
        aims = activity.targets != "self" and activity.targets not in powers.GROUPS
        action = UsePower(power=name_of(held.ability.name), targets=[target.id] * aims)
        casting = powers.Casting(fight, fighter, held, activity, action, "", [target] * aims)
        if _is_useful(casting, turn, attack) and not any(objections(fight, fighter, turn, action)):
            useful.append((activity.cost == "standard", action))
    is_quick_to_come = [action for is_standard, action in useful if not is_standard]
    standard = [action for is_standard, action in useful if is_standard]
    # A bonus to an attack is wasted on a turn that a power takes.
    return next(
        iter([each for each in is_quick_to_come if not (standard and _serves_attack(each))] + standard), None
    )


def _serves_attack(action: UsePower) -> bool:
    return names.read(action.power).id in {"battle_strike", "dark_rage"}


def _is_useful(casting: powers.Casting, turn: Turn, attack: Attack | AreaAttack | None) -> bool:
    fight, user, activity, ability = casting.fight, casting.user, casting.activity, casting.held.ability
    if activity.cost == "swift" and "swift" not in turn.left:
        return False
    if activity.check == skills.USE_THE_FORCE and sum_of(powers.modifiers(casting)) + _FAIR_ROLL < max(
        activity.tiers[:1], default=0
    ):
        return False
    if {"steady": True} in activity.do:
        return user.status.condition >= _BADLY_SHAKEN
    if ability.choice:
        return bool(spent_powers(fight, user, ability.choice))
    if casting.has("force_power") and casting.targets:
        return True
    if any((each.by, each.ability) == (user.id, ability.id) for each in fight.effects):
        return False
    if activity.targets in powers.GROUPS:
        # The hidden are not counted: a default must not give them away.
        near = powers.group(fight, user, activity.targets, activity.reach)
        count = sum(not each.hidden and (each.sheet.living or not casting.has("mind")) for each in near)
        return count >= (_WORTH_A_TURN if activity.cost == "standard" else 1)
    return attack is not None and (ability.id != "dark_rage" or equipment.wielded(user, attack).melee)
