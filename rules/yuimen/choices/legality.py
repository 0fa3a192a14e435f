"""Why a declaration is illegal."""

from collections.abc import Iterator

from rules.engine.abilities.options import option_objections
from rules.engine.board.measure import map_objections
from rules.engine.state import ammunition
from rules.engine.values.phrases import out_of_sight
from rules.engine.values.text import Refusal, Text, _, _n
from rules.yuimen import equipment
from rules.yuimen.actions import (
    Drink,
    MakeCheck,
    Simple,
    Strike,
    Turn,
    in_playing_order,
)
from rules.yuimen.combat.traits import CHECKS
from rules.yuimen.sheet import Spell, Technique
from rules.yuimen.state import Fight, Fighter

FALLEN = _("Whoever fell last round cannot attack in this one.")


def objections(fight: Fight, fighter: Fighter, turn: Turn) -> Iterator[Text]:
    simple = sum(isinstance(action, Simple) for action in turn)
    if len(turn) - simple > 1:
        yield _("A round allows one main action: an attack, a spell, a technique, flight or yielding.")
    if simple > 1:
        yield _("A round allows one simple action.")
    for action in turn:
        if isinstance(action, Drink):
            yield from _against_drink(fighter, action)
        elif isinstance(action, MakeCheck):
            CHECKS.check(fight, fighter, action.skill)
        elif isinstance(action, Strike):
            yield from _against_strike(fight, fighter, action)
    yield from map_objections(fight, fighter, in_playing_order(turn))


def _against_drink(fighter: Fighter, drink: Drink) -> Iterator[Text]:
    doses = equipment.doses(fighter, drink)
    if len(doses) > 1 and not all(potion.gourd for potion in doses):
        yield _("Only a magic gourd allows several doses in a round.")
    for potion in doses:
        if doses.count(potion) > (left := equipment.doses_left(fighter, potion)):
            yield _n("{name} has {n} dose left.", "{name} has {n} doses left.", left, name=potion.name)


def _against_strike(fight: Fight, fighter: Fighter, strike: Strike) -> Iterator[Text]:
    if empty := ammunition.lacks_any(fighter, ((each, 1) for each in equipment.fired(fighter, strike))):
        yield empty
    power, target = equipment.power(fighter, strike), equipment.target(fight, fighter, strike)
    kind = power.target if power else "enemy"
    if strike.on_object and power is None:
        raise Refusal(_("Only a spell or a technique can be used on an object."))
    if strike.on_object and kind == "self":
        yield _("This action works only on oneself.")
    if strike.on_object:
        kind = "self"
    if attack := equipment.attack_of(fight, fighter, strike):
        yield from option_objections(fight, [attack])
    elif strike.using:
        raise Refusal(_("Only an attack has options."))
    if not target.active:
        yield _("{who} is no longer in the fight.", who=target)
    if fighter.player and target.hidden and target is not fighter:
        yield out_of_sight(target)
    if kind == "enemy" and target.side == fighter.side:
        yield _("This action needs an enemy as its target.")
    if kind == "ally" and target.side != fighter.side:
        yield _("This action needs an ally, or oneself, as its target.")
    if kind == "self" and target is not fighter:
        yield _("This action works only on oneself.")
    if kind == "enemy" and fighter.status.fallen:
        yield FALLEN
    if power and (lack := lacks_pool(fighter, power)):
        yield lack


def lacks_pool(fighter: Fighter, power: Spell | Technique) -> Text | None:
    pool, cost = equipment.pool_cost(power)
    if getattr(fighter.status, pool) >= cost:
        return None
    return _("Not enough mana.") if pool == "mana" else _("Not enough Ki.")
