"""The counter-attack: a defender gives up the declared action to strike back at once."""

from rules.anima import means
from rules.anima.actions import Attack
from rules.anima.blow import Blow, attack_parts
from rules.anima.state import Counter, Fight, Fighter
from rules.engine.cards import EVERYONE, Card, sum_of
from rules.engine.fields import Option
from rules.engine.prompts import Flow, Question, Threat, ask, choice
from rules.engine.rolls import verdict
from rules.engine.text import _


def is_able(fighter: Fighter) -> bool:
    return (
        fighter.active
        and fighter.status.turn == "coming"
        and not fighter.status.lost_action
        and not fighter.sheet.damage_resistance
        and means.first_weapon(fighter) is not None
        and means.cannot_attack(fighter) is None
    )


def as_blow(fight: Fight, fighter: Fighter, counter: Counter) -> Blow:
    weapon = means.weapon(fighter, None)
    return Blow(fighter, fight[counter.target], weapon, Attack(counter.target), counter=counter.bonus)


def offer(fight: Fight, card: Card, failed: Blow, bonus: int) -> Flow[None]:
    defender, counter = failed.target, Counter(failed.attacker.id, bonus)
    if not is_able(defender):
        return
    if not verdict(fight, "opening", defender, _("A counter-attack is possible"), proposed=True):
        return
    if (yield from ask(fight, _question(fight, defender, counter))):
        card.note(_("{who} counter-attacks at {bonus:+}.", who=defender, bonus=bonus), of=EVERYONE)
        _interrupt(fight, defender, counter)


def _question(fight: Fight, defender: Fighter, counter: Counter) -> Question[bool]:
    blow = as_blow(fight, defender, counter)
    options = [
        Option(
            value=True,
            label=_("Counter-attack"),
            icon="sword",
            cost=_("{score} + d100", score=sum_of(attack_parts(fight, blow))),
            hint=_("One attack now, at {bonus:+}, in place of all that you declared.", bonus=counter.bonus),
        ),
        Option(
            value=False, label=_("Keep the action"), icon="wait", hint=_("Act as declared, in your turn.")
        ),
    ]
    threat = Threat(blow.target, _("leaves an opening"))
    title = _("Counter-attack?")
    return choice(
        "counter", "reaction", defender, title, options, default=False, subject=counter.target, threat=threat
    )


def _interrupt(fight: Fight, defender: Fighter, counter: Counter) -> None:
    """The defender's place moves ahead of everyone still to act, the attacker included."""
    slots = fight.agenda.slots
    own = slots.pop(next(place for place, slot in enumerate(slots) if slot.who == defender.id))
    own.counter = counter
    defender.status.turn = "begun"
    slots.insert(next((place for place, slot in enumerate(slots) if not slot.done), len(slots)), own)
