"""A round's declaration: the question, how an answer reads, and what it will cost."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from rules.anima import equipment, totals
from rules.anima.actions import (
    Action,
    Attack,
    Casting,
    Disengage,
    Flee,
    MakeCheck,
    Move,
    Other,
    Standing,
    TotalDefence,
    Turn,
    Yield,
)
from rules.anima.board import measure
from rules.anima.choices import casting_words, proposals
from rules.anima.choices.form import turn_form
from rules.anima.choices.legality import objections
from rules.anima.combat import traits
from rules.anima.combat.blow import Blow, attack_parts
from rules.anima.combat.manoeuvres import disengage_parts
from rules.anima.state import Fight, Fighter
from rules.anima.supernatural import upkeep
from rules.anima.terms import MANOEUVRES, PARTS
from rules.engine.board.measure import distance_words
from rules.engine.steps import leaving
from rules.engine.steps.declaring import in_sequence
from rules.engine.steps.prompts import Question
from rules.engine.values.cards import Modifier, Note, sum_of
from rules.engine.values.fields import Json
from rules.engine.values.text import Label, Text, _, secret

_AIMED = ("attack", "cast", "power")


def declaration(fight: Fight, fighter: Fighter, played: Sequence[Action] = ()) -> Question[Turn]:
    """With `played`, the question is about the rest of the turn."""
    return Question(
        kind="turn",
        role="intention",
        who=fighter,
        title=_("What do you do?"),
        shape=Turn,
        default=[] if played else proposals.proposal(fight, fighter),
        form=partial(turn_form, fight, fighter),
        describe=partial(describe, fight, fighter),
        objections=partial(objections, fight, fighter, played),
        preview=partial(_preview, fight, fighter, played),
        repeatable=_is_worth_repeating,
        habit=None if played else partial(proposals.is_habit, fight, fighter),
        scripted=_as_scripted,
        continues=bool(played),
    )


def commit(fight: Fight, fighter: Fighter, turn: Turn, played: Sequence[Action] = ()) -> Turn:
    """Make a declaration hold: total defence begins, and each attack is tied to its weapon."""
    status = fighter.status
    # An answer that breaks a rule gets this far only if the GM has allowed it.
    fight.agenda.allowed[fighter.id] = list(objections(fight, fighter, played, turn))
    if TotalDefence() in turn and "total_defence" not in status.passing:
        status.passing.append("total_defence")
    return [_draw(fighter, action) if isinstance(action, Attack) else action for action in turn]


def _draw(fighter: Fighter, attack: Attack) -> Attack:
    name = equipment.weapon(fighter, attack.weapon).name
    # Only the GM can allow an attack with a lost weapon, and that gives it back.
    equipment.recover(fighter, name)
    fighter.status.in_hand = name
    return replace(attack, weapon=name)


def _is_worth_repeating(turn: Turn) -> bool:
    """Neither a route nor a finishing blow means the same a round later."""
    return bool(turn) and not any(
        isinstance(action, Yield)
        or (isinstance(action, Attack | Casting) and action.finish)
        or (isinstance(action, Move) and action.path)
        for action in turn
    )


def _as_scripted(turn: list[Json]) -> Json:
    """A script's attack is played on the unconscious too, unless it says otherwise."""
    return [
        {"finish": True} | _first_target_apart(action)
        if isinstance(action, dict) and action.get("do") in _AIMED
        else action
        for action in turn
    ]


def _first_target_apart(action: dict[str, Json]) -> dict[str, Json]:
    """As the form holds a casting."""
    targets = action.get("targets")
    if "target" in action or not (targets and isinstance(targets, list)):
        return action
    return action | {"target": targets[0], "targets": targets[1:]}


def describe(fight: Fight, fighter: Fighter, turn: Turn) -> Label:
    return in_sequence([_describe(fight, fighter, action) for action in turn])


