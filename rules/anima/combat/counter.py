"""The counter-attack: a defender gives up the declared action to strike back at once."""

from rules.anima import equipment
from rules.anima.actions import Attack
from rules.anima.combat.blow import Blow, attack_parts
from rules.anima.sheet import Weapon
from rules.anima.state import Counter, Fight, Fighter
from rules.engine.board.measure import map_objections
from rules.engine.steps.prompts import Flow, Question, Threat, ask, choice
from rules.engine.steps.rolls import verdict
from rules.engine.values.cards import EVERYONE, Card, sum_of
from rules.engine.values.entries import named
from rules.engine.values.fields import Field, Option, Tiles
from rules.engine.values.phrases import out_of_sight
from rules.engine.values.text import Label, Refusal, Text, _


def is_able(fighter: Fighter) -> bool:
    return (
        fighter.active
        and fighter.status.turn == "coming"
        and not fighter.status.lost_action
        and not (fighter.sheet.damage_resistance or fighter.sheet.is_mass)
        and equipment.first_weapon(fighter) is not None
        and equipment.cannot_attack(fighter) is None
    )


def as_blow(fight: Fight, fighter: Fighter, counter: Counter) -> Blow:
    weapon = named(fighter.sheet.weapons, counter.weapon) or equipment.in_hand(fighter)
    attack = Attack(counter.target, weapon.name)
    return Blow(fighter, fight[counter.target], weapon, attack, counter=counter.bonus)


def offer(fight: Fight, card: Card, failed: Blow, bonus: int) -> Flow[None]:
    defender, counter = failed.target, Counter(failed.attacker.id, bonus)
    if not is_able(defender) or not (weapons := _in_reach(fight, defender, failed.attacker)):
        return
    if not verdict(fight, "opening", defender, _("A counter-attack is possible"), proposed=True):
        return
    answer = yield from ask(fight, _question(fight, defender, counter, weapons))
    if answer is False:
        return
    if answer is True:
        answer = (yield from wielded(fight, defender, weapons)).name
    defender.status.in_hand = answer
    words = _("{who} counter-attacks at {bonus:+}.", who=defender, bonus=bonus)
    card.note(failed.revealing_totals(words, _("{who} counter-attacks.", who=defender)), of=EVERYONE)
    _interrupt(fight, defender, Counter(counter.target, bonus, answer))


def wielded(fight: Fight, fighter: Fighter, weapons: list[Weapon]) -> Flow[Weapon]:
    """The first of `weapons`, for the GM to change. A script's words make it the first of the sheet."""
    first = next(each for each in fighter.sheet.weapons if each in weapons)
    if first is weapons[0]:
        return first
    options = [Option(each.name, each.title) for each in weapons]
    question = choice("in_hand", "ruling", fighter, _("Weapon in hand"), options, weapons[0].name)
    question.script_default = first.name
    return equipment.weapon(fighter, (yield from ask(fight, question)))


def _in_reach(fight: Fight, defender: Fighter, attacker: Fighter) -> list[Weapon]:
    """Whoever strikes from hiding can still be struck back."""
    return [
        weapon
        for weapon in equipment.at_hand(defender)
        if all(
            reason == out_of_sight(attacker)
            for reason in map_objections(fight, defender, Attack(attacker.id, weapon.name))
        )
    ]


def _question(
    fight: Fight, defender: Fighter, counter: Counter, weapons: list[Weapon]
) -> Question[bool | str]:
    """Answered by a weapon's name. A plain yes, as from a standing order, is for the one in hand."""
    title = _("Counter-attack?")
    keep = Option(
        value=False, label=_("Keep the action"), icon="wait", hint=_("Act as declared, in your turn.")
    )

    def form() -> Field:
        return Tiles("", title, [*(_option(fight, defender, counter, each) for each in weapons), keep])

    def describe(answer: bool | str) -> Label:
        if answer is False:
            return keep.label
        if (weapon := weapons[0] if answer is True else named(weapons, answer)) is None:
            raise Refusal(_("“{answer}” is not one of the choices.", answer=answer))
        return _title(defender, weapon)

    def objections(answer: bool | str) -> tuple[()]:
        describe(answer)
        return ()

    return Question(
        kind="counter",
        role="reaction",
        who=defender,
        title=title,
        shape=bool | str,
        default=False,
        form=form,
        describe=describe,
        objections=objections,
        subject=counter.target,
        threat=Threat(fight[counter.target], _("leaves an opening")),
    )


def _title(defender: Fighter, weapon: Weapon) -> Text:
    if weapon is equipment.in_hand(defender):
        return _("Counter-attack ({weapon})", weapon=weapon.title)
    return _("Counter with {weapon}", weapon=weapon.title)


def _option(fight: Fight, defender: Fighter, counter: Counter, weapon: Weapon) -> Option:
    blow = as_blow(fight, defender, Counter(counter.target, counter.bonus, weapon.name))
    return Option(
        weapon.name,
        _title(defender, weapon),
        icon="sword",
        cost=blow.revealing_totals(_("{score} + d100", score=sum_of(attack_parts(fight, blow)))),
        hint=_("One attack now, at {bonus:+}, in place of all that you declared.", bonus=counter.bonus),
    )


def _interrupt(fight: Fight, defender: Fighter, counter: Counter) -> None:
    """The defender's place moves ahead of everyone still to act, the attacker included."""
    slots = fight.agenda.slots
    own = slots.pop(next(place for place, slot in enumerate(slots) if slot.who == defender.id))
    own.counter = counter
    defender.status.turn = "begun"
    slots.insert(next((place for place, slot in enumerate(slots) if not slot.done), len(slots)), own)
