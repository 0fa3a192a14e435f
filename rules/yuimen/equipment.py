"""What an action uses (weapons, a spell or technique, doses) and what that costs."""

from collections.abc import Sequence

from rules.engine.abilities.options import chosen
from rules.engine.state import ammunition
from rules.engine.state.in_hand import AttackInHand
from rules.engine.values.entries import NamedT, named
from rules.engine.values.text import Label, Refusal, Text, _, secret
from rules.yuimen import totals
from rules.yuimen.actions import Action, Attack, Cast, Drink, Flee, Strike, Turn, UseTechnique, Yield
from rules.yuimen.sheet import BARE_HANDS, Mastery, Potion, Spell, Technique, Weapon
from rules.yuimen.state import Fight, Fighter
from rules.yuimen.tables import spell_costs


def weapons(fighter: Fighter, strike: Strike) -> list[Weapon]:
    at_hand = totals.intact(fighter.sheet.weapons, fighter.status.broken)
    first = strike.weapon if strike.weapon is not None else at_hand[0].name if at_hand else BARE_HANDS
    used = []
    for name in (first, strike.second_weapon):
        if name is None or name == BARE_HANDS:
            continue
        weapon = named(at_hand, name)
        if weapon is None:
            raise Refusal(_missing_weapon(fighter, name))
        at_hand.remove(weapon)
        used.append(weapon)
    return used


def fired(fighter: Fighter, strike: Strike) -> list[Weapon]:
    """Those of its weapons that a strike takes a shot from. A spell, or a kick, leaves the quiver alone."""
    counted = [each for each in weapons(fighter, strike) if each.ammunition is not None]
    used = power(fighter, strike)
    if used is None:
        return counted
    shoots = isinstance(used, Technique) and used.target == "enemy"
    return [each for each in counted if shoots and used.mastery in {None, each.mastery}]


def loaded(fighter: Fighter) -> list[Weapon]:
    """Those that it can attack with."""
    intact = totals.intact(fighter.sheet.weapons, fighter.status.broken)
    return [each for each in intact if not ammunition.lacks(fighter, each)]


def is_spent(fighter: Fighter) -> bool:
    """Whether the weapon that it uses unless it names another is empty."""
    return any(ammunition.lacks(fighter, each) for each in weapons(fighter, Attack()))


def _missing_weapon(fighter: Fighter, name: str) -> Text:
    if name in fighter.status.broken:
        return _("“{name}” is broken.", name=name)
    if named(fighter.sheet.weapons, name):
        return _("“{name}” is already in the other hand.", name=name)
    return _("{who} has no weapon named “{name}”.", who=fighter, name=name)


def power(fighter: Fighter, action: Action | Strike) -> Spell | Technique | None:
    if isinstance(action, Cast):
        return _required(fighter.sheet.spells, action.spell, _("{who} has no such spell.", who=fighter))
    if isinstance(action, UseTechnique):
        return _required(
            fighter.sheet.techniques, action.technique, _("{who} has no such technique.", who=fighter)
        )
    return None


def doses(fighter: Fighter, drink: Drink) -> list[Potion]:
    if drink.potions == []:
        raise Refusal(_("Choose at least one dose to drink."))
    missing = _("{who} has no such potion.", who=fighter)
    names: Sequence[str | None] = drink.potions or [None]
    return [_required(fighter.sheet.potions, name, missing) for name in names]


def doses_left(fighter: Fighter, potion: Potion) -> int:
    return max(0, potion.doses - fighter.status.drunk.get(potion.name, 0))


def _required(entries: Sequence[NamedT], name: str | None, missing: Text) -> NamedT:
    if entry := named(entries, name):
        return entry
    raise Refusal(missing)


def mastery(fighter: Fighter, strike: Strike) -> Mastery:
    used = power(fighter, strike)
    if used and used.mastery:
        return used.mastery
    if isinstance(strike, Attack) and strike.magic:
        return "magic"
    kinds = [weapon.mastery for weapon in weapons(fighter, strike)]
    if set(kinds) == {"armed", "unarmed"}:
        return "armed"
    return kinds[0] if kinds else "unarmed"


def target(fight: Fight, fighter: Fighter, strike: Strike) -> Fighter:
    return fighter if strike.target is None else fight[strike.target]


def is_hostile(fighter: Fighter, strike: Strike) -> bool:
    used = power(fighter, strike)
    return used is None or (used.target == "enemy" and not strike.on_object)


def attack_of(fight: Fight, fighter: Fighter, strike: Strike) -> AttackInHand | None:
    """What abilities know of a strike. One that helps is no attack."""
    if not is_hostile(fighter, strike):
        return None
    first, second, *_none = *(weapon.name for weapon in weapons(fighter, strike)), "", ""
    return AttackInHand(
        fighter, target(fight, fighter, strike), first, chosen(strike.using), second_weapon=second
    )


def ability_words(fighter: Fighter, words: Label, otherwise: Text) -> Text:
    """Words that name a fighter's spell, technique or item, and what is said where that is a secret."""
    return secret(words, "abilities", fighter, otherwise=otherwise)


def item_name(owner: Fighter, name: str) -> Text:
    return ability_words(owner, name, _("a piece of equipment"))


def is_close(fighter: Fighter, strike: Strike) -> bool:
    """Whether it is a blow, which reaches only a neighbour."""
    return is_hostile(fighter, strike) and mastery(fighter, strike) in {"armed", "unarmed"}


def pool_cost(used: Spell | Technique) -> tuple[str, int]:
    """The pool that it draws on, as a field of the status, and how much."""
    if isinstance(used, Technique):
        return "ki", used.ki_cost
    return "mana", spell_costs(used.level)[1] if used.mana_cost is None else used.mana_cost


def power_initiative(used: Spell | Technique) -> int:
    if isinstance(used, Technique):
        return used.initiative_cost
    return spell_costs(used.level)[0] if used.initiative_cost is None else used.initiative_cost


def remaining_initiative(fight: Fight, fighter: Fighter, turn: Turn) -> int:
    if any(isinstance(action, Flee) for action in turn):
        return 0
    return max(0, totals.initiative(fight, fighter) - sum(_cost(fighter, action) for action in turn))


def _cost(fighter: Fighter, action: Action) -> int:
    if used := power(fighter, action):
        return power_initiative(used)
    if isinstance(action, Drink):
        return len(doses(fighter, action))
    return 0 if isinstance(action, Yield) else 1
