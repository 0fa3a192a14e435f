"""What a game tells the engine about its abilities, and the one place that says who has which."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from rules.engine.abilities.definitions import Ability, Held, Trigger
from rules.engine.abilities.library import over
from rules.engine.abilities.loadout import Loadout
from rules.engine.abilities.vocabulary import BASICS, Context, Event, Vocabulary
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import END_OF_FIGHT, AnyFighter, Effect
from rules.engine.steps.prompts import Flow, ask, choice
from rules.engine.values.bonuses import Bonus
from rules.engine.values.fields import Json, Option
from rules.engine.values.text import Label, Text, _, secret

_UNNAMED = _("an ability")


class AbilityRules:
    """With this default, a game has no abilities."""

    vocabulary: Vocabulary = BASICS
    catalogue: Mapping[str, Ability] = MappingProxyType({})
    """The built-in abilities, by id."""
    adding_types = frozenset({""})
    """The types of bonus that add up."""

    def on_sheet(self, sheet: Any, known: Mapping[str, Ability]) -> Iterable[Held]:
        """Those of `known` that a sheet names, and any that it spells out, such as its spells."""
        return ()

    def brackets(self, ability: Ability) -> Sequence[Text]:
        """What a sheet may name in brackets after an ability, for its editor to suggest."""
        return ()

    def counts(self, context: Context, bonus: Bonus) -> bool:
        """The game's veto on a bonus whose conditions hold."""
        return True

    def ends_with_the_fight(self, effect: Effect) -> bool:
        """For one that has no last round."""
        return effect.until == END_OF_FIGHT

    def can_pay(self, context: Context) -> bool:
        """Whether a trigger's owner is in a state to use it, and has what it costs beside a use."""
        return context.owner.active

    def pay(self, context: Context) -> None:
        """Take what a trigger costs beside a use."""

    def consent(self, context: Context, trigger: Trigger) -> Flow[Json]:
        """Put a trigger's question to its owner. Any false answer declines."""
        ability = context.ability
        options = [Option(True, ability.name, icon="spark", hint=ability.text), Option(False, _("No"))]
        heading = trigger.ask if isinstance(trigger.ask, Text) else _("{words}", words=trigger.ask)
        question = choice(trigger.kind or ability.id, "reaction", context.owner, heading, options, True)
        question.script_default = False
        return (yield from ask(context.fight, question))

    def loadout(self, sheet: Any, known: Mapping[str, Ability]) -> Loadout:
        own = list(self.on_sheet(sheet, known))
        ids = {each.ability.id for each in own}
        return Loadout(own + [Held(each) for each in known.values() if each.everyone and each.id not in ids])


def rules_of(fight: AnyFight) -> AbilityRules:
    rules: AbilityRules = fight.game.abilities
    return rules


def known_abilities(fight: AnyFight) -> Mapping[str, Ability]:
    """Every ability that a sheet can name in this fight, by id."""
    catalogue = rules_of(fight).catalogue
    return over(catalogue, fight.library) if fight.library else catalogue


def abilities_of(fight: AnyFight, fighter: AnyFighter) -> Loadout:
    """Worked out once for each sheet, and again if `known_abilities` gives another mapping."""
    known, version = known_abilities(fight), fighter.version
    if (kept := version.abilities) is None or kept[0] is not known:
        kept = version.abilities = known, rules_of(fight).loadout(version.sheet, known)
    loadout: Loadout = kept[1]
    return loadout


def context_of(fight: AnyFight, owner: AnyFighter, held: Held, event: Event | None = None) -> Context:
    return Context(fight, rules_of(fight).vocabulary, owner, held, event=event)


def title(name: Label, owner: AnyFighter, otherwise: Text = _UNNAMED) -> Text:
    """An ability's name, for any card, effect or refusal. Players never read an enemy's."""
    return secret(name, "numbers", owner, otherwise=otherwise)


def find_ability(fight: AnyFight, ability_id: str, among: Iterable[AnyFighter]) -> Ability | None:
    """One that any of these fighters has, or else a built-in one, which is no secret."""
    held = (each for fighter in among for each in abilities_of(fight, fighter).named(ability_id))
    return next((each.ability for each in held), rules_of(fight).catalogue.get(ability_id))
