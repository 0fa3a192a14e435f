"""The round's one reflex action: a dodge, a run, or avoiding a hazard."""

from collections.abc import Sequence

from rules.engine.board.measure import walk
from rules.engine.steps.declaring import gm_modifier
from rules.engine.steps.prompts import Flow, Question, Threat, ask, ask_all, choice
from rules.engine.steps.rolls import Check
from rules.engine.values.cards import EVERYONE, Modifier
from rules.engine.values.fields import Json, Option
from rules.engine.values.geometry import Cell
from rules.engine.values.phrases import percent
from rules.engine.values.text import Label, Text, _
from rules.pegasus import equipment, totals
from rules.pegasus.combat import damage, success
from rules.pegasus.state import Aftermath, Fight, Fighter, Hazard


def lacks_reflex(fighter: Fighter) -> Text | None:
    status = fighter.status
    if status.locked_out:
        return _("{who} is taken up by psychic combat.", who=fighter)
    if status.reflex == "converted":
        return _("{who} has converted the reflex action.", who=fighter)
    if status.reflex == "spent":
        return _("{who} has spent the reflex action.", who=fighter)
    return None


def is_helpless(fighter: Fighter) -> Text | None:
    """Why it can neither dodge nor defend its mind."""
    if not fighter.active or not fighter.sheet.can_react:
        return _("{who} cannot react.", who=fighter)
    return _("{who} is surprised.", who=fighter) if fighter.status.surprised else None


def cannot_dodge(fighter: Fighter) -> Text | None:
    return is_helpless(fighter) or lacks_reflex(fighter)


def run(fight: Fight, runner: Fighter, path: Sequence[Cell] = ()) -> None:
    """The text gives no speed, so the GM judges how far a run on the map may go."""
    fight.card("move", _("{actor} runs", actor=runner), runner, judged=bool(path))
    walk(fight, runner, path)
    runner.status.reflex = "spent"


def dodge(
    fight: Fight, targets: Sequence[Fighter], threat: Threat, passed_on: list[Modifier], after: Aftermath
) -> Flow[list[Fighter]]:
    """Offer each target its dodge, and return those who get away."""
    able = [target for target in targets if _may_react(fight, target)]
    points = {}
    for target in able:
        with equipment.facing(fight, target):
            points[target.id] = totals.stat(fight, target, "dodge") + passed_on
    answers = yield from ask_all(fight, [_defence(fight, each, threat, points[each.id]) for each in able])
    dodgers = [target for target, dodges in zip(able, answers, strict=True) if dodges]
    if not fight.options.unlimited_dodges:
        for dodger in dodgers:
            dodger.status.reflex = "spent"
    checks = [
        Check(
            "defence",
            dodger,
            _("Dodge"),
            modifiers=points[dodger.id],
            against=[threat.by],
            caption=_("dodges"),
            minor=len(targets) > 1,
        )
        for dodger in dodgers
    ]
    return (yield from success.succeed(fight, checks, after))


def _may_react(fight: Fight, fighter: Fighter) -> bool:
    if reason := cannot_dodge(fighter):
        fight.record.cards[-1].note(reason, of=EVERYONE)
    return reason is None


def _defence(fight: Fight, target: Fighter, threat: Threat, points: list[Modifier]) -> Question[Json]:
    options = _reactions(fight, _("Dodge"), points, free=fight.options.unlimited_dodges)
    title = _("Do you dodge?")
    question = choice(
        "defence", "reaction", target, title, options, True, subject=threat.by.id, threat=threat
    )
    return unless_hopeless(fight, question, points)


def unless_hopeless(fight: Fight, question: Question[Json], points: list[Modifier]) -> Question[Json]:
    """The table spends nothing on a defence that has no chance. A fight script always tries."""
    question.default, question.script_default = totals.chance(fight, points) > 0, True
    return question


def _reactions(fight: Fight, name: Text, points: list[Modifier], *, free: bool = False) -> list[Option]:
    keeps = _("Keeps your reflex action")
    return [
        Option(
            True,
            name,
            icon="dodge",
            cost=percent(totals.chance(fight, points)),
            hint=keeps if free else _("Spends your reflex action for this round"),
        ),
        Option(False, _("Take the hit"), icon="shield", hint=keeps),
    ]


def face_hazard(fight: Fight, victim: Fighter, hazard: Hazard, after: Aftermath) -> Flow[None]:
    name = hazard.name or _("a hazard")
    card = fight.card("bolt", _("{who} faces {hazard}", who=victim, hazard=name), victim, judged=True)
    if _may_react(fight, victim) and (yield from _avoid(fight, victim, hazard, name, after)):
        card.conclude(_("{who} avoids {hazard}", who=victim, hazard=name), _("Avoided"), "dodge")
        return
    proposed = 0
    if hazard.damage:
        thrown = yield from damage.throw(fight, victim, hazard.damage)
        proposed = damage.past_protection(fight, victim, thrown, hazard.type)
    lost = damage.wound(fight, victim, proposed, after)
    outcome = _("Hit for {damage}", damage=lost) if lost else _("Not avoided")
    card.conclude(_("{who} does not avoid {hazard}", who=victim, hazard=name), outcome)


def _avoid(fight: Fight, victim: Fighter, hazard: Hazard, name: Label, after: Aftermath) -> Flow[bool]:
    points = [*totals.stat(fight, victim, "reflex"), gm_modifier(hazard.modifier)]
    title, options = _("Do you try to avoid {hazard}?", hazard=name), _reactions(fight, _("Avoid it"), points)
    question = choice("hazard", "reaction", victim, title, options, True)
    if not (yield from ask(fight, unless_hopeless(fight, question, points))):
        return False
    victim.status.reflex = "spent"
    check = Check("hazard", victim, _("Reflex"), modifiers=points, caption=_("reacts"))
    return bool((yield from success.succeed(fight, [check], after)))
