"""A round: everyone throws one punch, quickest first."""

from collections.abc import Iterator

from rules.engine.game import game_of
from rules.engine.steps.declaring import gm_modifier, modifier_field, target_field
from rules.engine.steps.prompts import Flow, Question, ask
from rules.engine.steps.rolls import Check, roll, verdict
from rules.engine.steps.rounds import Slot, announce, begin_round, begin_turn, end_round, next_slot
from rules.engine.values.cards import Card, Modifier, sum_of
from rules.engine.values.dice import D20, read_formula
from rules.engine.values.fields import Group
from rules.engine.values.schema import Number, Record
from rules.engine.values.text import Text, _
from tests.brawl.state import Fight, Fighter


class Punch(Record, frozen=True):
    target: str
    modifier: Number = 0


def step(fight: Fight) -> Flow[None]:
    if fight.rounds_done == fight.round:
        begin_round(fight)
        order = sorted(fight.active, key=lambda each: -_speed(fight, each))
        fight.agenda.slots = [Slot(each.id) for each in order]
        announce(fight, order)
    elif slot := next_slot(fight.agenda.slots):
        slot.done, actor = True, fight[slot.who]
        begin_turn(fight, actor)
        if actor.active and (target := fight.likely_target(actor)):
            punch = yield from ask(fight, _declaration(fight, actor, target))
            yield from _throw(fight, actor, punch)
    else:
        end_round(fight)


def _speed(fight: Fight, fighter: Fighter) -> int:
    return fighter.sheet.speed + sum_of(fight.modifiers(fighter, "speed"))


def _declaration(fight: Fight, actor: Fighter, likely: Fighter) -> Question[Punch]:
    def objections(punch: Punch) -> Iterator[Text]:
        if fight[punch.target] not in fight.enemies(actor):
            yield _("Punch an enemy who is still standing.")

    return Question(
        kind="punch",
        role="intention",
        who=actor,
        title=_("Whom do you punch?"),
        shape=Punch,
        default={"target": likely.id},
        form=lambda: Group("", "", [target_field(list(fight.enemies(actor))), modifier_field()]),
        describe=lambda punch: _("Punch {target}", target=fight[punch.target]),
        objections=objections,
        presumed=not actor.player,
    )


def _throw(fight: Fight, actor: Fighter, punch: Punch) -> Flow[None]:
    target = fight[punch.target]
    headline = _("{actor} swings at {target}", actor=actor, target=target)
    card = fight.card("burst", headline, actor, target, judged=True)
    # The target may be down already, if the GM overruled the objection.
    if target.active and (yield from _lands(fight, actor, target, punch)):
        yield from _wound(fight, card, actor, target)
    else:
        card.conclude(_("{actor} misses {target}", actor=actor, target=target), _("Miss"))


def _lands(fight: Fight, actor: Fighter, target: Fighter, punch: Punch) -> Flow[bool]:
    brawn = Modifier(_("Brawn"), actor.sheet.brawn)
    parts = [brawn, *fight.modifiers(actor, "brawn"), gm_modifier(punch.modifier)]
    swing = yield from roll(fight, Check("punch", actor, _("Punch"), D20, parts))
    return verdict(fight, "hit", target, _("The punch lands"), swing.total >= fight.options.needed)


def _wound(fight: Fight, card: Card, actor: Fighter, target: Fighter) -> Flow[None]:
    dice, constant = read_formula(actor.sheet.damage)
    bonus = [Modifier(_("Bonus"), constant)]
    thrown = yield from roll(fight, Check("damage", actor, _("Damage"), dice, bonus, minor=True))
    damage = verdict(fight, "damage", target, _("Damage"), max(0, thrown.total))
    headline = _("{actor} hits {target} for {damage}", actor=actor, target=target, damage=damage)
    card.conclude(headline, _("Hit for {damage}", damage=damage))
    target.status.hp -= damage
    game_of(fight).settle(fight, target)
