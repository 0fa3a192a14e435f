"""Ordering a squad, forming one, steering a row of its card, and answering all its attacks at once."""

from functools import partial

import msgspec
from django.http import QueryDict

from encounters.access import Viewer
from encounters.commands import roster
from encounters.commands.pipeline import lock_fight
from encounters.commands.running import require, require_step
from encounters.models import Encounter
from encounters.screens import questions
from encounters.store.locked import LockedFight
from encounters.text import typed
from rules.engine.play import squad_edits
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import AnyFighter, Order
from rules.engine.state.ledger import Answer, Override
from rules.engine.state.squads import row_key, squad_of
from rules.engine.values.schema import MAX_NAME_LENGTH
from rules.engine.values.text import Refusal, Text, _


def give_order(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    require(locked, *Encounter.OPEN)
    fight = locked.play.fight
    member = roster.present(fight, str(data.get("who", "")))
    if member.player:
        raise Refusal(_("A squad holds only the GM’s combatants, all of one side."))
    changes = {name: data[name] for name in ("aim", "stance") if name in data}
    if "focus" in data:
        changes |= {"aim": "focus", "focus": _target(fight, member, data, "focus").id}
    try:
        order = msgspec.convert(msgspec.to_builtins(member.order or Order()) | changes, Order)
    except msgspec.ValidationError:
        raise Refusal(_("That is not one of a squad’s orders.")) from None
    members = squad_of(fight, member) or [member]
    if locked.running:
        _rethink(locked, members)
    for each in members:
        locked.play.position.ledger.pop(row_key(fight, each, "target"), None)
    locked.play.edit(lambda copy: squad_edits.give_order(copy, copy[member.id], order))


def form(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    require(locked, *Encounter.OPEN)
    name = "" if data.get("alone") else typed.words(data, "name", MAX_NAME_LENGTH)
    if not name and not data.get("alone"):
        raise Refusal(_("Give the squad a name."), "name")

    def regroup(fight: AnyFight) -> Text:
        return squad_edits.form_squad(
            fight, list(map(partial(roster.present, fight), data.getlist("member"))), name
        )

    locked.play.edit(regroup)


def steer_row(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    """Give one member another target, skip it, or put it back under the squad's order."""
    require(locked, Encounter.Stage.RUNNING)
    require_step(locked, data)
    fight, ledger = locked.play.fight, locked.play.position.ledger
    member = roster.present(fight, str(data.get("who", "")))
    if member.id not in locked.play.attempt().squad:
        raise Refusal(_("That is no longer on the card."))
    _rethink(locked, [member])
    ledger.pop(row_key(fight, member, "skip"), None)
    if data.get("skip"):
        ledger[row_key(fight, member, "skip")] = Override(value=True)
    elif data.get("target"):
        ledger[row_key(fight, member, "target")] = Answer(_target(fight, member, data, "target").id, 0)


def defend_all(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    """Take the proposed answer to each of the reactions that the sender was shown."""
    require(locked, Encounter.Stage.RUNNING)
    keys, position = str(data.get("keys", "")).split(" "), locked.play.position
    shown = [
        asked
        for asked in locked.play.attempt().awaited
        if asked.question.key in keys and asked.question.role == "reaction"
        if questions.plays(locked, viewer, asked.question.who)
    ]
    if not shown:
        raise Refusal(questions.CLOSED)
    for asked in shown:
        position.ledger[asked.question.key] = Answer(asked.value, position.step)


def share_initiative(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    """Turn on the table's option. Every open fight follows, as when it is changed in the settings."""
    campaign = locked.campaign
    if getattr(campaign.read_options(), "group_initiative", True):
        raise Refusal(_("Squads already share their initiative."))
    campaign.options |= {"group_initiative": True}
    campaign.save(update_fields=["options"])
    locked.follow_options()
    others = campaign.encounters.filter(stage__in=Encounter.OPEN).exclude(pk=locked.encounter.pk)
    for encounter_id in others.values_list("pk", flat=True):
        with lock_fight(encounter_id) as other:
            other.follow_options()


def _target(fight: AnyFight, member: AnyFighter, data: QueryDict, name: str) -> AnyFighter:
    target = roster.present(fight, str(data.get(name, "")))
    if target not in fight.sides().facing(member.side):
        raise Refusal(_("{who} is not an enemy that they can go for.", who=target))
    return target


def _rethink(locked: LockedFight, members: list[AnyFighter]) -> None:
    """What they had declared, or been told on the open card, gives way to their order."""
    play, ids = locked.play, {each.id for each in members}
    for question in (asked.question for asked in play.attempt().asked):
        if question.role == "intention" and question.who.id in ids:
            play.position.ledger.pop(question.key, None)
    for each in members:
        play.position.ledger[row_key(play.fight, each, "rethink")] = Override(value=True)
