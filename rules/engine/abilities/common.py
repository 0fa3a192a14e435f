"""The words that every game's abilities share. See docs/house-rules.md."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, TypeAlias

from rules.engine.abilities.definitions import Ability, Held, Operation, id_of
from rules.engine.abilities.rules import AbilityRules, title
from rules.engine.abilities.triggers import emit
from rules.engine.abilities.vocabulary import Context, Event, Vocabulary
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import PARTY, AnyFighter, Effect
from rules.engine.steps.prompts import Flow
from rules.engine.steps.rolls import Check, roll, verdict
from rules.engine.values.cards import EVERYONE, Card, Modifier, Note
from rules.engine.values.dice import read_formula
from rules.engine.values.fields import Json
from rules.engine.values.phrases import labelled
from rules.engine.values.text import Text, _, _n

LOSS = "ability_loss"
"""The verdict on what an operation takes, which the odds add to an attack's damage."""
DEFAULT_ROUNDS = 1
WHO = {"self": _("its owner"), "opponent": _("the opponent")}
SETTINGS = {"heal": ("who",), "lose": ("who",), "effect": ("who", "rounds")}

Loss: TypeAlias = Callable[[Any, Card, Any, int], Flow[None] | None]
"""Takes hit points from a fighter of a fight, past every protection, and applies the rule for falling."""


def common_words(statistics: Mapping[str, Text], loss: Loss) -> Vocabulary:
    words = Vocabulary(
        statistics=dict(statistics),
        events={
            "round_start": _("a round starts"),
            "hits": _("its owner hits"),
            "hurt": _("its owner is hurt"),
            "fells": _("its owner fells a target"),
        },
    )
    words.condition("wounded", _("its owner is wounded"))(lambda c, _a: _is_wounded(c.owner))
    words.condition("half_hp", _("its owner is at half life or less"))(lambda c, _a: _is_at_half(c.owner))
    words.condition("opponent_wounded", _("the opponent is wounded"))(lambda c, _a: _is_wounded(c.opponent))
    words.condition("opponent_half_hp", _("the opponent is at half life or less"))(
        lambda c, _a: _is_at_half(c.opponent)
    )
    words.condition("first_round", _("it is the first round"))(lambda c, _a: c.fight.round <= 1)
    words.condition("weapon", _("the attack is made with"), "name")(
        lambda c, name: c.attack and id_of(name) in map(id_of, filter(None, c.attack.weapons))
    )
    words.operation("heal", _("heals"), "dice")(_heal)
    words.operation("lose", _("loses"), "dice")(partial(_lose, loss))
    words.operation("effect", _("has"), "statistics")(_effect)
    return words


class NamedOnSheet(AbilityRules):
    """For a game whose sheets list their `abilities` by name. One that nothing defines is a reminder."""

    def on_sheet(self, sheet: Any, known: Mapping[str, Ability]) -> Iterator[Held]:
        return named_in(sheet.abilities, known)


def named_in(names: Iterable[str], known: Mapping[str, Ability]) -> Iterator[Held]:
    return (Held(known[each]) for each in dict.fromkeys(map(id_of, names)) if each in known)


def start_round(fight: AnyFight) -> Flow[None]:
    if fight.library:
        for fighter in fight.active:
            yield from emit(fight, Event("round_start", fighter))


def after_damage(
    fight: AnyFight, attacker: AnyFighter, target: AnyFighter, *, hurt: bool, fell: bool
) -> Flow[None]:
    """Both are judged before any trigger fires, since an operation sets off none."""
    if hurt:
        yield from emit(fight, Event("hits", attacker, target))
        yield from emit(fight, Event("hurt", target, attacker))
    if fell:
        yield from emit(fight, Event("fells", attacker, target))


def _is_wounded(fighter: AnyFighter | None) -> bool:
    return fighter is not None and fighter.status.hp < fighter.sheet.hp


def _is_at_half(fighter: AnyFighter | None) -> bool:
    return fighter is not None and 2 * fighter.status.hp <= fighter.sheet.hp


