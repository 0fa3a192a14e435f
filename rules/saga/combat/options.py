"""The options of an attack: which suit it, and what choosing them starts and costs."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from rules.engine.abilities.definitions import Held
from rules.engine.abilities.modifiers import in_hand
from rules.engine.abilities.rules import abilities_of, context_of
from rules.engine.abilities.triggers import emit
from rules.engine.abilities.uses import has_use, spend_use
from rules.engine.abilities.vocabulary import Event
from rules.engine.steps.prompts import Flow, ask
from rules.engine.values.text import Label, _, name_of
from rules.saga import equipment, names
from rules.saga.actions import AreaAttack, FullAttack, Strike
from rules.saga.board import situation
from rules.saga.combat import lasting
from rules.saga.exchange import exchange_of
from rules.saga.state import Fight, Fighter

AttackT = TypeVar("AttackT", bound=Strike | AreaAttack)

_SHAPING = frozenset({"manoeuvre", "volley", "whole_turn", "with_force_point"})
"""Traits of the options that change what the action is or costs."""


def usable(fight: Fight, actor: Fighter, action: Strike | AreaAttack, line: int | None = None) -> list[Held]:
    """The options that could be added to an attack, each once."""
    if isinstance(action, FullAttack) and not equipment.volley(actor, action):
        return []
    found: dict[str, Held] = {}
    held = equipment.in_hand(fight, actor, replace(action, force_point=True), line)
    with in_hand(fight, held):
        for each in abilities_of(fight, actor).options:
            context = context_of(fight, actor, each)
            if each.ability.id in held.details.included or not has_use(context):
                continue
            if context.all_hold(each.ability.when) and most(fight, actor, each) != 0:
                found.setdefault(each.ability.id, each)
    return list(found.values())


def most(fight: Fight, actor: Fighter, held: Held) -> int | None:
    limit = held.ability.most
    return None if limit is None else max(0, context_of(fight, actor, held).number(limit))


def is_plain(held: Held) -> bool:
    return _SHAPING.isdisjoint(held.ability.traits)


def has_own(fight: Fight, actor: Fighter) -> bool:
    """Any option beyond those open to all."""
    return any(
        not (each.ability.everyone and not is_plain(each)) for each in abilities_of(fight, actor).options
    )


def as_ruled(fight: Fight, actor: Fighter, action: AttackT, line: int | None = None) -> Flow[AttackT]:
    """An enemy's options sit on the card as chips. A player's are remembered for next time."""
    if not has_own(fight, actor):
        return action
    chosen = equipment.options_named(fight, action)
    if actor.player:
        loadout = abilities_of(fight, actor)
        kept = [text for name, text in chosen.items() if any(map(is_plain, loadout.named(name)))]
        actor.status.options[equipment.wielded(actor, action, line).name] = kept
        return action
    if not fight.record.watched:
        return action
    labels = dict(_chips(fight, actor, action, line))
    if not labels:
        return action
    ticked = [text for text in chosen.values() if text in labels]
    ruled = yield from ask(
        fight, situation.chips("options", actor, _("Attack options"), lambda: labels, ticked)
    )
    others = [text for text in chosen.values() if text not in labels]
    return replace(action, using=others + ruled, amounts={}, manoeuvre=None)


def _chips(
    fight: Fight, actor: Fighter, action: Strike | AreaAttack, line: int | None
) -> Iterator[tuple[str, Label]]:
    chosen = equipment.options_named(fight, action)
    for held in filter(is_plain, usable(fight, actor, action, line)):
        ability, limit = held.ability, most(fight, actor, held)
        if limit is None:
            yield chosen.get(ability.id, name_of(ability.name)), ability.name
        else:
            text = chosen.get(ability.id) or f"{name_of(ability.name)} ({(limit + 1) // 2})"
            yield text, _("{name} ({detail})", name=ability.name, detail=names.read(text).times or 1)


def begin(fight: Fight, actor: Fighter) -> Flow[None]:
    """As the attack in hand begins. An action pays for its options once, however many attacks it makes."""
    exchange = exchange_of(fight)
    if exchange.occasion == "declared" and not exchange.line and exchange.action:
        for name in equipment.options_named(fight, exchange.action):
            for held in abilities_of(fight, actor).named(name)[:1]:
                spend_use(context_of(fight, actor, held))
    lasting.start_with_attack(fight, actor)
    yield from emit(fight, Event("attacks", actor))
