"""What Saga's triggers and actions can do."""

import msgspec

from rules.engine.abilities.common import card_for
from rules.engine.abilities.definitions import Held, Operation, id_of
from rules.engine.abilities.rules import abilities_of, title
from rules.engine.abilities.vocabulary import Context, Event
from rules.engine.state.fighter import Effect
from rules.engine.steps.prompts import Flow
from rules.engine.steps.rolls import verdict
from rules.engine.values.bonuses import Bonus
from rules.engine.values.cards import EVERYONE, Card, Modifier
from rules.engine.values.dice import Dice, read_formula
from rules.engine.values.fields import Json
from rules.engine.values.text import Text, _, _n, name_of, secret
from rules.saga import equipment, tables
from rules.saga.abilities.vocabulary import WORDS
from rules.saga.actions import Attack
from rules.saga.combat import area, attack, condition, damage, force, lasting, manoeuvres, powers, reactions
from rules.saga.combat.powers import Casting
from rules.saga.exchange import exchange_of
from rules.saga.state import Fight, Fighter

_ACTION = ("action",)
_REROLLS = ("initiative_rolled", "missed", "parry_failed", "check_failed", "dark_power_rolled")
_STEP = 5
_BEARERS = {
    "target": _("on the target"),
    "self": _("on its user"),
    "party": _("on its user’s side"),
    "allies": _("on its user’s allies"),
    "enemies": _("on its user’s enemies"),
}
_KEPT = {"better": _("and keep the better"), "second": _("and keep the second")}


def _event(context: Context) -> Event:
    assert context.event
    return context.event


def casting_of(context: Context) -> Casting | None:
    details = context.event and context.event.details
    return details if isinstance(details, Casting) else None


def _casting(context: Context) -> tuple[Casting, Fighter]:
    casting, target = casting_of(context), context.opponent
    assert casting
    assert target
    return casting, target


def _card(context: Context) -> Card:
    if context.event and context.event.name == "round_start":
        return card_for(context, context.owner)
    return context.fight.record.cards[-1]


def _name(context: Context) -> Text:
    return title(context.ability.name, context.owner)


WORDS.condition("boosted", _("the power is boosted"))(
    lambda context, _none: (it := casting_of(context)) and it.action.boost
)
WORDS.condition("chose", _("its user chose"), "name")(
    lambda context, name: (it := casting_of(context)) and id_of(it.choice) == name
)
WORDS.quantity("boost", _("1 if the power is boosted"))(lambda context: int(context.holds("boosted")))
WORDS.quantity("fives", _("each full 5 above the defence"))(
    lambda context: it.margin // _STEP if (it := casting_of(context)) else 0
)


@WORDS.operation(
    "grant", _("leave a lasting bonus"), "bonuses", settings={"on": _BEARERS, "until": lasting.ENDS}
)
def _grant(context: Context, operation: Operation) -> None:
    """`on` is "target" (the default), "self" or "party". A `marks` one is about the target."""
    fight, user, target, casting = context.fight, context.owner, context.opponent, casting_of(context)
    if casting and casting.turned_by and target is user and operation.get("on") == "self":
        user = casting.turned_by
    match operation.get("on", "target"):
        case "target":
            bearers = [target or user]
        case "self":
            bearers = [user]
        case whom:
            bearers = powers.group(fight, user, whom, operation.get("within", 0))
    if operation.get("replaces"):
        lasting.end(fight, lambda each: (each.by, each.ability) == (user.id, context.ability.id))
    bonuses, about = (
        msgspec.convert(operation["grant"], list[Bonus]),
        target.id if target and operation.get("marks") else "",
    )
    for bearer in bearers:
        is_unmoved = "mind" in context.ability.traits and not bearer.sheet.living
        holds_itself = bearer is context.owner and any(each.to == lasting.HOLD for each in bonuses)
        if not (is_unmoved or holds_itself or bearer.status.lost):
            lasting.grant(context, bearer, bonuses, operation.get("until", "next_turn"), about)


@WORDS.operation("steps", _("move the opponent down the track"), "amount")
def _steps(context: Context, operation: Operation) -> None:
    if (target := context.opponent) is None or target.status.lost:
        return
    steps = context.number(operation["steps"]) + sum(map(context.number, operation.get("plus", ())))
    steps = verdict(context.fight, "steps", target, _("Steps down for {who}", who=target), max(0, steps))
    if not casting_of(context) and not target.status.helpless:
        _card(context).figure(_name(context), _n("{n} step", "{n} steps", steps), of=context.owner)
    condition.worsen(_card(context), target, steps)
    target.status.persistent |= bool(operation.get("persistent")) and steps > 0


@WORDS.operation("knock_prone", _("knock the opponent prone"))
def _knock_prone(context: Context, _operation: Operation) -> None:
    if context.opponent:
        condition.knock_prone(_card(context), context.opponent)