def _heal(context: Context, operation: Operation) -> Flow[None]:
    if (who := _recipient(context, operation)) is None:
        return
    card, name = card_for(context, who), _name(context)
    label = _("{name}: healing of {who}", name=name, who=who)
    amount = verdict(
        context.fight, "ability_healing", who, label, (yield from _amount(context, operation["heal"]))
    )
    # It raises nobody who has fallen: each game has its own rules for that.
    healed = max(0, min(amount, who.sheet.hp - who.status.hp)) if who.active else 0
    who.status.hp += healed
    card.note(_("{name}: {who} heals {n}.", name=name, who=who, n=healed), of=who)


def _lose(loss: Loss, context: Context, operation: Operation) -> Flow[None]:
    if (who := _recipient(context, operation)) is None:
        return
    card, name, stood = card_for(context, who), _name(context), who.active
    label = _("{name}: loss of {who}", name=name, who=who)
    amount = verdict(context.fight, LOSS, who, label, (yield from _amount(context, operation["lose"])))
    audience = who if _is_among_enemies(context, who) else EVERYONE
    card.note(_("{name}: {who} loses {n}.", name=name, who=who, n=amount), of=audience)
    if amount:
        yield from loss(context.fight, card, who, amount) or ()
    if stood and not who.active:
        card.secret = False


def _effect(context: Context, operation: Operation) -> None:
    if (who := _recipient(context, operation)) is None:
        return
    fight, ability_id, name = context.fight, context.ability.id, _name(context)
    rounds = operation.get("rounds", DEFAULT_ROUNDS)
    changes = {stat: context.number(amount) for stat, amount in operation["effect"].items()}
    secret = _is_among_enemies(context, who)
    fight.effects[:] = [
        each for each in fight.effects if (each.on, each.ability, each.until) != (who.id, ability_id, "")
    ]
    fight.effects.append(
        Effect(who.id, name, changes, last_round=fight.round + rounds, secret=secret, ability=ability_id)
    )
    words = has_effect(context.vocabulary, who, changes, rounds)
    card_for(context, who).note(
        _("{name}: {words}.", name=name, words=words), of=context.owner if who.side != PARTY else who
    )


def has_effect(words: Vocabulary, who: Text | AnyFighter, changes: Mapping[str, Json], rounds: int) -> Text:
    listed = [
        _("{amount:+} {stat}", amount=amount, stat=words.statistics[stat]) for stat, amount in changes.items()
    ]
    if not rounds:
        return _("{who} has {changes} for the rest of the round", who=who, changes=listed)
    return _n(
        "{who} has {changes} for {n} round",
        "{who} has {changes} for {n} rounds",
        rounds,
        who=who,
        changes=listed,
    )


def _recipient(context: Context, operation: Operation) -> AnyFighter | None:
    return context.opponent if operation.get("who") == "opponent" else context.owner


def _name(context: Context) -> Text:
    return title(context.ability.name, context.owner)


def _is_among_enemies(context: Context, who: AnyFighter) -> bool:
    return PARTY not in {context.owner.side, who.side}


def card_for(context: Context, who: AnyFighter) -> Card:
    """The open card if it is about them, as an attack's is. It gets the ability's own text, once."""
    fight, owner, name = context.fight, context.owner, _name(context)
    card = fight.record.cards[-1] if fight.record.cards else None
    if card is None or not {owner.id, who.id} <= {card.actor, *card.targets}:
        card = fight.card("spark", _("{who}: {name}", who=owner, name=name), owner, who)
        card.secret = _is_among_enemies(context, who)
    if (
        context.ability.text
        and (rule := Note(labelled(name, context.ability.text), owner.id)) not in card.notes
    ):
        card.notes.append(rule)
    return card


def _amount(context: Context, amount: Json) -> Flow[int]:
    amount = context.at_tier(amount)
    if not isinstance(amount, str) or amount in context.vocabulary.quantities:
        return max(0, context.number(amount))
    dice, constant = read_formula(amount)
    if not dice.count:
        return max(0, constant)
    parts = [Modifier(_("Bonus"), constant)] if constant else []
    check = Check(
        "ability", context.owner, _name(context), dice, parts, minor=True, ability=context.ability.id
    )
    return max(0, (yield from roll(context.fight, check)).total)