def _describe(fight: Fight, fighter: Fighter, action: Action) -> Label:
    match action:
        case Attack():
            return _describe_attack(fight, action)
        case Move():
            plain = _("Move")
            return (
                distance_words(fight, fighter, _("Move {n} m", n=action.distance), plain)
                if action.distance
                else plain
            )
        case Disengage():
            return _("Break away from {target}", target=fight[action.target])
        case MakeCheck():
            return traits.CHECKS.describe(fight, fighter, action.skill)
        case Flee() | Yield():
            return leaving.FLEE if isinstance(action, Flee) else leaving.YIELD
        case Other():
            return secret(action.name, "abilities", fighter, otherwise=_("Other"))
    if isinstance(action, Casting | Standing):
        return casting_words.describe(fight, fighter, action)
    return _("Total defence")


def _describe_attack(fight: Fight, attack: Attack) -> Text:
    targets = [fight[target] for target in attack.targets]
    if attack.attacks > 1:
        words = _("{n} attacks on {target}", n=attack.attacks, target=targets)
    else:
        words = _("Attack {target}", target=targets)
    details = (attack.manoeuvre and MANOEUVRES[attack.manoeuvre], attack.aim and PARTS[attack.aim])
    for detail in filter(None, details):
        words = _("{action} ({detail})", action=words, detail=detail)
    return words


def _preview(fight: Fight, fighter: Fighter, played: Sequence[Action], turn: Turn) -> Iterator[Note]:
    sheet = fighter.sheet
    earlier = equipment.actions_in(sheet, played)
    if upkeep.is_concerned(fighter, turn):
        fight, fighter, _paid = upkeep.forecast(fight, fighter, [*played, *turn])
        yield from casting_words.budget(fighter, turn)
    for place, action in enumerate(turn):
        if isinstance(action, Casting):
            for what, parts in casting_words.rolls(fight, fighter, action, earlier):
                yield _score(fighter, what, parts)
        elif isinstance(action, Attack):
            aimed = measure.aimed(fight, fighter, action, fight[action.target], turn[:place])
            yield from _preview_attack(fight, fighter, aimed, earlier)
        elif isinstance(action, MakeCheck):
            yield _preview_check(fight, fighter, action, earlier)
        elif isinstance(action, Disengage):
            yield _score(fighter, _("Acrobatics"), disengage_parts(fight, fighter, action, earlier))
        elif isinstance(action, Move) and not equipment.is_active_action(sheet, action):
            yield Note(_("This move is free."), fighter.id)
        elif isinstance(action, Other) and earlier and not action.passive:
            penalty = totals.later_action(earlier).value
            yield Note(_("{action}: {score}", action=action.name, score=penalty), fighter.id)
        earlier += equipment.is_active_action(sheet, action)
    allowed = equipment.actions_allowed(sheet, fight.options.edition)
    yield Note(_("Actions: {used} of {allowed}", used=earlier, allowed=allowed), fighter.id)


def _preview_check(fight: Fight, fighter: Fighter, action: MakeCheck, earlier: int) -> Note:
    rules = traits.CHECKS
    bonus = rules.known_bonus(fight, fighter, action.skill) + sum_of(traits.action_modifiers(action, earlier))
    name = rules.check(fight, fighter, action.skill).label
    return Note(_("{action}: {score}", action=name, score=_("{value:+}", value=bonus)), fighter.id)


def _preview_attack(fight: Fight, fighter: Fighter, attack: Attack, earlier: int) -> Iterator[Note]:
    weapon, target = equipment.weapon(fighter, attack.weapon), fight[attack.target]
    if target.status.state == "dead":
        yield Note(_("{who} is dead: the attack will lapse.", who=target), fighter.id)
    elif equipment.is_harmless(fight.options.edition, weapon, attack):
        yield Note(_("Past its effective range, the shot is harmless."), fighter.id)
    else:
        parts = attack_parts(fight, Blow(fighter, target, weapon, attack, earlier))
        yield _score(fighter, weapon.title, parts)


def _score(fighter: Fighter, what: Label, parts: list[Modifier]) -> Note:
    known = [part for part in parts if part.of in {"", fighter.id}]
    words = _("{action}: {score}", action=what, score=_("{score} + d100", score=sum_of(known)))
    detail = [_("{label} {value:+}", label=part.label, value=part.value) for part in known[1:] if part.value]
    return Note(_("{action} ({detail})", action=words, detail=detail) if detail else words, fighter.id)
