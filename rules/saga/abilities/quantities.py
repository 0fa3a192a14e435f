"""The amounts that Saga's abilities work out from a sheet or an attack."""

from collections.abc import Callable

from rules.engine.abilities.rules import abilities_of
from rules.engine.abilities.vocabulary import Context
from rules.engine.values.text import Text, _
from rules.saga import equipment, names, tables
from rules.saga.abilities.conditions import band
from rules.saga.abilities.vocabulary import WORDS
from rules.saga.exchange import exchange_of
from rules.saga.sheet import Sheet
from rules.saga.tables import ability_modifier

_VOLLEY_PENALTIES = {"double_attack": 5, "triple_attack": 10}
_SECOND_WEAPON = 10
_FAR_SHOT = (0, 0, -2, -5)


def _of_sheet(name: str, label: Text, count: Callable[[Sheet], int]) -> None:
    WORDS.quantity(name, label)(lambda context: count(context.owner.sheet))


def _over_armour(sheet: Sheet, share: int) -> int:
    worn = sheet.armour_bonus
    return 0 if worn is None else max(0, sheet.level + worn * share // 2 - worn)


def _rank_up_to(most: int) -> None:
    label = _("the number of times it is taken, up to {n}", n=most)
    WORDS.quantity(f"rank_to_{most}", label)(lambda context: min(context.held.rank, most))


_rank_up_to(3)
_rank_up_to(5)
_rank_up_to(10)
_of_sheet("level", _("its level"), lambda it: it.levels)
_of_sheet("half_level", _("half its level"), lambda it: it.levels // 2)
_of_sheet("base_attack", _("its base attack"), lambda it: it.base_attack)
_of_sheet("base_attack_to_5", _("its base attack, up to 5"), lambda it: min(5, it.base_attack))
_of_sheet("dexterity_bonus", _("its DEX bonus"), lambda it: max(0, ability_modifier(it.dexterity)))
_of_sheet(
    "dexterity_over_strength",
    _("what DEX has over STR"),
    lambda it: max(0, ability_modifier(it.dexterity) - ability_modifier(it.strength)),
)
_of_sheet("level_over_armour", _("what its heroic level has over its armour"), lambda it: _over_armour(it, 0))
_of_sheet(
    "level_and_half_armour",
    _("what its heroic level and half its armour have over its armour"),
    lambda it: _over_armour(it, 1),
)


@WORDS.quantity("dexterity_on_damage", _("what DEX would add to damage over STR"))
def _dexterity_on_damage(context: Context) -> int:
    sheet, weapon = context.owner.sheet, exchange_of(context.fight).weapon
    if weapon is None:
        return 0
    nimble, strong = (
        equipment.with_both_hands(weapon, ability_modifier(each))
        for each in (sheet.dexterity, sheet.strength)
    )
    return max(0, nimble - strong)


@WORDS.quantity("range_eased", _("the range penalty, less that of the band before"))
def _range_eased(context: Context) -> int:
    place = band(exchange_of(context.fight)) or 0
    return _FAR_SHOT[place] - tables.RANGE_PENALTIES[place]


@WORDS.quantity("volley_eased", _("twice its rank, up to the penalty for several attacks"))
def _volley_eased(context: Context) -> int:
    penalty = sum(size for name, size in _VOLLEY_PENALTIES.items() if context.holds({"paying": name}))
    if context.holds({"paying": "second_weapon"}):
        lasting = abilities_of(context.fight, context.owner).with_trait("lasts")
        masteries = (each.ability for each in lasting if each.ability.id.startswith("dual_weapon_mastery"))
        penalty += _SECOND_WEAPON - sum(
            context.number(bonus.add) for each in masteries for bonus in each.modifiers
        )
    return max(0, min(2 * context.held.rank, penalty))


@WORDS.quantity("tactics", _("1, or 2 with Born Leader or Battle Analysis"))
def _tactics(context: Context) -> int:
    listed = {names.read(text).id for text in context.owner.sheet.abilities}
    return 1 if listed.isdisjoint({"born_leader", "battle_analysis"}) else 2
