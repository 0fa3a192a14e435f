"""Handing gear over, using it up and getting more. Each is a step that can be undone."""

from collections.abc import Callable

from django.http import QueryDict

from encounters.access import Viewer
from encounters.commands import roster
from encounters.commands.running import require
from encounters.models import Encounter
from encounters.screens import gear
from encounters.store import heroes
from encounters.store.locked import LockedFight
from encounters.text import typed
from rules.engine.gear import POSSESSION, Thing
from rules.engine.play import handing
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import AnyFighter
from rules.engine.values.gear import MAX_POSSESSION_NOTE_LENGTH
from rules.engine.values.schema import MAX_NAME_LENGTH
from rules.engine.values.text import Refusal, _

_ASK_THE_GM = _("Ask the GM, or edit your character.")


def _edit(
    locked: LockedFight, viewer: Viewer, data: QueryDict, change: Callable[[AnyFight, AnyFighter, int], None]
) -> None:
    require(locked, Encounter.Stage.FREE, *Encounter.UNDER_WAY)
    who, before = str(data.get("who", "")), locked.play.fight
    if not viewer.is_gm and who not in locked.lens(viewer).own:
        raise Refusal(_("That is not your character."))
    count = typed.required_integer(data, "count", 1)
    locked.play.edit(lambda fight: change(fight, roster.present(fight, who), count))
    if not locked.encounter.is_free_play:
        heroes.write_sheets(locked.encounter, before, locked.play.fight)


def move(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    """`to` is a fighter, or one of two words."""

    def change(fight: AnyFight, fighter: AnyFighter, count: int) -> None:
        thing, to = handing.find(fight, fighter, str(data.get("thing", ""))), str(data.get("to", ""))
        if to == gear.USE_UP:
            handing.use_up(fight, fighter, thing, count)
        elif to == gear.GET_MORE:
            if not gear.may_add(locked, viewer):
                raise Refusal(_ASK_THE_GM, "to")
            handing.receive(fight, fighter, [(thing, count)])
        elif to in gear.receivers(locked, viewer, fighter):
            handing.hand_over(fight, fighter, fight[to], thing, count)
        elif viewer.is_gm or locked.roaming:
            raise Refusal(_("Choose someone at the table."), "to")
        else:
            raise Refusal(_("In a fight, handing something over takes an action: ask the GM."), "to")

    _edit(locked, viewer, data, change)


def add(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    def change(fight: AnyFight, fighter: AnyFighter, count: int) -> None:
        if not gear.may_add(locked, viewer):
            raise Refusal(_ASK_THE_GM)
        if not (name := " ".join(typed.words(data, "name", MAX_NAME_LENGTH).split())):
            raise Refusal(_("Give the item a name."), "name")
        note = " ".join(typed.words(data, "note", MAX_POSSESSION_NOTE_LENGTH).split())
        handing.receive(fight, fighter, [(Thing(POSSESSION, name, name, count, note), count)])

    _edit(locked, viewer, data, change)
