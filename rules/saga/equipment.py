"""The weapon or power that an action names, and what it adds to attack and damage."""

from msgspec.structs import replace

from rules.engine.steps.declaring import gm_modifier
from rules.engine.values.cards import Modifier
from rules.engine.values.dice import Dice, read_formula
from rules.engine.values.entries import named
from rules.engine.values.text import Label, Refusal, Text, _, secret
from rules.saga import tables, totals
from rules.saga.actions import AreaAttack, Charge, FullAttack, Strike
from rules.saga.sheet import Options, Sheet
from rules.saga.state import DamageKind, Fight, Fighter
from rules.saga.tables import ability_modifier
from rules.saga.weapons import UNARMED, AttackLine, Power, Weapon

_BANDS = (_("Point blank"), _("Short range"), _("Medium range"), _("Long range"))
_FISTS = {size: Weapon(UNARMED, damage) for size, damage in tables.UNARMED_DAMAGE.items()}


def weapons(sheet: Sheet) -> list[Weapon]:
    """Those of the sheet, then bare hands."""
    return sheet.weapons if named(sheet.weapons, UNARMED) else [*sheet.weapons, _FISTS[sheet.size]]


def weapon(fighter: Fighter, name: str | None) -> Weapon:
    if found := named(weapons(fighter.sheet), name):
        return found
    raise Refusal(_("There is no weapon named “{name}”.", name=name or ""))


def wielded(fighter: Fighter, action: Strike | AreaAttack, line: int | None = None) -> Weapon:
    """With `line`, the weapon of that line of the sheet's full attack."""
    name = action.weapon if line is None else attack_line(fighter, action, line).weapon
    return with_setting(fighter, weapon(fighter, name))


def attack_line(fighter: Fighter, action: Strike | AreaAttack, line: int) -> AttackLine:
    lines = fighter.sheet.lines(action.routine if isinstance(action, FullAttack) else None)
    if line >= len(lines):
        raise Refusal(_("This sheet lists no such full attack."))
    return lines[line]


def with_setting(fighter: Fighter, weapon: Weapon) -> Weapon:
    """With the damage of the setting that it is on."""
    if weapon.setting_damage and is_switched(fighter, weapon):
        return replace(weapon, printed_damage=weapon.setting_damage)
    return weapon


def is_switched(fighter: Fighter, weapon: Weapon) -> bool:
    return weapon.has_setting and weapon.name in fighter.status.set_to_stun


def uses_autofire(fighter: Fighter, action: AreaAttack) -> bool:
    return action.autofire or weapon(fighter, action.weapon).autofire


def at_hand(sheet: Sheet) -> list[Weapon]:
    """The weapons that can make an attack of opportunity."""
    return [each for each in weapons(sheet) if each.range in {"melee", "pistol"} and not each.spreads]


def power(fighter: Fighter, name: str) -> Power:
    if found := named(fighter.sheet.powers, name):
        return found
    raise Refusal(_("There is no power named “{name}”.", name=name))


def power_title(fighter: Fighter, name: str) -> Text:
    return secret(name, "abilities", fighter, otherwise=_("a power"))


def title(weapon: Weapon) -> Label:
    return _("bare hands") if weapon.name == UNARMED else weapon.name


def damage_kind(fighter: Fighter, weapon: Weapon) -> DamageKind:
    if is_switched(fighter, weapon):
        return "stun" if weapon.stun_setting else "ion"
    return "stun" if weapon.stun else "ion" if weapon.ion else "normal"


def attack_bonus(sheet: Sheet, weapon: Weapon) -> list[Modifier]:
    if weapon.printed_attack is not None:
        return [Modifier(_("Printed"), weapon.printed_attack)]
    ability, score = (
        (totals.STRENGTH, sheet.strength) if weapon.melee else (totals.DEXTERITY, sheet.dexterity)
    )
    return [Modifier(_("Base attack"), sheet.base_attack), Modifier(ability, ability_modifier(score))]


def attack_modifiers(
    fight: Fight, actor: Fighter, weapon: Weapon, action: Strike | AreaAttack
) -> list[Modifier]:
    """Every modifier except the Force Point. Only the last few depend on the target."""
    parts = attack_bonus(actor.sheet, weapon) + totals.circumstances(fight, actor, "attack")
    if not weapon.melee:
        band = tables.range_band(weapon.range, action.distance)
        parts.append(Modifier(_BANDS[band], tables.RANGE_PENALTIES[band]))
    elif actor.status.prone:
        parts.append(Modifier(_("Prone"), -tables.PRONE))
    parts.append(gm_modifier(action.modifier))
    if isinstance(action, AreaAttack):
        owed = weapon.printed_attack is None if weapon.autofire else action.autofire
        return [*parts, Modifier(_("Autofire"), tables.AUTOFIRE * owed)]
    return parts + _situation(fight[action.target], weapon, action)


def _situation(target: Fighter, weapon: Weapon, action: Strike) -> list[Modifier]:
    concealment = Modifier(_("Concealment"), tables.CONCEALMENT[action.concealment])
    prone, helpless = target.status.prone, target.status.helpless
    if weapon.melee:
        return [
            concealment,
            Modifier(_("Charge"), tables.CHARGE * isinstance(action, Charge)),
            Modifier(_("Flanking"), tables.FLANKING * action.flanking),
            Modifier(_("Prone target"), tables.PRONE * prone),
        ]
    return [
        concealment,
        Modifier(_("Into melee"), tables.INTO_MELEE * action.into_melee),
        Modifier(_("Prone target"), -tables.PRONE * (prone and not helpless)),
    ]


def damage_formula(sheet: Sheet, options: Options, weapon: Weapon) -> tuple[Dice, list[Modifier]]:
    dice, constant = read_formula(weapon.printed_damage or weapon.damage)
    own = Modifier(_("Weapon"), constant)
    if weapon.printed_damage:
        return dice, [own]
    strength = Modifier(totals.STRENGTH, _strength_on_damage(sheet, options, weapon))
    return dice, [Modifier(_("Half level"), sheet.level // 2), own, strength]


def _strength_on_damage(sheet: Sheet, options: Options, weapon: Weapon) -> int:
    modifier = ability_modifier(sheet.strength)
    if weapon.melee:
        return modifier * 2 if weapon.two_handed and not weapon.light and modifier > 0 else modifier
    return modifier if options.published and weapon.range == "thrown" and not weapon.area else 0
