"""The question of a turn, asked once for each action: its default, and how an answer reads."""

from collections.abc import Iterator
from functools import partial

import msgspec

from rules.engine.abilities.modifiers import in_hand
from rules.engine.abilities.rules import abilities_of, title
from rules.engine.steps.prompts import Question
from rules.engine.values.cards import Note
from rules.engine.values.dice import write_formula
from rules.engine.values.fields import Json
from rules.engine.values.text import Label, Refusal, Text, _
from rules.saga import actions, equipment, names, totals
from rules.saga.actions import END_TURN, Action, AreaAttack, Attack, FullAttack, Strike
from rules.saga.choices import budget, form, proposals
from rules.saga.choices.legality import against_action, objections
from rules.saga.combat import force, manoeuvres, powers, recovery
from rules.saga.combat.traits import CHECKS
from rules.saga.state import Fight, Fighter, Turn


def declaration(fight: Fight, fighter: Fighter, turn: Turn) -> Question[Action]:
    default, place = proposals.default(fight, fighter, turn), turn.taken
    return Question(
        kind="action",
        role="intention",
        who=fighter,
        title=_("What do you do?") if not place else _("What do you do next?"),
        shape=Action,
        default=default,
        form=partial(form.action_form, fight, fighter, turn),
        describe=partial(describe, fight, fighter),
        objections=partial(objections, fight, fighter, turn),
        preview=partial(_preview, fight, fighter, turn),
        presumed=_goes_unasked(fight, fighter, turn, idle=default is END_TURN),
        repeatable=_is_repeatable,
        habit=partial(_is_habit, fight, fighter) if default["do"] == "attack" else None,
        scripted=partial(_scripted, fight, place),
    )


def _scripted(fight: Fight, place: int, written: list[Json]) -> Json:
    """A script asks the GM nothing, so it means the attacks it writes, and an amount left out is 0."""
    written = [kept for each in written for kept in _without_the_fled(fight, each)]
    entry = written[place] if place < len(written) else END_TURN
    word = entry.get("do") if isinstance(entry, dict) else None
    if word in ("attack", "charge", "full_attack", "area_attack", "power"):
        return {"finishing": True, "as_written": True} | entry
    return {"amount": 0} | entry if word in ("heal", "repair") else entry


def _without_the_fled(fight: Fight, entry: Json) -> list[Json]:
    """A script cannot pick again, so it drops what is aimed only at those who have fled."""
    fled = [each.id for each in fight.present if each.status.state == "fled"]
    if not (fled and isinstance(entry, dict)):
        return [entry]
    if isinstance(named := entry.get("targets"), list) and named:
        left = [who for who in named if who not in fled]
        return [entry | {"targets": left}] if left else []
    return [] if entry.get("target") in fled else [entry]


def _is_repeatable(action: Action) -> bool:
    is_boosted = isinstance(action, actions.UsePower) and action.boost
    return isinstance(action, actions.Rolled) and not (action.force_point or action.finishing or is_boosted)


def readied_action(fight: Fight, fighter: Fighter) -> Question[Action]:
    turn = Turn(["standard"], single=True)

    def check(action: Action) -> Iterator[Text]:
        if isinstance(action, actions.Delay):
            raise Refusal(_("A readied action cannot be delayed."))
        return objections(fight, fighter, turn, action)

    question = declaration(fight, fighter, turn)
    question.kind, question.title, question.scripted = "readied", _("Your readied action"), None
    question.objections = check
    return question


def next_attack(fight: Fight, fighter: Fighter, turn: Turn, volley: FullAttack) -> Question[Action]:
    """The next line of a full attack keeps its target. If it cannot, another is chosen or the rest lapses."""
    target, same = fight[volley.target], msgspec.structs.replace(volley, force_point=False)

    def check(action: Action) -> Iterator[Text]:
        if isinstance(action, FullAttack):
            if equipment.volley(fighter, action) != equipment.volley(fighter, volley):
                raise Refusal(_("Another full attack is under way."))
            reasons = against_action(fight, fighter, action, turn.line)
            if not (turn.allowed and target.active and action.target == target.id):
                yield from reasons
            if action.force_point and (lack := force.lacks_point(fight, fighter)):
                yield lack

    goes_on = target.active and not any(check(same))
    if goes_on:
        title = _("The next attack of your full attack")
    elif target.active:
        title = _("The next attack cannot reach {target}: attack another, or stop there?", target=target)
    else:
        title = _("{target} is down: attack another, or stop there?", target=target)
    return Question(
        kind="next_attack",
        role="intention",
        who=fighter,
        title=title,
        shape=FullAttack | actions.EndTurn,
        default=msgspec.to_builtins(same) if goes_on else END_TURN,
        script_default=msgspec.to_builtins(same) if target.active else END_TURN,
        form=partial(form.next_attack_form, fight, fighter, volley, turn.line),
        describe=partial(describe, fight, fighter),
        objections=check,
        presumed=goes_on or not fight.contested,
        repeatable=lambda _action: False,
    )


