"""The weapon or power that an action names, and what it adds to attack and damage."""

import dataclasses

from msgspec.structs import replace

from rules.engine.abilities import modifiers
from rules.engine.abilities.definitions import Held, id_of
from rules.engine.abilities.rules import abilities_of, context_of, known_abilities
from rules.engine.state.in_hand import AttackInHand, Chosen
from rules.engine.steps.declaring import gm_modifier
from rules.engine.values.cards import Modifier, sum_of
from rules.engine.values.dice import NO_DICE, Dice, read_formula
from rules.engine.values.entries import named
from rules.engine.values.text import Label, Refusal, Text, _
from rules.saga import names, tables, totals
from rules.saga.actions import AreaAttack, Armed, Charge, FullAttack, Strike, UsePower
from rules.saga.exchange import Exchange, Occasion, exchange_of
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


def volley(fighter: Fighter, action: Strike | AreaAttack) -> list[AttackLine]:
    """The attacks of a full attack: those that its options give, or else the sheet's lines."""
    first = weapon(fighter, action.weapon)
    chosen = {names.read(text).id: text for text in (*first.includes, *_written(action))}
    if chosen.keys().isdisjoint({"double_attack", "triple_attack", "second_weapon"}):
        return fighter.sheet.lines(action.routine if isinstance(action, FullAttack) else None)
    lines = [AttackLine(first.name)] * (3 if "triple_attack" in chosen else 1 + ("double_attack" in chosen))
    if "second_weapon" in chosen:
        other = next(
            (each for each in weapons(fighter.sheet) if each is not first and not each.spreads), first
        )
        name = names.bracketed(chosen["second_weapon"])
        spelt = _spelt(weapons(fighter.sheet), name) if name else other
        lines.append(AttackLine((spelt or weapon(fighter, name)).name))
    return lines


def _spelt(among: list[Weapon], name: str) -> Weapon | None:
    return named(among, name) or next((each for each in among if id_of(each.name) == id_of(name)), None)


def _written(action: Armed) -> list[str]:
    stepped = [f"{name} ({amount})" for name, amount in action.amounts.items() if amount]
    added = action.volley if isinstance(action, FullAttack) else []
    return [*action.using, *added, *stepped, *filter(None, [action.manoeuvre])]


def options_named(fight: Fight, action: Strike | AreaAttack | UsePower) -> dict[str, str]:
    """The options that an action names, as they are written, by id."""
    written = _written(action) if isinstance(action, Armed) else ()
    return {names.read(text, known_abilities(fight)).id: text for text in written}


def in_hand(
    fight: Fight,
    actor: Fighter,
    action: Strike | AreaAttack,
    line: int | None = None,
    *,
    occasion: Occasion = "declared",
    weapon: Weapon | None = None,
) -> AttackInHand:
    """An attack as conditions see it, with those of its options that suit this weapon."""
    weapon = weapon or wielded(actor, action, line)
    aimed_at = [action.target] if isinstance(action, Strike) else action.targets
    target = fight[aimed_at[0]] if len(aimed_at) == 1 else None
    included = {names.read(text, known_abilities(fight)).id: text for text in weapon.includes}
    exchange = Exchange(action, weapon, None, occasion, line, frozenset(included))
    exchange.aimed = actor.status.aiming and not weapon.melee and exchange.strike is not None
    exchange.aimed &= occasion != "redirect"
    attack = AttackInHand(actor, target, weapon.name, {}, exchange)
    written = options_named(fight, action) | included if occasion in {"declared", "cleave"} else {}
    if "triple_attack" in written:
        written.pop("double_attack", None)
    with modifiers.in_hand(fight, attack):
        exchange.denied = target is not None and totals.is_denied(fight, target)
        attack.using = {
            name: Chosen(names.read(text).times or 1, names.bracketed(text))
            for name, text in written.items()
            if suits(fight, actor, name)
        }
    return attack


def suits(fight: Fight, actor: Fighter, option: str) -> bool:
    """Whether a fighter has an option, and the attack in hand is of the kind that it needs."""
    held = (each for each in abilities_of(fight, actor).named(option) if each.ability.option)
    return any(context_of(fight, actor, each).all_hold(each.ability.when) for each in held)


def action_named(fight: Fight, actor: Fighter, text: str) -> tuple[Held, str]:
    """One of the sheet's powers or, failing that, an ability that is an action, with its choice."""
    loadout = abilities_of(fight, actor)
    written = names.read(text, known_abilities(fight))
    name, choice = (text, "") if named(actor.sheet.powers, text) else (written.id, names.bracketed(text))
    if held := next((each for each in loadout.named(name) if each.ability.action), None):
        return held, "" if written.name == text.strip() else choice
    raise Refusal(_("There is no power named “{name}”.", name=text))


def ally_named(fight: Fight, name: str) -> Fighter:
    """By its id, which in a script is its name, spelt as freely as the ability's."""
    alike = (each for each in fight.fighters.values() if id_of(each.id) == id_of(name))
    return fight.fighters.get(name) or next(alike, None) or fight[name]


def held_weapons(fighter: Fighter) -> list[Weapon]:
    """Those that it has not dropped."""
    return [each for each in weapons(fighter.sheet) if each.name not in fighter.status.dropped]


