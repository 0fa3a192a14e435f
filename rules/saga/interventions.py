"""The buttons on a fighter: what a player or the GM can set off out of turn."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from rules.engine.game import Intervention, button
from rules.engine.steps.prompts import Question
from rules.engine.steps.rounds import next_slot
from rules.engine.values.fields import Group, Option, Stepper, Targets, Tiles, Words
from rules.engine.values.schema import Positive, Record
from rules.engine.values.text import Refusal, Text, _
from rules.saga import initiative
from rules.saga.actions import Phrase
from rules.saga.choices import details
from rules.saga.choices.legality import living_target
from rules.saga.combat import condition, recovery
from rules.saga.interruptions import against_opportunity, out_of_reach
from rules.saga.state import DamageKind, Fight, Fighter, Hazard, Opportunity, Readied, Waking, in_play
from rules.saga.turn import other_action

_DAMAGE_KINDS = [Option("normal", _("Ordinary")), Option("stun", _("Stun")), Option("ion", _("Ion"))]


class _Harm(Record, frozen=True):
    amount: Positive = 1
    kind: DamageKind = "normal"


def offered(fight: Fight, fighter: Fighter, *, for_gm: bool) -> Iterator[Intervention[Any]]:
    if not in_play(fighter):
        return
    if fighter.active and fight.agenda.phase == "turns":
        if fighter.status.delaying:
            step_in = partial(initiative.step_in, fight, fighter)
            yield button("step_in", "intention", fighter, "arrow", _("Stop delaying"), step_in)
        if fighter.status.readied is not None:
            fire = partial(_fire_readied, fight, fighter)
            yield button("fire_readied", "ruling", fighter, "bell", _("Fire the readied action"), fire)
        yield _free_action(fight, fighter)
        if for_gm and fight.contested:
            yield _opportunity(fight, fighter)
    if not for_gm:
        return
    if fighter.status.state == "unconscious":
        check = partial(_call_for_check, fight, fighter)
        yield button("waking", "ruling", fighter, "clock", _("Skip to the Constitution check"), check)
    yield _hazard(fight, fighter)
    yield _care(fight, fighter)


def _fire_readied(fight: Fight, fighter: Fighter) -> None:
    fight.card("bell", _("The moment that {who} waited for has come", who=fighter), fighter)
    fight.agenda.interruptions.append(Readied(fighter.id))


def _call_for_check(fight: Fight, fighter: Fighter) -> None:
    fight.card("clock", _("Time passes for {who}", who=fighter), fighter)
    fight.agenda.interruptions.append(Waking(fighter.id))


def _free_action(fight: Fight, fighter: Fighter) -> Intervention[str]:
    def objections(_what: str) -> Iterator[Text]:
        if fighter.status.flat_footed and fight.options.published:
            yield _("In this edition, the flat-footed take no free action.")

    question: Question[str] = Question(
        kind="free_action",
        role="intention",
        who=fighter,
        title=_("Free action"),
        shape=Phrase,
        default="",
        form=lambda: Words("", _("What")),
        describe=lambda what: what,
        objections=objections,
    )
    return Intervention("more", question, partial(other_action, fight, fighter))


def _opportunity(fight: Fight, fighter: Fighter) -> Intervention[str]:
    def grant(who: str) -> None:
        headline = _("{target} leaves {who} an opening", who=fighter, target=fight[who])
        fight.card("sword", headline, fighter, fight[who]).secret = fighter.hidden
        fight.agenda.interruptions.append(
            Opportunity(fighter.id, who, allowed=bool(out_of_reach(fight, fighter, fight[who])))
        )

    def objections(who: str) -> Iterator[Text]:
        if not who:
            raise Refusal(_("Nobody is within reach of an attack of opportunity."))
        target = living_target(fight, who)
        yield from against_opportunity(fight, fighter, target)
        yield from filter(None, [out_of_reach(fight, fighter, target)])

    acting = next_slot(fight.agenda.slots)
    others = [other for other in details.foes_first(fight, fighter) if other is not fighter]
    others.sort(key=lambda other: other.side == fighter.side or not acting or other.id != acting.who)
    foes = (each for each in others if each.side != fighter.side and each.active and not each.hidden)
    proposed = list(islice((each for each in foes if not out_of_reach(fight, fighter, each)), 1))
    question: Question[str] = Question(
        kind="grant_opportunity",
        role="ruling",
        who=fighter,
        title=_("Grant an attack of opportunity"),
        shape=str,
        default=proposed[0].id if proposed else "",
        form=lambda: Targets("", _("Target"), others, proposed=proposed),
        describe=lambda who: _("Attack {target}", target=fight[who]),
        objections=objections,
    )
    return Intervention("sword", question, grant)


def _hazard(fight: Fight, fighter: Fighter) -> Intervention[_Harm]:
    def inflict(harm: _Harm) -> None:
        fight.card("burst", _("The GM deals damage to {who}", who=fighter), fighter).secret = True
        fight.agenda.interruptions.append(Hazard(fighter.id, harm.amount, harm.kind))

    fields = [
        Stepper("amount", _("Damage"), low=1, initial=1),
        Tiles("kind", _("Kind"), _DAMAGE_KINDS, compact=True),
    ]
    question: Question[_Harm] = Question(
        kind="hazard",
        role="ruling",
        who=fighter,
        title=_("Damage against the threshold"),
        shape=_Harm,
        default={},
        form=lambda: Group("", "", fields),
        describe=lambda _harm: _("Damage"),
    )
    return Intervention("burst", question, inflict)


def _care(fight: Fight, fighter: Fighter) -> Intervention[int]:
    living = fighter.sheet.living

    def tend(amount: int) -> None:
        headline = _("{who} receives care", who=fighter) if living else _("{who} is repaired", who=fighter)
        condition.mend(fight.card("heart", headline, fighter), fighter, amount)

    title = _("First aid or long-term care") if living else _("Repair")
    return Intervention("heart", recovery.care_amount(fighter, "tend", title), tend)
