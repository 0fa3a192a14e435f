"""What a fighter is asked when it is hit: Block, Deflect, and the Force Point that saves its life."""

from rules.engine.abilities.rules import title
from rules.engine.abilities.vocabulary import Context
from rules.engine.steps.prompts import Flow, Threat, ask, choice
from rules.engine.steps.rolls import Check, roll, verdict
from rules.engine.values.cards import EVERYONE, Card, Modifier
from rules.engine.values.dice import D20
from rules.engine.values.fields import Json, Option
from rules.engine.values.text import Text, _, _n
from rules.saga import tables, totals
from rules.saga.combat import force
from rules.saga.sheet import TALENTS
from rules.saga.state import Fight, Fighter


def _parry_modifiers(fight: Fight, target: Fighter) -> list[Modifier]:
    earlier = Modifier(_("Earlier uses"), tables.EARLIER_REACTION * target.status.reactions)
    return [*force.skill(fight, target), earlier]


def offer_parry(context: Context) -> Flow[Json]:
    """Offer Block or Deflect against an attack that has hit."""
    assert context.event
    fight, target, talent = context.fight, context.owner, context.ability.id
    threat, attack = context.event.details, context.event.value
    if target.status.surprised or target.status.flat_footed:
        fight.record.cards[-1].note(
            _("{who} is caught off guard, and cannot Block or Deflect.", who=target), of=target
        )
        return False
    parts = _parry_modifiers(fight, target)
    heading = _("Block the blow?") if talent == "block" else _("Deflect the shot?")
    options = _ways_to_negate(fight, target, TALENTS[talent], totals.known_to_owner(parts), attack)
    # A player sees the default, which must not tell what a secret total is above.
    worth_trying = target.player or totals.known_to_owner(parts) + D20.sides >= attack
    question = choice(talent, "reaction", target, heading, options, worth_trying, threat=threat)
    question.script_default = target.sheet.always_reacts
    return (yield from ask(fight, question))


def parry(context: Context) -> Flow[None]:
    assert context.event
    fight, target, answer, attack = context.fight, context.owner, context.answer, context.event.value
    parts = _parry_modifiers(fight, target)
    target.status.reactions += 1
    parts += yield from force.boost(fight, target, wanted=answer == "force_point")
    check = yield from roll(
        fight,
        Check(
            "use_the_force", target, title(context.ability.name, target, _("Check")), D20, parts, minor=True
        ),
    )
    context.event.settled = verdict(
        fight, "negated", target, _("The attack is negated"), check.total >= attack
    )


def _ways_to_negate(fight: Fight, target: Fighter, talent: Text, bonus: int, attack: int) -> list[Option]:
    needed = max(1, attack - bonus)
    chance = _("Roll {needed} or more to negate the attack. The next try is at −5.", needed=needed)
    options = [
        Option(
            value=True,
            label=talent,
            icon="parry",
            cost=_("d20 {bonus:±}", bonus=bonus),
            hint=chance if needed <= D20.sides else _("The d20 alone cannot reach this attack."),
        )
    ]
    if not force.lacks_point(fight, target):
        options.append(
            Option(
                "force_point",
                _("{talent} with a Force Point", talent=talent),
                icon="spark",
                cost=_points_left(target),
                hint=_("The same check, with the Force Point’s die added."),
            )
        )
    hint = _("You take the damage, and your next try is no harder.")
    return [*options, Option(value=False, label=_("Take the hit"), icon="burst", hint=hint)]


def offer_rescue(fight: Fight, card: Card, victim: Fighter, by: Fighter | None) -> Flow[bool]:
    """Offer a Force Point against a mortal blow, even if one was spent in this round."""
    if not victim.active or not victim.status.force_points:
        return False
    options = [
        Option(
            value=True,
            label=_("Spend a Force Point"),
            icon="spark",
            cost=_points_left(victim),
            hint=_("You fall at 0 hit points, but you survive."),
        ),
        Option(value=False, label=_("Accept your fate"), icon="skull", hint=_("There is no coming back.")),
    ]
    threat = Threat(by, _("deals a mortal blow")) if by else None
    heading = _("Spend a Force Point to survive?")
    question = choice("force_point_rescue", "reaction", victim, heading, options, default=True, threat=threat)
    if not (yield from ask(fight, question)):
        return False
    victim.status.force_points -= 1
    card.note(_("{who} spends a Force Point, and survives.", who=victim), of=EVERYONE)
    return True


def _points_left(fighter: Fighter) -> Text:
    return _n("{n} point left", "{n} points left", fighter.status.force_points)
