"""The declaration's form: every action that a fighter has, with its cost."""

from rules.engine import checks
from rules.engine.abilities.options import options_field
from rules.engine.board.measure import is_placed, path_field
from rules.engine.state import ammunition
from rules.engine.steps.declaring import modifier_field, target_field
from rules.engine.steps.rounds import slot_of
from rules.engine.values.fields import Actions, Counts, Field, Flag, Option, Tiles
from rules.engine.values.text import Text, _
from rules.yuimen import equipment, totals
from rules.yuimen.actions import Attack, Cast, Strike, UseTechnique
from rules.yuimen.choices import proposals
from rules.yuimen.choices.legality import FALLEN, lacks_pool
from rules.yuimen.combat.traits import CHECKS
from rules.yuimen.sheet import BARE_HANDS, Spell, Technique
from rules.yuimen.state import Fight, Fighter

_MODIFIER = modifier_field()


def turn_form(fight: Fight, fighter: Fighter) -> Field:
    slots = [_main_actions(fight, fighter), _simple_actions(fight, fighter)]
    # The map measures each action from where the one above it ends.
    return Actions("", "", slots[::-1] if is_placed(fight, fighter) else slots)


def _main_actions(fight: Fight, fighter: Fighter) -> Tiles:
    attack = Option(
        {"do": "attack"},
        _("Attack"),
        icon="sword",
        cost=_initiative(1),
        barred=FALLEN if fighter.status.fallen else None,
        fields=[
            *_targets(fight, fighter, Attack(weapon=proposals.fallback(fighter)), "enemy"),
            *_weapons(fighter, folded=len(fighter.sheet.weapons) < 2, shooting=True),
            *options_field(fight, fighter),
            Flag("magic", _("Strike with magic"), folded=True),
            _MODIFIER,
        ],
    )
    powers: list[Spell | Technique] = [*fighter.sheet.spells, *fighter.sheet.techniques]
    return Tiles(
        "",
        _("Action"),
        [
            attack,
            *(_power(fight, fighter, power) for power in powers),
            Option(None, _("No main action"), icon="wait"),
            _check(fight, fighter),
            Option({"do": "flee"}, _("Flee"), icon="flee", cost=_("Acts last"), fields=[_MODIFIER]),
            Option({"do": "yield"}, _("Yield"), icon="flag"),
        ],
    )


def _check(fight: Fight, fighter: Fighter) -> Option:
    skills = Tiles("skill", _("What is checked"), CHECKS.options(fight, fighter), compact=True)
    return Option({"do": "check"}, checks.CHECK, icon="dice", cost=_initiative(1), fields=[skills, _MODIFIER])


def _power(fight: Fight, fighter: Fighter, power: Spell | Technique) -> Option:
    spell = isinstance(power, Spell)
    strike = Cast(spell=power.name) if spell else UseTechnique(technique=power.name)
    initiative, pool = equipment.power_initiative(power), equipment.pool_cost(power)[1]
    return Option(
        {"do": "cast", "spell": power.name} if spell else {"do": "technique", "technique": power.name},
        power.name,
        icon="spark" if spell else "burst",
        cost=(
            _("Init −{initiative} · {pool} mana", initiative=initiative, pool=pool)
            if spell
            else _("Init −{initiative} · {pool} Ki", initiative=initiative, pool=pool)
        ),
        barred=FALLEN if fighter.status.fallen and power.target == "enemy" else lacks_pool(fighter, power),
        fields=[
            *_targets(fight, fighter, strike, power.target),
            *_weapons(fighter, folded=True, shooting=not spell and power.target == "enemy"),
            *(options_field(fight, fighter) if power.target == "enemy" else []),
            *([] if power.target == "self" else [Flag("on_object", _("On an object instead"), folded=True)]),
            _MODIFIER,
        ],
    )


def _targets(fight: Fight, fighter: Fighter, strike: Strike, kind: str) -> list[Field]:
    if kind == "self":
        return []
    offered = list(fight.enemies(fighter) if kind == "enemy" else fight.allies(fighter))
    slot = slot_of(fight.agenda.slots, fighter)
    # A target who has left stays on the form, so that a lost action reopens as it was declared.
    turn = slot.turn if slot and slot.turn else []
    declared = [
        equipment.target(fight, fighter, action) for action in turn if isinstance(action, type(strike))
    ]
    offered += [target for target in declared if not target.active]
    return [target_field(offered, proposals.targets_in_reach(fight, fighter, strike, kind))]


def _weapons(fighter: Fighter, *, folded: bool, shooting: bool) -> list[Field]:
    at_hand = totals.intact(fighter.sheet.weapons, fighter.status.broken)
    if not at_hand:
        return []
    options = [
        Option(
            name,
            ammunition.with_count(name, fighter, weapon),
            barred=ammunition.lacks(fighter, weapon) if shooting else None,
        )
        for name, weapon in {each.name: each for each in at_hand}.items()
    ]
    first = Tiles(
        "weapon", _("Weapon"), [*options, Option(BARE_HANDS, _("Bare hands"))], compact=True, folded=folded
    )
    second = Tiles(
        "second_weapon", _("Second weapon"), [Option(None, _("None")), *options], compact=True, folded=True
    )
    return [first, second] if len(at_hand) > 1 else [first]


def _simple_actions(fight: Fight, fighter: Fighter) -> Tiles:
    left = {potion.name: equipment.doses_left(fighter, potion) for potion in fighter.sheet.potions}
    potions = [potion for potion in fighter.sheet.potions if left[potion.name]]
    drinks = [
        Option(
            {"do": "drink", "potions": [potion.name]},
            _("Drink {potions}", potions=potion.name),
            cost=_("{n} left", n=left[potion.name]),
        )
        for potion in potions
    ]
    gourd = [
        Option(each.name, each.name, cost=_("{n} left", n=left[each.name])) for each in potions if each.gourd
    ]
    if gourd:
        doses = Counts("potions", _("Doses, at Initiative −1 each"), gourd, most=max(left.values()))
        drinks.append(Option({"do": "drink"}, _("Several doses"), fields=[doses]))
    return Tiles(
        "",
        _("Simple action first"),
        [
            Option(None, _("None")),
            *drinks,
            Option({"do": "cover"}, _("Take cover")),
            Option({"do": "move"}, _("Move"), fields=path_field(fight, fighter)),
            Option({"do": "draw"}, _("Draw")),
        ],
        compact=True,
        hint=_initiative(1),
    )


def _initiative(cost: int) -> Text:
    return _("Init −{cost}", cost=cost)
