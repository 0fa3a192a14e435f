"""Saga's side of the abilities mechanism."""

from collections.abc import Iterator, Mapping, Sequence

from rules.engine.abilities.common import common_words
from rules.engine.abilities.definitions import Ability, Activity, Held, Operation, Trigger
from rules.engine.abilities.rules import AbilityRules
from rules.engine.abilities.vocabulary import BASICS, Context
from rules.engine.state.fighter import Effect
from rules.engine.steps.prompts import Flow
from rules.engine.values.bonuses import Bonus
from rules.engine.values.fields import Json
from rules.engine.values.text import Text
from rules.saga import names, totals
from rules.saga.abilities import conditions, operations, quantities  # noqa: F401 (they fill WORDS)
from rules.saga.abilities.catalogue import CATALOGUE
from rules.saga.abilities.vocabulary import WORDS
from rules.saga.combat import damage, force, lasting, reactions
from rules.saga.exchange import exchange_of
from rules.saga.sheet import SKILLS, Sheet
from rules.saga.weapons import GROUPS, Power

_OF_THE_BLOW = frozenset({"attack", "damage", "damage_d6", "weapon_dice", "critical", "penetration"})


class SagaAbilities(AbilityRules):
    vocabulary = BASICS | common_words(totals.EFFECT_STATS, damage.lose) | WORDS
    catalogue = CATALOGUE
    adding_types = frozenset({"", "dodge", "circumstance"})

    def on_sheet(self, sheet: Sheet, known: Mapping[str, Ability]) -> Iterator[Held]:
        yield from (Held(_written(power)) for power in sheet.powers)
        held: dict[tuple[str, str], Held] = {}
        for text in (*sheet.talents, *sheet.abilities):
            written = names.read(text, known)
            if ability := known.get(written.id):
                choice = written.choice if ability.choice in {"weapon", "skill"} else ""
                earlier = held.get(key := (ability.id, names.choice_id(choice)))
                rank = max(1, written.times or 1) + (earlier.rank if earlier else 0)
                held[key] = Held(ability, rank, choice)
        yield from held.values()

    def brackets(self, ability: Ability) -> Sequence[Text]:
        if ability.choice == "weapon" and ability.id != "exotic_weapon_proficiency":
            return [label for group, label in GROUPS.items() if group != "exotic"]
        return list(SKILLS.values()) if ability.choice == "skill" else ()

    def counts(self, context: Context, bonus: Bonus) -> bool:
        fight, owner = context.fight, context.owner
        if bonus.type == "dodge" and totals.is_off_guard(fight, owner):
            return False
        if bonus.type in {"morale", "insight"} and totals.amount(fight, owner, "disrupted"):
            return False
        if context.attack is None:
            return True
        exchange, is_attacker = exchange_of(fight), context.attack.attacker.id == owner.id
        if exchange.occasion == "redirect" and (
            bonus.to in _OF_THE_BLOW or (is_attacker and bonus.whom != "self")
        ):
            effect = context.effect
            lasts = (
                not lasting.is_for_one_attack(effect)
                if effect
                else owner.status.stance == "defensive" and context.ability.id == "fighting_defensively"
            )
            return bonus.to == "attack" and is_attacker and lasts
        is_printed = is_attacker and context.ability.id in exchange.included
        return not (is_printed and bonus.to in {"attack", "damage"})

    def ends_with_the_fight(self, effect: Effect) -> bool:
        return bool(effect.until)

    def can_pay(self, context: Context) -> bool:
        fight, owner = context.fight, context.owner
        if "force_point" in context.ability.traits and force.lacks_point(fight, owner):
            return False
        return owner.active

    def pay(self, context: Context) -> None:
        if "force_point" in context.ability.traits:
            force.spend_point(context.fight, context.owner)

    def consent(self, context: Context, trigger: Trigger) -> Flow[Json]:
        if totals.is_pinned(context.fight, context.owner):
            return False
        return (yield from reactions.consent(context, trigger))


def _written(power: Power) -> Ability:
    """A power or a poison that a sheet spells out."""
    damage: Operation = {"damage": power.damage, "piercing": power.piercing}
    does: list[tuple[object, Operation]] = [
        (power.damage, damage),
        (power.steps, {"steps": power.steps, "persistent": power.persistent}),
        (power.prone, {"knock_prone": True}),
        (power.effect, {"written_effect": True}),
    ]
    action = Activity(
        power.cost,
        "any",
        [operation for wanted, operation in does if wanted],
        [damage | {"half": True}] if power.damage and power.half_on_miss else [],
        "use_the_force" if power.attack is None else "attack",
        power.against or "",
        [power.difficulty] if power.difficulty else [],
    )
    traits = ["force"] if power.attack is None else []
    return Ability(power.name, action=action, uses=power.uses or None, traits=traits, alias=power.name)