def lightsaber(fighter: Fighter) -> Weapon | None:
    return next((each for each in held_weapons(fighter) if is_lightsaber(each) and each.melee), None)


def is_lightsaber(weapon: Weapon) -> bool:
    return weapon.lightsaber or weapon.family == "lightsaber"


def to_disarm(target: Fighter, choice: str) -> Weapon | None:
    held = [each for each in held_weapons(target) if each.name != UNARMED]
    return _spelt(held, choice) if choice else next(iter(held), None)


def attack_line(fighter: Fighter, action: Strike | AreaAttack, line: int) -> AttackLine:
    lines = volley(fighter, action)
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


def shots(fight: Fight, weapon: Weapon, action: Strike | AreaAttack) -> int:
    """What one attack roll spends. A burst at one target is an attack like any other."""
    if isinstance(action, AreaAttack):
        return tables.AUTOFIRE_SHOTS if action.autofire or weapon.autofire else 1
    return tables.AUTOFIRE_SHOTS if weapon.autofire and not uses(fight, action, weapon, "burst_fire") else 1


def uses(fight: Fight, action: Strike | AreaAttack, weapon: Weapon, option: str) -> bool:
    included = (names.read(text).id for text in weapon.includes)
    return option in options_named(fight, action) or option in included


def at_hand(sheet: Sheet) -> list[Weapon]:
    """The weapons that can make an attack of opportunity."""
    return [each for each in weapons(sheet) if each.range in {"melee", "pistol"} and not each.spreads]


def power(fighter: Fighter, name: str) -> Power:
    if found := named(fighter.sheet.powers, name):
        return found
    raise Refusal(_("There is no power named “{name}”.", name=name))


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
    """Every modifier of the attack in hand, except the Force Point."""
    parts = attack_bonus(actor.sheet, weapon) + totals.circumstances(fight, actor, "attack")
    if exchange_of(fight).occasion == "redirect":
        return parts
    if not weapon.melee:
        band = tables.range_band(weapon.range, action.distance)
        parts.append(Modifier(_BANDS[band], tables.RANGE_PENALTIES[band]))
    elif actor.status.prone:
        parts.append(Modifier(_("Prone"), -tables.PRONE))
    parts.append(gm_modifier(action.modifier))
    if isinstance(action, AreaAttack):
        is_printed = weapon.autofire and weapon.printed_attack is not None
        is_printed |= "controlled_burst" in exchange_of(fight).included
        owed = (weapon.autofire or action.autofire) and not is_printed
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


def damage_now(fight: Fight, actor: Fighter) -> tuple[Dice, list[Modifier], list[Text]]:
    """The dice and modifiers of the attack in hand, and what each ability adds to the dice."""
    exchange = exchange_of(fight)
    assert exchange.weapon
    dice, parts = damage_formula(actor.sheet, fight.options, exchange.weapon)
    if exchange.occasion == "redirect":
        return dice, [Modifier(_("Weapon"), 0)], []
    if exchange.weapon is _FISTS[actor.sheet.size] and (ranks := totals.amount(fight, actor, "unarmed_die")):
        place = max(0, min(tables.DIE_LADDER.index(dice.sides) + ranks, len(tables.DIE_LADDER) - 1))
        dice, parts[1] = Dice(dice.count or 1, tables.DIE_LADDER[place]), Modifier(_("Weapon"), 0)
    remarks = []
    more, d6 = fight.modifiers(actor, "weapon_dice"), fight.modifiers(actor, "damage_d6") + exchange.extra_d6
    if (
        dice.count
        and (count := min(sum_of(more) - _included_dice(fight, exchange), tables.MAX_EXTRA_DICE)) > 0
    ):
        dice = dataclasses.replace(dice, count=dice.count + count)
        remarks += [_extra_dice(each, dice.sides) for each in more if each.value]
    if (count := min(sum_of(d6), tables.MAX_EXTRA_DICE)) > 0:
        if dice in {NO_DICE, Dice(dice.count, 6)}:
            dice = Dice(dice.count + count, 6)
        else:
            dice = dataclasses.replace(dice, plus=(*dice.plus, Dice(count, 6)))
        remarks += [_extra_dice(each, 6) for each in d6 if each.value]
    return dice, parts + fight.modifiers(actor, "damage"), remarks


def _extra_dice(part: Modifier, sides: int) -> Text:
    return _("{name} {count:+}d{sides}", name=part.label, count=part.value, sides=sides)


def _included_dice(fight: Fight, exchange: Exchange) -> int:
    known = known_abilities(fight)
    bonuses = (bonus for name in exchange.included if name in known for bonus in known[name].modifiers)
    return max(
        (each.add for each in bonuses if each.to == "weapon_dice" and isinstance(each.add, int)), default=0
    )


def with_both_hands(weapon: Weapon, modifier: int) -> int:
    """A bonus to melee damage counts twice with two hands, unless the weapon is light."""
    return modifier * 2 if weapon.two_handed and not weapon.light and modifier > 0 else modifier


def _strength_on_damage(sheet: Sheet, options: Options, weapon: Weapon) -> int:
    modifier = ability_modifier(sheet.strength)
    if weapon.melee:
        return with_both_hands(weapon, modifier)
    return modifier if options.published and weapon.range == "thrown" and not weapon.area else 0
