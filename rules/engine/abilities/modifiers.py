"""What abilities add to a statistic, and how bonuses stack. Rules read it through `Fight.modifiers`."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from msgspec.structs import replace

from rules.engine.abilities.definitions import Ability, Held
from rules.engine.abilities.rules import AbilityRules, abilities_of, known_abilities, rules_of, title
from rules.engine.abilities.vocabulary import Context
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import AnyFighter
from rules.engine.state.in_hand import AttackInHand
from rules.engine.values.bonuses import Bonus
from rules.engine.values.cards import GM_ONLY, Modifier

STACKS = "stacks"
"""The trait of an ability that adds to itself when several fighters use it."""


class _Part(NamedTuple):
    modifier: Modifier
    type: str
    stacks: bool


@contextmanager
def in_hand(fight: AnyFight, attack: AttackInHand | None) -> Iterator[None]:
    """Statistics read and events emitted inside this block are those of this attack."""
    record = fight.record
    outer, record.attack = record.attack, attack
    try:
        yield
    finally:
        record.attack = outer


def ability_modifiers(fight: AnyFight, on: AnyFighter, stats: tuple[str, ...]) -> list[Modifier]:
    if not fight.library:
        return _read(fight, on, stats)
    # A GM's bonus can have a condition that reads the very statistic that it changes.
    reading = fight.record.reading
    if (on.id, stats) in reading:
        return []
    reading.add((on.id, stats))
    try:
        return _read(fight, on, stats)
    finally:
        reading.discard((on.id, stats))


def _read(fight: AnyFight, on: AnyFighter, stats: tuple[str, ...]) -> list[Modifier]:
    rules, attack = rules_of(fight), fight.record.attack
    parts: list[_Part] = []
    for owner, whom in ((on, "self"), (attack and attack.opponent_of(on), "opponent")):
        for held, bonuses in abilities_of(fight, owner).bonuses(whom, stats) if owner else ():
            assert owner
            context = Context(fight, rules.vocabulary, owner, held, stats)
            if context.applies:
                for kind, value in _sums(rules, context, bonuses).items():
                    modifier = Modifier(title(held.ability.name, owner), value, owner.id, held.ability.id)
                    parts.append(_Part(modifier, kind, stacks=False))
    for effect in fight.effects:
        if effect.on == on.id and (bonuses := [each for each in effect.bonuses if each.to in stats]):
            ability = known_abilities(fight).get(effect.ability) or Ability(effect.name)
            context = Context(fight, rules.vocabulary, on, Held(ability), stats, effect)
            for kind, value in _sums(rules, context, bonuses).items():
                modifier = Modifier(effect.name, value, GM_ONLY if effect.secret else on.id, effect.ability)
                parts.append(_Part(modifier, kind, STACKS in ability.traits))
    return _stacked(parts, rules.adding_types) if len(parts) > 1 else [part.modifier for part in parts]


def _sums(rules: AbilityRules, context: Context, bonuses: Iterable[Bonus]) -> dict[str, int]:
    """By type of bonus."""
    sums: dict[str, int] = {}
    for bonus in bonuses:
        if context.all_hold(bonus.when) and rules.counts(context, bonus):
            sums[bonus.type] = sums.get(bonus.type, 0) + context.number(bonus.add) * bonus.times
    return {kind: value for kind, value in sums.items() if value}


def _stacked(parts: list[_Part], adding_types: frozenset[str]) -> list[Modifier]:
    """An ability counts once. Of a type that does not add up the best counts, and the rest show struck."""
    once: dict[object, _Part] = {}
    for place, part in enumerate(parts):
        source = place if part.stacks else (part.modifier.ability, part.type)
        if source not in once or abs(part.modifier.value) > abs(once[source].modifier.value):
            once[source] = part
    rivals = [part for part in once.values() if part.type not in adding_types and part.modifier.value > 0]
    best = {part.type: part for part in sorted(rivals, key=lambda part: part.modifier.value)}
    return [
        replace(part.modifier, value=0, outdone=part.modifier.value)
        if part in rivals and best[part.type] is not part
        else part.modifier
        for part in once.values()
    ]


def fixed(context: Context, bonuses: Iterable[Bonus]) -> list[Bonus]:
    """For an effect to hold: the amounts as they are now, and the conditions still to be judged."""
    return [replace(each, add=context.number(each.add) * each.times, times=1) for each in bonuses]