@WORDS.operation("remind", _("remind the table of its rule"))
def _remind(context: Context, _operation: Operation) -> None:
    words = _("For the GM to settle. {name}: {rule}", name=context.ability.name, rule=context.ability.text)
    _card(context).note(words, of=context.owner)


@WORDS.operation("reroll", _("reroll"), "name", _REROLLS, choices=_KEPT)
def _reroll(context: Context, operation: Operation) -> None:
    """It keeps the "better" or the "second"."""
    _event(context).settled, _event(context).details = True, (context.ability.id, operation["reroll"])
    _card(context).note(_("{name}: a reroll.", name=_name(context)), of=context.owner)


@WORDS.operation("parry", _("Use the Force negates the attack"), events=("struck",))
def _parry(context: Context, _operation: Operation) -> Flow[None]:
    yield from reactions.reply(context, parry=True)


@WORDS.operation("rebuke", _("Use the Force negates the power"), events=("power_aimed",))
def _rebuke(context: Context, _operation: Operation) -> Flow[None]:
    _event(context).value = (yield from reactions.reply(context)).total


@WORDS.operation("absorb", _("Use the Force negates the damage"), events=("damage_thrown",))
def _absorb(context: Context, _operation: Operation) -> Flow[None]:
    yield from reactions.reply(context)
    if _event(context).settled and context.answer == "boost" and context.owner.active:
        force.spend_point(context.fight, context.owner)
        condition.mend(_card(context), context.owner, _event(context).value)


@WORDS.operation("reduce", _("damage reduction against this hit"), "amount", ("hit_stands",))
def _reduce(context: Context, operation: Operation) -> None:
    exchange = exchange_of(context.fight)
    exchange.reduction = max(exchange.reduction, context.number(operation["reduce"]))


@WORDS.operation("extra_d6", _("add d6 to this hit"), "amount", ("hit_lands",))
def _extra_d6(context: Context, operation: Operation) -> None:
    exchange_of(context.fight).extra_d6.append(
        Modifier(_name(context), context.number(operation["extra_d6"]))
    )


@WORDS.operation("cleave", _("repeat the attack on the one chosen"), events=("downs",))
def _cleave(context: Context, _operation: Operation) -> None:
    if isinstance(context.answer, str):
        _event(context).settled, _event(context).details = True, context.fight[context.answer]


@WORDS.operation("riposte", _("attack the opponent with a lightsaber"), events=("parried",))
def _riposte(context: Context, _operation: Operation) -> Flow[None]:
    if (weapon := equipment.lightsaber(context.owner)) and context.opponent:
        action = Attack(target=context.opponent.id, weapon=weapon.name)
        yield from attack.strike(context.fight, context.owner, action, occasion="riposte")


@WORDS.operation("redirect", _("send the shot at the one chosen"), events=("parried",))
def _redirect(context: Context, _operation: Operation) -> Flow[None]:
    shot, shooter = exchange_of(context.fight).weapon, context.opponent
    if shot and shooter and isinstance(context.answer, str):
        kind = equipment.damage_kind(shooter, shot)
        bolt = msgspec.structs.replace(
            shot,
            printed_attack=None,
            includes=[],
            stun=kind == "stun",
            ion=kind == "ion",
            stun_setting=False,
            ion_setting=False,
        )
        yield from attack.strike(
            context.fight, context.owner, Attack(target=context.answer), occasion="redirect", weapon=bolt
        )


@WORDS.operation("damage", _("deal damage"), "dice", _ACTION)
def _damage(context: Context, operation: Operation) -> Flow[None]:
    """So many d6 and `plus` more, or a formula. With `half`, it is what a miss deals."""
    (casting, target), fight = _casting(context), context.fight
    due: area.Share = "half" if operation.get("half") else "full"
    due = area.evaded(fight, target, due) if casting.has("area") else due
    if casting.damage is None and due != "none":
        dice, constant = _dice(context, operation["damage"], operation.get("plus", ()))
        casting.damage = yield from damage.throw(
            fight, casting.user, dice, [Modifier(casting.name, constant, ability=context.ability.id)]
        )
    pierces = bool(operation.get("piercing"))
    blow = damage.Blow(
        casting.damage or 0, "normal", casting.user, pierces, pierces, len(casting.targets) > 1
    )
    yield from area.take_share(fight, _card(context), target, blow, due, hit=not operation.get("half"))


def _dice(context: Context, amount: Json, more: list[Json]) -> tuple[Dice, int]:
    amount = context.at_tier(amount)
    if isinstance(amount, str) and amount not in context.vocabulary.quantities:
        return read_formula(amount)
    count = sum(map(context.number, [amount, *more]))
    return Dice(max(0, min(count, tables.MAX_EXTRA_DICE)), 6), 0


