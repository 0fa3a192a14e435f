"""What is played out of turn: readied actions, attacks of opportunity, hazards and hourly checks."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.abilities.modifiers import in_hand
from rules.engine.steps.prompts import Flow, ask, choice
from rules.engine.values.cards import sum_of
from rules.engine.values.fields import Option
from rules.engine.values.text import Text, _
from rules.saga import equipment, totals
from rules.saga.actions import Attack, EndTurn, FullAttack
from rules.saga.choices import declare
from rules.saga.choices.legality import PINNED, against_action
from rules.saga.combat import attack, damage, reactions, recovery
from rules.saga.state import Fight, Fighter, Hazard, Interruption, Opportunity, Readied, Waking, in_play
from rules.saga.turn import perform
from rules.saga.weapons import Weapon


def interrupt(fight: Fight, interruption: Interruption) -> Flow[None]:
    """It lapses if those it is about have fallen since it was called."""
    fighter = fight[interruption.who]
    match interruption:
        case Readied() if fighter.active:
            yield from _act_as_readied(fight, fighter)
        case Opportunity() if fighter.active and in_play(fight[interruption.target]):
            yield from _seize_opportunity(fight, fighter, interruption)
        case Opportunity() if fighter.active:
            fight.card("wait", _("{actor} lets the moment pass", actor=fighter), fighter)
        case Hazard() if in_play(fighter):
            yield from _suffer_hazard(fight, fighter, interruption)
        case Waking() if in_play(fighter) and fighter.status.state == "unconscious":
            yield from recovery.try_to_wake(fight, fighter)


def _act_as_readied(fight: Fight, fighter: Fighter) -> Flow[None]:
    action = yield from ask(fight, declare.readied_action(fight, fighter))
    if isinstance(action, EndTurn):
        fight.card("wait", _("{actor} lets the moment pass", actor=fighter), fighter)
        return
    fighter.status.readied = None
    if isinstance(action, FullAttack):
        yield from attack.strike(fight, fighter, action, line=0)
    else:
        yield from perform(fight, fighter, action)


def against_opportunity(fight: Fight, fighter: Fighter, target: Fighter) -> Iterator[Text]:
    status = fighter.status
    more = fight.modifiers(fighter, "opportunities")
    if totals.is_pinned(fight, fighter):
        yield PINNED
    if status.flat_footed and not totals.amount(fight, fighter, "wary"):
        yield _("The flat-footed make no attack of opportunity.")
    if status.stance == "total_defence":
        yield _("Total defence allows no attack of opportunity.")
    if status.opportunity_in == fight.round and status.opportunities >= sum_of(more):
        yield _("A round allows one attack of opportunity.")
    if target.status.withdrew:
        yield _("A withdrawal provokes no attack of opportunity.")


def out_of_reach(fight: Fight, fighter: Fighter, target: Fighter) -> Text | None:
    """Why no weapon at hand can seize an opportunity."""
    reasons = [_why_not(fight, fighter, target, weapon) for weapon in equipment.at_hand(fighter.sheet)]
    return reasons[0] if reasons and all(reasons) else None


def _why_not(fight: Fight, fighter: Fighter, target: Fighter, weapon: Weapon) -> Text | None:
    if not target.active:
        return _("{who} is down.", who=target)
    return next(iter(against_action(fight, fighter, Attack(target=target.id, weapon=weapon.name))), None)


def _seize_opportunity(fight: Fight, fighter: Fighter, opening: Opportunity) -> Flow[None]:
    target = fight[opening.target]
    options = [
        replace(
            _opportunity_option(fight, fighter, target, weapon),
            barred=None if opening.allowed else _why_not(fight, fighter, target, weapon),
        )
        for weapon in equipment.at_hand(fighter.sheet)
        if weapon.name not in fighter.status.dropped
    ]
    hint = _("You keep this round’s attack of opportunity.")
    options.append(Option(value=False, label=_("Let it pass"), icon="wait", hint=hint))
    question = choice(
        "opportunity",
        "reaction",
        fighter,
        _("Make an attack of opportunity on {target}?", target=target),
        options,
        next(option.value for option in options if not option.barred),
    )
    if weapon := (yield from ask(fight, question)):
        status = fighter.status
        status.opportunities = status.opportunities + 1 if status.opportunity_in == fight.round else 0
        status.opportunity_in = fight.round
        yield from attack.strike(
            fight, fighter, Attack(target=target.id, weapon=weapon), occasion="opportunity"
        )
    else:
        fight.card("wait", _("{actor} lets the moment pass", actor=fighter), fighter)


def _opportunity_option(fight: Fight, fighter: Fighter, target: Fighter, weapon: Weapon) -> Option:
    action = Attack(target=target.id, weapon=weapon.name)
    with in_hand(fight, equipment.in_hand(fight, fighter, action, occasion="opportunity")):
        bonus = totals.known_to(fighter, equipment.attack_modifiers(fight, fighter, weapon, action))
    return Option(
        weapon.name,
        equipment.title(weapon),
        icon="sword" if weapon.melee else "bolt",
        cost=_("d20 {bonus:±}", bonus=bonus),
        hint=_("One attack, which costs no action."),
    )


def _suffer_hazard(fight: Fight, fighter: Fighter, hazard: Hazard) -> Flow[None]:
    card = fight.card("burst", _("{who} takes damage", who=fighter), None, fighter, judged=True)
    before = fighter.status.hp
    lost = yield from damage.apply_blow(fight, card, fighter, damage.Blow(hazard.amount, hazard.kind))
    yield from reactions.keep_hold(fight, fighter, before - fighter.status.hp)
    headline = _("{who} takes {damage} damage", who=fighter, damage=lost)
    card.conclude(headline, _("Hit for {damage}", damage=lost) if lost else _("No damage"))
