"""The question of a turn, asked once for each action: its default, and how an answer reads."""

from collections.abc import Iterator
from functools import partial

import msgspec

from rules.engine.cards import Note, sum_of
from rules.engine.dice import read_formula, write_formula
from rules.engine.fields import Json
from rules.engine.prompts import Question
from rules.engine.text import Label, Refusal, Text, _
from rules.saga import actions, budget, damage, force, form, means, powers, recovery, totals
from rules.saga.actions import END_TURN, Action, AreaAttack, Attack, FullAttack, Strike
from rules.saga.arms import Weapon
from rules.saga.objections import against_strike, objections
from rules.saga.state import Fight, Fighter, Turn


def declaration(fight: Fight, fighter: Fighter, turn: Turn) -> Question[Action]:
    default, place = _default(fight, fighter, turn), turn.taken
    return Question(
        kind="action",
        role="intention",
        who=fighter,
        title=_("What do you do?") if not place else _("What do you do next?"),
        shape=Action,
        default=default,
        form=partial(form.action_form, fight, fighter, turn),
        describe=partial(describe, fight),
        objections=partial(objections, fight, fighter, turn),
        preview=partial(_preview, fight, fighter, turn),
        presumed=_goes_unasked(fight, fighter, turn, idle=default is END_TURN),
        repeatable=lambda action: isinstance(action, actions.Rolled) and not action.force_point,
        habit=partial(_is_habit, fight, fighter) if default["do"] == "attack" else None,
        scripted=partial(_scripted, place),
    )


def _scripted(place: int, written: list[Json]) -> Json:
    """A script asks the GM nothing, so an amount that it leaves out is 0."""
    entry = written[place] if place < len(written) else END_TURN
    is_care = isinstance(entry, dict) and entry.get("do") in ("heal", "repair")
    return {"amount": 0} | entry if is_care else entry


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


def next_attack(fight: Fight, fighter: Fighter, volley: FullAttack, line: int) -> Question[Action]:
    """The next line of a full attack keeps its target. If that has fallen, another is chosen or it lapses."""
    stands = fight[volley.target].active
    same = msgspec.to_builtins(msgspec.structs.replace(volley, force_point=False))

    def check(action: Action) -> Iterator[Text]:
        if isinstance(action, FullAttack):
            if fighter.sheet.lines(action.routine) != fighter.sheet.lines(volley.routine):
                raise Refusal(_("Another full attack is under way."))
            yield from against_strike(fight, fighter, action, line)
            if action.force_point and (lack := force.lacks_point(fight, fighter)):
                yield lack

    return Question(
        kind="next_attack",
        role="intention",
        who=fighter,
        title=_("The next attack of your full attack")
        if stands
        else _("{target} is down: attack another, or stop there?", target=fight[volley.target]),
        shape=FullAttack | actions.EndTurn,
        default=same if stands else END_TURN,
        form=partial(form.volley_form, fight, fighter, volley),
        describe=partial(describe, fight),
        objections=check,
        presumed=stands or not fight.contested,
        repeatable=lambda _action: False,
    )


def _goes_unasked(fight: Fight, fighter: Fighter, turn: Turn, *, idle: bool) -> bool:
    """A spent turn ends by itself. It is still a question, as a script may hold one action too many."""
    if not turn.left or (turn.taken and not fight.contested and not fight.prolonged):
        return True
    if fighter.player or turn.asks:
        return False
    return not idle or bool(turn.taken) or fighter.sheet.kind == "object"


def _default(fight: Fight, fighter: Fighter, turn: Turn) -> Json:
    inert = fighter.sheet.kind == "object" and not fighter.sheet.weapons
    if inert or "standard" not in turn.left or not (target := fight.likely_target(fighter)):
        return END_TURN
    weapon = max(fighter.sheet.weapons or means.weapons(fighter.sheet), key=partial(_merit, fighter, target))
    if damage.is_immune(target.sheet, means.damage_kind(fighter, weapon)):
        weapon = means.weapons(fighter.sheet)[-1]
    if weapon.melee and fighter.status.prone and "move" in turn.left and not turn.single:
        return {"do": "stand"}
    return {"do": "attack", "target": target.id, "weapon": weapon.name}


def _merit(fighter: Fighter, target: Fighter, weapon: Weapon) -> tuple[bool, bool, float]:
    """Stat blocks list bare hands first, so the default weapon is the one that hurts most."""
    dice, constant = read_formula(weapon.printed_damage or weapon.damage)
    works = not damage.is_immune(target.sheet, means.damage_kind(fighter, weapon))
    return works, not weapon.area, dice.mean + constant


def _is_habit(fight: Fight, fighter: Fighter, action: Action) -> bool:
    if not isinstance(action, Attack | FullAttack) or action.then == "ask":
        return False
    target = fight[action.target]
    return target.active and not target.hidden and target.side != fighter.side


def describe(fight: Fight, action: Action) -> Label:
    name = form.NAMES.get(type(action), "")
    match action:
        case Attack():
            return _("Attack {target}", target=fight[action.target])
        case Strike() | actions.Care() | actions.CoupDeGrace():
            return _("{action} on {targets}", action=name, targets=[fight[action.target]])
        case AreaAttack() | actions.UsePower():
            what = name if isinstance(action, AreaAttack) else action.power
            seen = [fight[who] for who in action.targets if not fight[who].hidden]
            return _("{action} on {targets}", action=what, targets=seen) if seen else what
        case actions.Other() if action.what:
            return action.what
    return name


def _preview(fight: Fight, fighter: Fighter, turn: Turn, action: Action) -> Iterator[Note]:
    if hint := form.HINTS.get(type(action)):
        yield Note(hint, fighter.id)
    if figures := _figures(fight, fighter, action):
        yield Note(figures, fighter.id)
    if not isinstance(action, actions.EndTurn | actions.Delay):
        left = budget.left_after(turn, fighter, action)
        yield Note(budget.afterwards(left, single=turn.single), fighter.id)


def _figures(fight: Fight, fighter: Fighter, action: Action) -> Text | None:
    match action:
        case Attack() | actions.Charge() | AreaAttack():
            weapon = means.wielded(fighter, action)
            dice, parts = means.damage_formula(fighter.sheet, fight.options, weapon)
            return _(
                "Attack {attack:+}, damage {damage}",
                attack=sum_of(means.attack_modifiers(fight, fighter, weapon, action)),
                damage=write_formula(dice, sum_of(parts + fight.modifiers(fighter, "damage"))),
            )
        case actions.UsePower():
            parts = powers.modifiers(fight, fighter, means.power(fighter, action.power))
            return _("d20 {bonus:±}", bonus=sum_of(parts) + action.modifier)
        case actions.Movement():
            return _("Speed {squares}", squares=totals.speed(fight, fighter, action.mode))
        case actions.SecondWind():
            return _("Heals up to {amount}", amount=recovery.second_wind_amount(fighter.sheet))
    return None
