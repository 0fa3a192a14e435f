"""What abilities ask their owner, the Use the Force checks made in reply, and the Force Point that saves."""

from rules.engine.abilities.definitions import Trigger
from rules.engine.abilities.rules import title
from rules.engine.abilities.uses import uses_left
from rules.engine.abilities.vocabulary import Context
from rules.engine.steps.prompts import Flow, Threat, ask, choice
from rules.engine.steps.rolls import Check, verdict
from rules.engine.values.cards import EVERYONE, Card, Modifier, Roll
from rules.engine.values.dice import D20
from rules.engine.values.fields import Json, Option
from rules.engine.values.text import Label, Text, _, _n
from rules.saga import skills, tables, totals
from rules.saga.board import tactics
from rules.saga.combat import force, lasting
from rules.saga.state import Fight, Fighter

CHECKS = frozenset({"parry", "check", "boostable_check"})
"""The kinds of `Trigger.answers` that roll Use the Force."""
_BELOW_AVERAGE = 10


def heading(trigger: Trigger) -> Text:
    return trigger.ask if isinstance(trigger.ask, Text) else _("{words}", words=trigger.ask)


def consent(context: Context, trigger: Trigger) -> Flow[Json]:
    fight, owner, event = context.fight, context.owner, context.event
    assert event
    if trigger.answers == "parry" and (owner.status.surprised or owner.status.flat_footed):
        note = _("{who} is caught off guard, and cannot Block or Deflect.", who=owner)
        fight.record.cards[-1].note(note, of=owner)
        return False
    default: Json
    if trigger.answers in CHECKS:
        bonus = totals.known_to(owner, _reply_modifiers(fight, owner, parry=trigger.answers == "parry"))
        options = _ways_to_negate(context, trigger, bonus, event.value)
        # A player sees the default, which must not tell what a secret total is above.
        default = owner.player or bonus + D20.sides >= event.value
    elif trigger.answers in {"foe", "foe_in_reach"}:
        if not (options := _foes(context, in_reach=trigger.answers == "foe_in_reach")):
            return False
        default, options = options[0].value, [*options, _decline()]
    else:
        ability = context.ability
        options = [
            Option(True, ability.name, icon="spark", cost=_price(context), hint=ability.text),
            _decline(),
        ]
        is_dear = owner.player and "force_point" in ability.traits
        default = event.value <= _BELOW_AVERAGE if trigger.answers == "gamble" else not is_dear
    threat = event.details if isinstance(event.details, Threat) else None
    kind = trigger.kind or context.ability.id
    question = choice(kind, "reaction", owner, heading(trigger), options, default, threat=threat)
    question.script_default = owner.sheet.always_reacts and trigger.answers in CHECKS
    return (yield from ask(fight, question))


def _decline() -> Option:
    return Option(value=False, label=_("Let it pass"), icon="wait")


def _price(context: Context) -> Label:
    if "force_point" in context.ability.traits:
        return _points_left(context.owner)
    left = uses_left(context)
    return "" if left is None or context.ability.per == "round" else uses_words(left)


def uses_words(left: int) -> Text:
    return _n("{n} use left", "{n} uses left", left)


def _foes(context: Context, *, in_reach: bool) -> list[Option]:
    """The opponent first. The hidden are no choice, or being asked would give them away."""
    fight, owner = context.fight, context.owner
    foes = [
        each
        for each in fight.enemies(owner)
        if not each.hidden and tactics.can_strike(fight, owner, each, melee=in_reach)
    ]
    foes.sort(key=lambda each: each is not context.opponent)
    return [Option(each.id, _("{who}", who=each), icon="sword" if in_reach else "bolt") for each in foes]


def _reply_modifiers(fight: Fight, owner: Fighter, *, parry: bool) -> list[Modifier]:
    earlier = Modifier(_("Earlier uses"), tables.EARLIER_REACTION * owner.status.reactions * parry)
    return [*skills.modifiers(fight, owner, skills.USE_THE_FORCE), earlier]


