"""An attack, a spell or a technique: the success roll, then damage, healing and bonuses."""

from msgspec.structs import replace

from rules.engine.abilities.common import after_damage
from rules.engine.abilities.modifiers import in_hand
from rules.engine.abilities.options import spend_options
from rules.engine.state import ammunition
from rules.engine.state.fighter import Effect
from rules.engine.steps.declaring import gm_modifier
from rules.engine.steps.prompts import Flow, ask, choice
from rules.engine.steps.rolls import Check, roll, verdict
from rules.engine.values.cards import EVERYONE, Card, Modifier, sum_of, working
from rules.engine.values.dice import D100
from rules.engine.values.fields import Option
from rules.engine.values.text import Label, Text, _
from rules.yuimen import equipment, totals
from rules.yuimen.actions import Strike
from rules.yuimen.combat import criticals
from rules.yuimen.sheet import Potion, Spell, Technique
from rules.yuimen.state import Fight, Fighter
from rules.yuimen.tables import LEAST_DAMAGE, SUCCESS


def strike(fight: Fight, actor: Fighter, action: Strike) -> Flow[None]:
    target, power = equipment.target(fight, actor, action), equipment.power(actor, action)
    card = _open_card(fight, actor, None if action.on_object else target, power)
    if not target.active:
        card.conclude(
            _("{actor} loses the action: {target} is no longer there", actor=actor, target=target), _("Lost")
        )
        return
    if power:
        pool, cost = equipment.pool_cost(power)
        setattr(actor.status, pool, max(0, getattr(actor.status, pool) - cost))
    for weapon in equipment.fired(actor, action):
        ammunition.spend(card, actor, weapon)
    attack = equipment.attack_of(fight, actor, action)
    if attack:
        spend_options(fight, attack)
    with in_hand(fight, attack):
        yield from _resolve(fight, card, actor, target, action)


def _resolve(fight: Fight, card: Card, actor: Fighter, target: Fighter, action: Strike) -> Flow[None]:
    power, hostile, hurt = equipment.power(actor, action), equipment.is_hostile(actor, action), False
    success = yield from roll(fight, success_check(fight, actor, target, action))
    card.figure(_("Needs"), SUCCESS, _("or more"), of=EVERYONE)
    proposed = criticals.decide(fight, success, SUCCESS)
    if not verdict(fight, "success", actor, _("The action succeeds"), proposed):
        _fail(card, actor, target, power, hostile=hostile)
    else:
        card.outcome = _("Success")
        if action.on_object:
            _note_damage(fight, card, actor, action)
        elif power is None or power.damage is not None:
            hurt = yield from _wound(fight, card, actor, target, action)
        if power and target.active and not action.on_object:
            grant(fight, actor, target, power)
    yield from criticals.settle(fight, success, actor, target if hostile else None)
    if hostile:
        yield from after_damage(fight, actor, target, hurt=hurt, fell=not target.active)


def _open_card(fight: Fight, actor: Fighter, target: Fighter | None, power: Spell | Technique | None) -> Card:
    if target is None:
        headline = _(
            "{actor} uses {power} on an object", actor=actor, power=_name(actor, power) if power else ""
        )
        return fight.card("spark", headline, actor, judged=True)
    if power is None:
        icon, headline = "sword", _("{actor} attacks {target}", actor=actor, target=target)
    elif target is actor:
        icon, headline = "spark", _("{actor} uses {power}", actor=actor, power=_name(actor, power))
    else:
        icon = "spark"
        headline = _(
            "{actor} uses {power} on {target}", actor=actor, power=_name(actor, power), target=target
        )
    return fight.card(icon, headline, actor, target, judged=True)


def _name(user: Fighter, power: Spell | Technique) -> Text:
    return equipment.ability_words(
        user, power.name, _("a spell") if isinstance(power, Spell) else _("a technique")
    )


def _fail(
    card: Card, actor: Fighter, target: Fighter, power: Spell | Technique | None, *, hostile: bool
) -> None:
    if power and not hostile:
        card.conclude(_("{actor} fails to use {power}", actor=actor, power=_name(actor, power)), _("Failure"))
        return
    headline = _("{actor} misses {target}", actor=actor, target=target)
    if power:
        named = _("{actor} misses {target} with {power}", actor=actor, target=target, power=power.name)
        headline = equipment.ability_words(actor, named, headline)
    card.conclude(headline, _("Miss"), "aim")