def _goes_unasked(fight: Fight, fighter: Fighter, turn: Turn, *, idle: bool) -> bool:
    """A spent turn ends by itself. It is still a question, as a script may hold one action too many."""
    if turn.runs_on and fighter.player and fight.contested:
        return False
    if (
        not turn.left
        or totals.is_pinned(fight, fighter)
        or (turn.taken and not fight.contested and not fight.prolonged)
    ):
        return True
    if turn.asks:
        return False
    if fighter.player:
        return turn.left == ["swift"] and bool(turn.taken) and not _has_use_for_swift(fight, fighter)
    return not idle or bool(turn.taken) or fighter.sheet.kind == "object"


def _has_use_for_swift(fight: Fight, fighter: Fighter) -> bool:
    if not recovery.lacks_second_wind(fight, fighter) or not recovery.lacks_recovery(fighter):
        return True
    own = (held.ability for held in abilities_of(fight, fighter).actions if not held.ability.everyone)
    return any(each.action and each.action.cost in {"swift", "free"} for each in own)


def _is_habit(fight: Fight, fighter: Fighter, action: Action) -> bool:
    if not isinstance(action, Attack | FullAttack) or action.then == "ask" or action.manoeuvre:
        return False
    target = fight[action.target]
    line = 0 if isinstance(action, FullAttack) else None
    hurts = proposals.can_hurt(fighter, target, equipment.wielded(fighter, action, line))
    return hurts and target.active and not target.hidden and target.side != fighter.side


def describe(fight: Fight, fighter: Fighter, action: Action) -> Label:
    name = form.NAMES.get(type(action), "")
    match action:
        case Attack():
            return _with_options(fight, fighter, action, _("Attack {target}", target=fight[action.target]))
        case Strike():
            return _with_options(
                fight,
                fighter,
                action,
                _("{action} on {targets}", action=name, targets=[fight[action.target]]),
            )
        case actions.Care() | actions.CoupDeGrace():
            return _("{action} on {targets}", action=name, targets=[fight[action.target]])
        case AreaAttack() if all(fight[who].hidden for who in action.targets):
            return _("Area attack, with no target named")
        case AreaAttack() | actions.UsePower():
            what = name if isinstance(action, AreaAttack) else powers.Casting.of(fight, fighter, action).name
            seen = [fight[who] for who in action.targets if not fight[who].hidden]
            return _("{action} on {targets}", action=what, targets=seen) if seen else what
        case actions.MakeCheck():
            return CHECKS.describe(fight, fighter, action.skill)
        case actions.Other() if action.what:
            return action.what
    return name


def _with_options(fight: Fight, fighter: Fighter, action: Strike, words: Text) -> Text:
    loadout, chosen = abilities_of(fight, fighter), list[Label]()
    for name, text in equipment.options_named(fight, action).items():
        for held in loadout.named(name)[:1]:
            amount = names.read(text).times if held.ability.most else None
            chosen.append(
                _("{name} ({detail})", name=held.ability.name, detail=amount) if amount else held.ability.name
            )
    if not chosen:
        return words
    return title(_("{first} · {then}", first=words, then=_("{items}", items=chosen)), fighter, words)


def _preview(fight: Fight, fighter: Fighter, turn: Turn, action: Action) -> Iterator[Note]:
    if hint := form.HINTS.get(type(action)):
        yield Note(hint, fighter.id)
    if figures := _figures(fight, fighter, action):
        yield Note(figures, fighter.id)
    if not isinstance(action, actions.EndTurn | actions.Delay | actions.Yield):
        left = budget.left_after(fight, turn, fighter, action)
        yield Note(budget.left_in_words(left, single=turn.single), fighter.id)


def _figures(fight: Fight, fighter: Fighter, action: Action) -> Text | None:
    match action:
        case Strike() | AreaAttack():
            line = 0 if isinstance(action, FullAttack) else None
            held = equipment.in_hand(fight, fighter, action, line)
            if isinstance(action, AreaAttack):
                held.target = None
            with in_hand(fight, held):
                bonus = totals.known_to(
                    fighter, equipment.attack_modifiers(fight, fighter, held.details.weapon, action)
                )
                dice, parts, _remarks = equipment.damage_now(fight, fighter)
            bonus += 0 if line is None else equipment.attack_line(fighter, action, line).modifier
            if not held.using.keys().isdisjoint(manoeuvres.MANOEUVRES):
                return _("d20 {bonus:±}", bonus=bonus)
            return _(
                "Attack {attack:+}, damage {damage}",
                attack=bonus,
                damage=write_formula(dice, totals.known_to(fighter, parts)),
            )
        case actions.UsePower() if (casting := powers.Casting.of(fight, fighter, action)).activity.check:
            return _(
                "d20 {bonus:±}", bonus=totals.known_to(fighter, powers.modifiers(casting)) + action.modifier
            )
        case actions.MakeCheck():
            return _(
                "d20 {bonus:±}", bonus=CHECKS.known_bonus(fight, fighter, action.skill) + action.modifier
            )
        case actions.Run():
            return _("Speed {squares}", squares=totals.running_speed(fight, fighter, action.mode))
        case actions.Movement():
            return _("Speed {squares}", squares=totals.speed(fight, fighter, action.mode))
        case actions.SecondWind():
            return _("Heals up to {amount}", amount=recovery.second_wind_amount(fighter.sheet))
    return None
