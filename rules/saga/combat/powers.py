"""Force powers and poisons, as their users enter them: a roll against a defence, and what it does."""

from msgspec.structs import asdict

from rules.engine.abilities.rules import abilities_of, context_of
from rules.engine.abilities.triggers import run
from rules.engine.abilities.uses import spend_use
from rules.engine.abilities.vocabulary import Event
from rules.engine.state.fighter import Effect
from rules.engine.steps.declaring import gm_modifier
from rules.engine.steps.prompts import Flow
from rules.engine.steps.rolls import Check, roll, verdict
from rules.engine.values.cards import EVERYONE, Card, Modifier, Roll
from rules.engine.values.dice import D20, read_formula
from rules.engine.values.text import _, name_of
from rules.saga import equipment, totals
from rules.saga.actions import UsePower
from rules.saga.combat import area, attack, condition, damage, force
from rules.saga.state import Fight, Fighter
from rules.saga.weapons import Power


def modifiers(fight: Fight, actor: Fighter, power: Power) -> list[Modifier]:
    if power.attack is None:
        return force.skill(fight, actor)
    return [Modifier(_("Attack bonus"), power.attack), *totals.circumstances(fight, actor, "attack")]


def use_power(fight: Fight, actor: Fighter, action: UsePower) -> Flow[None]:
    held = next(each for each in abilities_of(fight, actor).actions if each.ability.id == action.power)
    assert held.ability.action
    context = context_of(fight, actor, held, Event("action", actor, details=action))
    spend_use(context)
    yield from run(context, held.ability.action.do)


def play_written(fight: Fight, actor: Fighter, action: UsePower) -> Flow[None]:
    power, targets = equipment.power(actor, action.power), [fight[who] for who in action.targets]
    name = equipment.power_title(actor, power.name)
    if len(targets) == 1 and targets[0] is not actor:
        headline = _("{actor} uses {power} on {target}", actor=actor, power=name, target=targets[0])
    else:
        headline = _("{actor} uses {power}", actor=actor, power=name)
    card = fight.card("spark", headline, actor, *targets, judged=True)

    check = yield from _roll(fight, actor, power, action)
    if power.difficulty:
        card.figure(_("Difficulty"), power.difficulty, of=actor)
    reached = [target for target in targets if _reaches(fight, power, check, target, alone=len(targets) == 1)]
    card.outcome = _("Success") if reached else _("Failure")
    grazes = power.half_on_miss and check.total >= power.difficulty
    if power.damage and (reached or grazes):
        missed: area.Share = "half" if grazes else "none"
        dice, constant = read_formula(power.damage)
        amount = yield from damage.throw(fight, actor, dice, [Modifier(power.name, constant)])
        blow = damage.Blow(
            amount,
            by=actor,
            past_shields=power.piercing,
            past_reduction=power.piercing,
            shared=len(targets) > 1,
        )
        yield from area.spread(
            fight, card, blow, [(each, "full" if each in reached else missed) for each in targets]
        )
    for target in reached:
        if not target.status.lost:
            _afflict(fight, card, actor, target, power)


def _roll(fight: Fight, actor: Fighter, power: Power, action: UsePower) -> Flow[Roll]:
    parts = [*modifiers(fight, actor, power), gm_modifier(action.modifier)]
    parts += yield from force.boost(fight, actor, wanted=action.force_point)
    purpose, label = ("use_the_force", _("Check")) if power.attack is None else ("attack", _("Attack roll"))
    return (
        yield from roll(
            fight, Check(purpose, actor, label, D20, parts, caption=equipment.power_title(actor, power.name))
        )
    )


def _reaches(fight: Fight, power: Power, check: Roll, target: Fighter, *, alone: bool) -> bool:
    """A natural 1 or 20 decides an attack, but not a check."""
    needed = [power.difficulty] if power.difficulty else []
    if power.against:
        needed.append(attack.defence(fight, target, power.against, None, minor=not alone).total)
    least = max(needed, default=check.total)
    proposed = check.total >= least if power.attack is None else attack.hits(check.face, check.total, least)
    return verdict(fight, "hit", target, _("It works on {who}", who=target), proposed)


def _afflict(fight: Fight, card: Card, actor: Fighter, target: Fighter, power: Power) -> None:
    if power.steps:
        steps = verdict(fight, "steps", target, _("Steps down for {who}", who=target), power.steps)
        condition.worsen(card, target, steps)
        target.status.persistent |= power.persistent and steps > 0
    if power.prone and not target.status.prone:
        target.status.prone = True
        card.note(_("{who} is knocked prone.", who=target), of=EVERYONE)
    if power.effect:
        changes = {stat: value for stat, value in asdict(power.effect).items() if value and stat != "rounds"}
        last_round = fight.round + power.effect.rounds if power.effect.rounds else None
        name = equipment.power_title(actor, power.name)
        # It renews the same power of any user, whose name is kept from other readers.
        fight.effects[:] = [
            each for each in fight.effects if (each.on, name_of(each.name)) != (target.id, power.name)
        ]
        fight.effects.append(Effect(target.id, name, changes, fight.round, last_round, actor.id))
        card.note(_("{who} is under {power}.", who=target, power=name), of=EVERYONE)
