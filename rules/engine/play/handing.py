"""Gear that changes hands, and experience. Each is applied by `Play.edit`, as an undoable step."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from rules.engine import gear
from rules.engine.game import game_of
from rules.engine.gear import GearRules, Thing
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import PARTY, AnyFighter
from rules.engine.values.text import Label, Refusal, Text, _, _n


def rules_of(fight: AnyFight) -> GearRules:
    if (rules := game_of(fight).gear) is None:
        raise Refusal(_("This game keeps no gear."))
    return rules


def find(fight: AnyFight, fighter: AnyFighter, key: str) -> Thing:
    for thing in rules_of(fight).things(fighter):
        if thing.key == key:
            return thing
    raise Refusal(_("{who} no longer has that.", who=fighter), "thing")


def counted(thing: Thing, count: int) -> Label:
    if count == 1 and thing.kind not in {gear.COINS, gear.SHOTS}:
        return thing.title
    return _("{what} × {n}", what=thing.title, n=count)


def _take(fight: AnyFight, fighter: AnyFighter, thing: Thing, count: int, *, for_good: bool) -> None:
    if count > thing.quantity:
        raise Refusal(_("{who} has only {n}.", who=fighter, n=thing.quantity), "count")
    rules_of(fight).take(fighter, thing, count, for_good=for_good)


def _tell(fight: AnyFight, headline: Text, fighter: AnyFighter) -> None:
    """What an enemy carries is a secret."""
    fight.card("flask", headline, fighter).secret = fighter.side != PARTY


def hand_over(fight: AnyFight, giver: AnyFighter, receiver: AnyFighter, thing: Thing, count: int) -> None:
    if giver is receiver:
        raise Refusal(_("Choose someone else to hand it to."), "to")
    what = counted(thing, count)
    if giver.side == PARTY:
        _tell(fight, _("{who} hands {what} to {other}", who=giver, what=what, other=receiver), giver)
    else:
        _tell(fight, _("{who} receives {what}", who=receiver, what=what), receiver)
    _take(fight, giver, thing, count, for_good=True)
    rules_of(fight).give(receiver, thing, count)


def use_up(fight: AnyFight, fighter: AnyFighter, thing: Thing, count: int) -> None:
    _tell(fight, _("{who} parts with {what}", who=fighter, what=counted(thing, count)), fighter)
    _take(fight, fighter, thing, count, for_good=False)


def receive(fight: AnyFight, fighter: AnyFighter, things: Iterable[tuple[Thing, int]]) -> None:
    words = []
    for thing, count in things:
        rules_of(fight).give(fighter, thing, count)
        words.append(counted(thing, count))
    _tell(fight, _("{who} receives {what}", who=fighter, what=words), fighter)


def award(fight: AnyFight, fighter: AnyFighter, points: int) -> None:
    gear.rewrite(fighter, experience=gear.added(fighter.sheet.experience, points))
    words = _n("{who} gains {n} experience point", "{who} gains {n} experience points", points, who=fighter)
    fight.card("spark", words, fighter)


def overcome(fight: AnyFight) -> list[AnyFighter]:
    """The enemies who fell, yielded or fled, even if the GM has since cleared them away."""
    enemies = (each for each in fight.fighters.values() if each.side != PARTY and not each.player)
    return [each for each in enemies if each.status.state != "active"]


def loot(fight: AnyFight) -> list[Thing]:
    """All that they leave behind, like things together. A weapon goes with its shots."""
    rules, counts = rules_of(fight), Counter[str]()
    found: dict[str, Thing] = {}
    for enemy in overcome(fight):
        for thing in rules.things(enemy) if enemy.status.state != "fled" else ():
            if thing.quantity and thing.kind != gear.SHOTS:
                found[thing.key] = thing
                counts[thing.key] += thing.quantity
    things = (replace(thing, quantity=counts[key]) for key, thing in found.items())
    return sorted(things, key=lambda thing: thing.kind != gear.COINS)
