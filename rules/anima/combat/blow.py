"""One attack on one target, and the roll that it makes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from rules.anima import equipment, tables, totals
from rules.anima.actions import Attack
from rules.anima.combat.dice import OPEN, fumbles
from rules.anima.sheet import Weapon
from rules.anima.state import Fight, Fighter
from rules.anima.terms import DAMAGE_TYPES, MANOEUVRES, PARTS, SHOOTING
from rules.engine.abilities.modifiers import in_hand
from rules.engine.abilities.options import chosen
from rules.engine.state.in_hand import AttackInHand
from rules.engine.steps.declaring import gm_modifier
from rules.engine.steps.rolls import Check
from rules.engine.values.cards import Modifier, sum_of
from rules.engine.values.text import Label, Text, _, secret


@dataclass(frozen=True, slots=True)
class Projection:
    """What a casting adds to a blow."""

    spiritual: bool
    alone: bool
    """It has one target."""
    focus: int
    caught: int


@dataclass(frozen=True, slots=True)
class Blow:
    attacker: Fighter
    target: Fighter
    weapon: Weapon
    action: Attack
    earlier_actions: int = 0
    first: bool = True
    """The attacker's first of the round, which alone can surprise."""
    counter: int | None = None
    """The bonus, if it is a counter-attack."""
    projection: Projection | None = None
    pays: bool = True
    """It spends the action's options, which the blows that follow then use freely."""

    @property
    def in_hand(self) -> AttackInHand:
        return AttackInHand(self.attacker, self.target, self.weapon.name, chosen(self.action.using))

    @property
    def harmless(self) -> bool:
        """It deals no damage, and wears no shield."""
        return bool(self.action.manoeuvre or (self.projection and self.projection.spiritual))

    @property
    def draws_counter(self) -> bool:
        return self.close and (self.projection is None or self.projection.alone)

    @property
    def ability(self) -> int:
        return self.attacker.sheet.score(self.weapon.ability)

    @property
    def close(self) -> bool:
        """In melee or at point blank."""
        return self.weapon.melee or self.action.distance <= tables.POINT_BLANK

    @property
    def capped(self) -> bool:
        return self.weapon.ordinary and not self.weapon.melee

    @property
    def caption(self) -> Text:
        kind = DAMAGE_TYPES[self.weapon.type]
        named = _("{weapon} · {type}", weapon=self.weapon.title, type=kind)
        return secret(named, "numbers" if self.projection else "abilities", self.attacker, otherwise=kind)

    def revealing_totals(self, words: Label, otherwise: Text | None = None) -> Text:
        """Mark as secret any words from which either side's total could be worked out."""
        return secret(words, "rolls", self.attacker, self.target, otherwise=otherwise)


def attack_total(faces: Sequence[int], bonus: int, *, ability: int, capped: bool) -> int:
    if fumbles(faces[0], ability):
        return 0
    total = max(0, sum(faces) + bonus)
    return min(total, tables.RANGED_CAP) if capped else total


def attack_check(fight: Fight, blow: Blow) -> Check:
    return Check(
        "attack",
        blow.attacker,
        _("Attack roll"),
        OPEN,
        attack_parts(fight, blow),
        total=partial(attack_total, ability=blow.ability, capped=blow.capped),
        caption=blow.caption,
    )


def attack_parts(fight: Fight, blow: Blow) -> list[Modifier]:
    attacker, action, weapon = blow.attacker, blow.action, blow.weapon
    penalised = max(1, action.attacks - equipment.extra_attacks(attacker, weapon))
    several = tables.extra_attacks(fight.options.edition, weapon.size, penalised)
    parts = [
        *totals.attack(attacker.sheet, weapon),
        totals.later_action(blow.earlier_actions),
        Modifier(_("Extra attacks"), several),
        Modifier(_("Counter-attack"), blow.counter or 0),
    ]
    if blow.projection:
        parts.append(Modifier(_("Free points"), tables.FOCUS * blow.projection.focus))
    if attacker.sheet.is_mass:
        parts.append(Modifier(_("Mass of enemies"), tables.mass_attack(equipment.members(attacker))))
    if action.aim:
        parts.append(Modifier(_("Aimed: {part}", part=PARTS[action.aim]), tables.AIMS[action.aim]))
    if action.manoeuvre:
        parts.append(Modifier(MANOEUVRES[action.manoeuvre], tables.MANOEUVRES[action.manoeuvre]))
    if equipment.is_long_shot(weapon, action):
        parts.append(Modifier(_("Past effective range"), tables.LONG_RANGE))
    with in_hand(fight, blow.in_hand):
        condition = totals.condition(fight, attacker, *totals.stats_of(weapon, "attack"))
    return [
        *parts,
        *(Modifier(SHOOTING[each], tables.SHOOTING[each]) for each in dict.fromkeys(action.shooting)),
        totals.effort(equipment.affordable(attacker, action.fatigue)),
        *totals.situations(fight, attacker, "attack", blow.target),
        *condition,
        gm_modifier(action.modifier),
    ]


def damage_parts(fight: Fight, blow: Blow) -> list[Modifier]:
    parts = totals.damage_now(fight, blow.attacker, blow.weapon)
    if blow.projection and blow.target.sheet.is_mass:
        times = tables.area_multiplier(min(blow.projection.caught, equipment.members(blow.target)))
        parts.append(Modifier(_("Members caught"), max(0, sum_of(parts)) * (times - 1), blow.target.id))
    return parts
