"""The abilities of one fighter, indexed so that a long list costs no more to read than a short one."""

from collections.abc import Iterable, Iterator

from rules.engine.abilities.definitions import Held, Trigger
from rules.engine.values.bonuses import Bonus


class Loadout:
    def __init__(self, abilities: Iterable[Held]) -> None:
        listed = list(abilities)
        replaced = {lower for each in listed for lower in each.ability.replaces}
        self.held = [each for each in listed if each.ability.id not in replaced]
        self.options = [each for each in self.held if each.ability.option]
        self.actions = [each for each in self.held if each.ability.action]
        self.triggers: dict[str, list[tuple[Held, Trigger]]] = {}
        self._by_id: dict[str, list[Held]] = {}
        self._by_trait: dict[str, list[Held]] = {}
        self._bonuses: dict[tuple[str, ...], list[tuple[Held, list[Bonus]]]] = {}
        for each in self.held:
            self._by_id.setdefault(each.ability.id, []).append(each)
            for trait in each.ability.traits:
                self._by_trait.setdefault(trait, []).append(each)
            for trigger in each.ability.triggers:
                self.triggers.setdefault(trigger.on, []).append((each, trigger))

    def __iter__(self) -> Iterator[Held]:
        return iter(self.held)

    def __contains__(self, ability_id: str) -> bool:
        return ability_id in self._by_id

    def named(self, ability_id: str) -> list[Held]:
        """One for each choice that it was taken with."""
        return self._by_id.get(ability_id, [])

    def with_trait(self, trait: str) -> list[Held]:
        return self._by_trait.get(trait, [])

    def bonuses(self, whom: str, stats: tuple[str, ...]) -> list[tuple[Held, list[Bonus]]]:
        if (found := self._bonuses.get((whom, *stats))) is None:
            found = self._bonuses[whom, *stats] = [
                (each, bonuses)
                for each in self.held
                if (
                    bonuses := [one for one in each.ability.modifiers if one.to in stats and one.whom == whom]
                )
            ]
        return found