def _ways_to_negate(context: Context, trigger: Trigger, bonus: int, total: int) -> list[Option]:
    name, needed, is_parry = context.ability.name, max(1, total - bonus), trigger.answers == "parry"
    if needed > D20.sides:
        chance = _("The d20 alone cannot reach this attack.")
    elif is_parry:
        chance = _("Roll {needed} or more to negate the attack. The next try is at −5.", needed=needed)
    else:
        chance = _("Roll {needed} or more to negate it. This spends a use.", needed=needed)
    options = [Option(True, name, icon="parry", cost=_("d20 {bonus:±}", bonus=bonus), hint=chance)]
    if not force.lacks_point(context.fight, context.owner):
        left, hint = _points_left(context.owner), _("The same check, with the Force Point’s die added.")
        label = _("{talent} with a Force Point", talent=name)
        options.append(Option("force_point", label, icon="spark", cost=left, hint=hint))
        if trigger.answers == "boostable_check":
            hint = _("If the check succeeds, a Force Point heals that much damage.")
            options.append(
                Option("boost", _("{talent}, boosted", talent=name), icon="heart", cost=left, hint=hint)
            )
    refusal = _("You take the damage, and your next try is no harder.") if is_parry else ""
    return [*options, Option(value=False, label=_("Take the hit"), icon="burst", hint=refusal)]


def reply(context: Context, *, parry: bool = False) -> Flow[Roll]:
    """Use the Force against the event's total. If it gets there, the event is settled."""
    fight, owner, event = context.fight, context.owner, context.event
    assert event
    parts = _reply_modifiers(fight, owner, parry=parry)
    owner.status.reactions += parry
    parts += yield from force.boost(fight, owner, wanted=context.answer == "force_point")
    label, source = title(context.ability.name, owner, _("Check")), "" if parry else context.ability.id
    check = Check("use_the_force", owner, label, D20, parts, minor=True, ability=source)
    needed = event.value
    result = yield from skills.roll_skill(
        fight, check, lambda roll: roll.total >= needed, *["parry_failed"] * parry
    )
    kind, words = ("rebuked", _("The power is negated")) if event.name == "power_aimed" else _NEGATED
    event.settled = verdict(fight, kind, owner, words, result.total >= needed)
    if "force" in context.ability.traits:
        force.after_power(fight, fight.record.cards[-1], owner, result)
    return result


_NEGATED = "negated", _("The attack is negated")


def keep_hold(fight: Fight, holder: Fighter, lost: int) -> Flow[None]:
    """Losing hit points breaks a Force Grip, unless Use the Force reaches 15 and the loss."""
    if lost <= 0 or not holder.active or not any(lasting.is_hold(each, holder) for each in fight.effects):
        return
    parts, needed = skills.modifiers(fight, holder, skills.USE_THE_FORCE), tables.HOLD_DIFFICULTY + lost
    check = Check("use_the_force", holder, _("Keeping a hold"), D20, parts, minor=True, ability=lasting.HOLD)
    result = yield from skills.roll_skill(fight, check, lambda roll: roll.total >= needed)
    if not verdict(fight, "holds", holder, _("{who} keeps the hold", who=holder), result.total >= needed):
        lasting.end(fight, lambda each: lasting.is_hold(each, holder))
        fight.record.cards[-1].note(_("{who} loses the hold.", who=holder), of=EVERYONE)


def offer_rescue(fight: Fight, card: Card, victim: Fighter, by: Fighter | None) -> Flow[bool]:
    """Offer a Force Point against a mortal blow, even if one was spent in this round."""
    if not victim.active or not victim.status.force_points or totals.amount(fight, victim, "severed"):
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
    words = _("Spend a Force Point to survive?")
    question = choice("force_point_rescue", "reaction", victim, words, options, default=True, threat=threat)
    if not (yield from ask(fight, question)):
        return False
    victim.status.force_points -= 1
    card.note(_("{who} spends a Force Point, and survives.", who=victim), of=EVERYONE)
    return True


def _points_left(fighter: Fighter) -> Text:
    return _n("{n} point left", "{n} points left", fighter.status.force_points)