def success_check(fight: Fight, actor: Fighter, target: Fighter, action: Strike) -> Check:
    kind = equipment.mastery(actor, action)
    modifiers = totals.mastery(fight, actor, kind)
    hostile = equipment.is_hostile(actor, action)
    if hostile:
        dodge = f"dodges.{kind}"
        parts = totals.parts(fight, target, dodge)
        modifiers += [
            Modifier(_("Level"), actor.sheet.level),
            Modifier(totals.STATS[dodge], -sum_of(part for part in parts if not part.ability), target.id),
            *(replace(part, value=-part.value) for part in parts if part.ability),
            Modifier(_("Target’s level"), -target.sheet.level, target.id),
        ]
    modifiers.append(gm_modifier(action.modifier))
    return Check(
        "attack" if hostile else "skill",
        actor,
        _("Attack roll") if hostile else _("Skill roll"),
        D100,
        modifiers,
        caption=_caption(actor, action),
    )


def _caption(actor: Fighter, action: Strike) -> Label:
    if power := equipment.power(actor, action):
        return _name(actor, power)
    names = [weapon.name for weapon in equipment.weapons(actor, action)]
    words = _("attacks with {weapons}", weapons=names) if names else _("attacks unarmed")
    return equipment.ability_words(actor, words, _("attacks"))


def damage_parts(fight: Fight, actor: Fighter, action: Strike) -> list[Modifier]:
    """Force or Magic, with the weapons in hand and the spell or technique."""
    stat = "magic" if equipment.mastery(actor, action) == "magic" else "force"
    parts = totals.parts(fight, actor, stat)
    parts += [Modifier(weapon.name, getattr(weapon, stat)) for weapon in equipment.weapons(actor, action)]
    if (power := equipment.power(actor, action)) and power.damage:
        parts.append(Modifier(power.name, power.damage))
    return parts


def _note_damage(fight: Fight, card: Card, actor: Fighter, action: Strike) -> None:
    """An object has no sheet, so what the damage does to it is the GM's call."""
    if (power := equipment.power(actor, action)) and power.damage is not None:
        parts = damage_parts(fight, actor, action)
        card.figure(_("Damage"), sum_of(parts), working(parts), of=actor)


def _wound(fight: Fight, card: Card, actor: Fighter, target: Fighter, action: Strike) -> Flow[bool]:
    """Says whether it took a hit point."""
    strength, endurance = damage_parts(fight, actor, action), totals.parts(fight, target, "endurance")
    dealt, withstood = sum_of(strength), sum_of(endurance)
    card.figure(strength[0].label, dealt, working(strength), of=actor)
    card.figure(_("Endurance"), -withstood, working(endurance), of=target)
    damage = verdict(fight, "damage", target, _("Damage"), max(LEAST_DAMAGE, dealt - withstood))
    headline = _("{actor} hits {target} for {damage}", actor=actor, target=target, damage=damage)
    if power := equipment.power(actor, action):
        named = _(
            "{actor} hits {target} with {power} for {damage}",
            actor=actor,
            target=target,
            power=power.name,
            damage=damage,
        )
        headline = equipment.ability_words(actor, named, headline)
    card.conclude(headline, _("Hit for {damage}", damage=damage))
    yield from lose(fight, card, target, damage)
    return damage > 0


def lose(fight: Fight, card: Card, fighter: Fighter, amount: int) -> Flow[None]:
    fighter.status.hp = max(0, fighter.status.hp - amount)
    if fighter.status.hp == 0 and fighter.active:
        yield from _take_out(fight, card, fighter)


def _take_out(fight: Fight, card: Card, fighter: Fighter) -> Flow[None]:
    fates = [Option(value=False, label=_("Out")), Option(value=True, label=_("Dead"))]
    title = _("{who} at 0 hit points", who=fighter)
    dies = yield from ask(fight, choice("death", "ruling", fighter, title, fates, default=False))
    fighter.status.state = "dead" if dies else "out"
    card.note(_("{who} is dead.", who=fighter) if dies else _("{who} is out.", who=fighter), of=EVERYONE)


def grant(fight: Fight, source: Fighter, target: Fighter, boon: Potion | Spell | Technique) -> None:
    """Healing applies at once, and a bonus from the next round."""
    card, name = fight.record.cards[-1], equipment.ability_words(source, boon.name, _("An effect"))
    if boon.healing:
        healing = verdict(fight, "healing", target, _("Healing"), boon.healing)
        healed = max(0, min(healing, target.sheet.hp - target.status.hp))
        target.status.hp += healed
        if healed or not healing:
            card.note(_("{name} heals {healing}.", name=name, healing=healed), of=target)
        else:
            card.note(_("{name} finds no wound to heal.", name=name), of=target)
    if (modifiers := totals.as_modifiers(boon.bonus)) and boon.duration:
        fight.effects.append(Effect(target.id, name, modifiers, fight.round + 1, fight.round + boon.duration))
        card.note(_("{name} counts from the next round.", name=name), of=EVERYONE)
