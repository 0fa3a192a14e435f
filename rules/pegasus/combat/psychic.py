"""Pure psychic combat, which opens the round and takes all of it from whoever joins in."""

from rules.engine.steps.prompts import Flow, Question, Threat, ask, choice
from rules.engine.steps.rolls import Check
from rules.engine.values.cards import EVERYONE
from rules.engine.values.fields import Json, Option
from rules.engine.values.phrases import percent
from rules.engine.values.text import _
from rules.pegasus import totals
from rules.pegasus.actions import PsychicAttack
from rules.pegasus.combat import damage, reflex, rulings, success
from rules.pegasus.combat.attack import attacking, conclude_hit
from rules.pegasus.state import Aftermath, Fight, Fighter

_CAPTION = _("attacks with the mind")


def psychic_attack(
    fight: Fight, actor: Fighter, action: PsychicAttack, target: Fighter, after: Aftermath
) -> Flow[None]:
    headline = _("{actor} makes a psychic attack on {target}", actor=actor, target=target)
    fight.card("mind", headline, actor, target, judged=True)
    with attacking(fight, actor, action, [target]):
        yield from _resolve(fight, actor, action, target, after)


def _resolve(
    fight: Fight, actor: Fighter, action: PsychicAttack, target: Fighter, after: Aftermath
) -> Flow[None]:
    card = fight.record.cards[-1]
    yield from _pay(fight, actor)
    points = totals.stat(fight, actor, "psychic_attack")
    check = Check("psychic_attack", actor, _("Psychic attack"), modifiers=points, caption=_CAPTION)
    if not (yield from success.attempt(fight, check, action, after)):
        card.conclude(_("{actor}’s psychic attack on {target} fails", actor=actor, target=target), _("Miss"))
    elif (yield from _defend(fight, target, actor, after)):
        card.conclude(
            _("{target} repels {actor}’s psychic attack", actor=actor, target=target), _("Repelled")
        )
    else:
        lost = rulings.fixed_loss((yield from ask(fight, rulings.psychic_effect(target))))
        if lost is None:
            lost = yield from damage.throw(fight, actor, actor.sheet.psychic_damage)
        conclude_hit(card, actor, target, damage.wound(fight, target, lost, after))


def _pay(fight: Fight, fighter: Fighter) -> Flow[None]:
    cost = yield from ask(fight, rulings.psychic_cost(fighter))
    fighter.status.endurance = max(0, fighter.status.endurance - cost)


def _defend(fight: Fight, target: Fighter, attacker: Fighter, after: Aftermath) -> Flow[bool]:
    card = fight.record.cards[-1]
    if reason := reflex.is_helpless(target):
        card.note(reason, of=EVERYONE)
        return False
    if not target.status.endurance:
        card.note(_("{who} has no endurance left.", who=target), of=target)
        return False
    if not (yield from ask(fight, _defence(fight, target, attacker))):
        return False
    yield from _pay(fight, target)
    if not target.status.locked_out:
        card.note(_("{who} defends, and can do nothing else this round.", who=target), of=EVERYONE)
    target.status.locked_out = True
    points = totals.stat(fight, target, "psychic_defence")
    check = Check(
        "psychic_defence",
        target,
        _("Psychic defence"),
        modifiers=points,
        against=[attacker],
        caption=_("resists"),
    )
    return bool((yield from success.succeed(fight, [check], after)))


def _defence(fight: Fight, target: Fighter, attacker: Fighter) -> Question[Json]:
    engaged, points = target.status.locked_out, totals.stat(fight, target, "psychic_defence")
    if reflex.cannot_dodge(target):
        cost, kept = _("Costs endurance, and your actions this round"), _("Keeps your actions")
    else:
        cost = _("Costs endurance, and your actions and dodge this round")
        kept = _("Keeps your actions and your dodge")
    options = [
        Option(
            True,
            _("Active defence"),
            icon="mind",
            cost=percent(totals.chance(fight, points)),
            hint=_("Costs endurance") if engaged else cost,
        ),
        Option(
            False,
            _("Take the hit"),
            icon="shield",
            hint=_("Keeps your endurance") if engaged else kept,
        ),
    ]
    title, threat = _("Do you defend your mind?"), Threat(attacker, _CAPTION)
    question = choice(
        "psychic_defence", "reaction", target, title, options, True, subject=attacker.id, threat=threat
    )
    return reflex.unless_hopeless(fight, question, points)
