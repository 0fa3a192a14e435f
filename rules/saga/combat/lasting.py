"""What abilities leave on fighters, and when it ends."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from rules.engine.abilities.modifiers import fixed
from rules.engine.abilities.rules import abilities_of, context_of, title
from rules.engine.abilities.vocabulary import Context
from rules.engine.state.fighter import Effect
from rules.engine.values.bonuses import Bonus
from rules.engine.values.text import _, secret
from rules.saga.state import Fight, Fighter, in_play, takes_turns

ENDS = {
    "next_turn": _("until its user’s next turn begins"),
    "pin": _("until its user’s next turn begins, or its user falls"),
    "led": _("until its user falls"),
    "fight": _("for the fight"),
    "ten_rounds": _("for ten rounds"),
    "this_turn": _("until this turn ends"),
    "users_turn": _("until its user’s turn ends"),
    "users_next_turn": _("until its user’s next turn ends"),
    "bearers_next_turn": _("until its bearer’s next turn"),
}
HOLD = "held"
_SUITE_RETURNS = "suite_returns"
_TEN_ROUNDS = 10
_ONE_ATTACK = frozenset({"aid_another", "battle_strike", "mind_trick"})


def grant(context: Context, on: Fighter, bonuses: Iterable[Bonus], until: str, about: str = "") -> None:
    fight, user, ability = context.fight, context.owner, context.ability
    # What an enemy gives its own side does not show at all. What it inflicts shows, unnamed.
    name = secret(ability.name, "numbers", user) if on.side == user.side else title(ability.name, user)
    held = [each for each in fixed(context, bonuses) if each.add]
    effect = Effect(
        on.id, name, {}, fight.round, ability=ability.id, bonuses=held, by=user.id, about=about, until=until
    )
    if until == "ten_rounds":
        effect = replace(effect, last_round=fight.round + _TEN_ROUNDS, owner=user.id)
    end(fight, lambda each: _meaning(each) == _meaning(effect))
    fight.effects.append(effect)


def _meaning(effect: Effect) -> tuple[object, ...]:
    return effect.on, effect.by, effect.ability, effect.until, effect.about, effect.bonuses


def end(fight: Fight, is_over: Callable[[Effect], bool]) -> None:
    fight.effects[:] = [each for each in fight.effects if not (each.until and is_over(each))]


def start_with_attack(fight: Fight, actor: Fighter) -> None:
    """What lasts starts with its attack, hit or miss."""
    for held in abilities_of(fight, actor).with_trait("lasts"):
        if (context := context_of(fight, actor, held)).applies:
            grant(context, actor, held.ability.modifiers, "next_turn")


def is_for_one_attack(effect: Effect) -> bool:
    return effect.ability in _ONE_ATTACK


def spend_on_attack(fight: Fight, actor: Fighter, target: Fighter | None) -> None:
    """After an attack roll. An area attack has no `target`, and leaves an aid or a feint in place."""
    about = {"", target.id} if target else {""}
    end(fight, lambda each: each.on == actor.id and is_for_one_attack(each) and each.about in about)


def is_hold(effect: Effect, by: Fighter) -> bool:
    return effect.by == by.id and any(each.to == HOLD for each in effect.bonuses)


def return_suite_later(fight: Fight, user: Fighter) -> None:
    name = secret(_("Suite returning"), "numbers", user)
    fight.effects.append(Effect(user.id, name, ability=_SUITE_RETURNS, by=user.id, until="this_turn"))


def lapse(fight: Fight) -> None:
    """End what depended on someone who has fallen. It does not return when they wake."""

    def has_lapsed(effect: Effect) -> bool:
        user = fight.fighters.get(effect.by)
        if user is None or not in_play(fight[effect.on]):
            return True
        return not user.active and (effect.until in {"led", "pin"} or is_hold(effect, user))

    if fight.effects:
        end(fight, has_lapsed)


def begin_turn(fight: Fight, fighter: Fighter) -> None:
    if not fight.effects:
        return
    # The dead have no turn, but their place in the order still goes by.
    passed = {slot.who for slot in fight.agenda.slots[: _place(fight, fighter)]}

    def is_over(effect: Effect) -> bool:
        if effect.until == "bearers_next_turn":
            return effect.on == fighter.id
        gone_by = (
            effect.by in passed and effect.first_round < fight.round and not takes_turns(fight[effect.by])
        )
        return effect.until in {"next_turn", "pin"} and (effect.by == fighter.id or gone_by)

    end(fight, is_over)
    fight.effects[:] = [
        replace(each, until="users_turn")
        if (each.until, each.by) == ("users_next_turn", fighter.id)
        else each
        for each in fight.effects
    ]


def _place(fight: Fight, fighter: Fighter) -> int:
    return next((place for place, slot in enumerate(fight.agenda.slots) if slot.who == fighter.id), 0)


def end_turn(fight: Fight, fighter: Fighter) -> None:
    for user in [fight[each.on] for each in fight.effects if each.ability == _SUITE_RETURNS]:
        suite = {held.ability.id for held in abilities_of(fight, user).with_trait("force_power")}
        user.status.uses_spent = {name: n for name, n in user.status.uses_spent.items() if name not in suite}
    end(fight, lambda each: each.until == "this_turn" or (each.until, each.by) == ("users_turn", fighter.id))


def end_round(fight: Fight) -> None:
    def is_over(effect: Effect) -> bool:
        is_stale = effect.until == "next_turn" and effect.first_round < fight.round
        return is_stale and not takes_turns(fight[effect.by])

    lapse(fight)
    end(fight, is_over)