@WORDS.operation("written_effect", _("the timed effect of a power of the sheet"), events=("written_power",))
def _written_effect(context: Context, _operation: Operation) -> None:
    """Its event is none that a GM's ability can have, since it reads the power off the sheet."""
    (casting, target), fight = _casting(context), context.fight
    power = equipment.power(casting.user, casting.action.power)
    if power.effect is None or target.status.lost:
        return
    changes = {stat: n for stat, n in msgspec.structs.asdict(power.effect).items() if n and stat != "rounds"}
    last_round = fight.round + power.effect.rounds if power.effect.rounds else None
    # It renews the same power of any user, whose name is kept from other readers.
    fight.effects[:] = [
        each for each in fight.effects if (each.on, name_of(each.name)) != (target.id, power.name)
    ]
    fight.effects.append(Effect(target.id, casting.name, changes, fight.round, last_round, casting.user.id))
    _card(context).note(_("{who} is under {power}.", who=target, power=casting.name), of=EVERYONE)


@WORDS.operation("disarm", _("make the target drop a weapon"), events=_ACTION)
def _disarm(context: Context, _operation: Operation) -> None:
    casting, target = _casting(context)
    manoeuvres.disarm(_card(context), target, "" if target is casting.user else casting.choice)


@WORDS.operation("pick_up", _("take back its dropped weapons"), events=_ACTION)
def _pick_up(context: Context, _operation: Operation) -> None:
    context.owner.status.dropped = []
    _card(context).headline = _("{actor} picks up a weapon", actor=context.owner)


@WORDS.operation("push", _("push the target back"), events=_ACTION)
def _push(context: Context, _operation: Operation) -> None:
    casting, target = _casting(context)
    # The margin is counted from one above the roll that had to be beaten.
    squares = 1 + (casting.margin + 1) // _STEP
    exact = _n("{who} is pushed {n} square.", "{who} is pushed {n} squares.", squares, who=target)
    vague = _("{who} is pushed back.", who=target)
    _card(context).note(secret(exact, "rolls", casting.user, target, otherwise=vague), of=EVERYONE)


@WORDS.operation("steady", _("go back to step 0"))
def _steady(context: Context, _operation: Operation) -> None:
    status = context.owner.status
    status.condition, status.persistent, status.recoveries = 0, False, 0
    _card(context).note(condition.condition_words(context.owner), of=context.owner)


def bolstered_key(target: Fighter) -> str:
    return f"bolstered:{target.id}"


@WORDS.condition("opponent_bolstered", _("it has already bolstered that ally"))
def _opponent_bolstered(context: Context, _none: Json) -> object:
    return context.opponent and bolstered_key(context.opponent) in context.owner.status.uses_spent


@WORDS.operation("bolster", _("a step up, and bonus hit points if badly hurt"), events=_ACTION)
def _bolster(context: Context, _operation: Operation) -> None:
    target = _casting(context)[1]
    status = target.status
    context.owner.status.uses_spent[bolstered_key(target)] = 1
    if status.condition and not status.persistent:
        status.condition -= 1
        _card(context).note(condition.condition_words(target), of=target)
    if status.hp * 2 <= target.sheet.hp:
        status.bonus_hp = max(status.bonus_hp, target.sheet.levels)
        _card(context).figure(_("Bonus hit points"), status.bonus_hp, of=target)


@WORDS.operation("transfer", _("heal so many times the target’s level, and lose half"), "amount", _ACTION)
def _transfer(context: Context, operation: Operation) -> Flow[None]:
    (casting, target), user, card = _casting(context), context.owner, _card(context)
    before, amount = target.status.hp, context.number(operation["transfer"]) * target.sheet.levels
    condition.mend(card, target, verdict(context.fight, "healing", target, _("Healing"), amount))
    if not casting.action.boost:
        yield from damage.lose(context.fight, card, user, (target.status.hp - before) // 2)


def spent_powers(fight: Fight, user: Fighter, trait: str = "force_power") -> list[Held]:
    """Those of the suite, with that trait, that have a use to regain."""
    return [
        each
        for each in abilities_of(fight, user).with_trait(trait)
        if user.status.uses_spent.get(each.ability.id)
    ]


def to_regain(casting: Casting) -> Held | None:
    """The spent power that it names or, with none named, the first."""
    spent = spent_powers(casting.fight, casting.user, casting.held.ability.choice)
    return next(
        (each for each in spent if not casting.choice or each.ability.id == id_of(casting.choice)), None
    )


@WORDS.operation("regain", _("return a spent use to the suite"), events=_ACTION)
def _regain(context: Context, _operation: Operation) -> None:
    if held := to_regain(_casting(context)[0]):
        context.owner.status.uses_spent[held.ability.id] -= 1
        _card(context).note(_("{power} returns to the suite.", power=held.ability.name), of=context.owner)
