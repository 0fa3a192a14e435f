"""The GM has one combatant, a whole side or every enemy flee or yield."""

from django.http import QueryDict

from encounters.access import Viewer
from encounters.commands import roster
from encounters.commands.running import require
from encounters.models import Encounter
from encounters.store.locked import LockedFight
from rules.engine.play.departures import send_off
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import PARTY, AnyFighter, Departure


def flee(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    _leave(locked, data, "fled")


def surrender(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    _leave(locked, data, "yielded")


def _leave(locked: LockedFight, data: QueryDict, how: Departure) -> None:
    require(locked, *Encounter.UNDER_WAY)
    locked.play.edit(lambda fight: send_off(fight, _meant(fight, data), how))


def _meant(fight: AnyFight, data: QueryDict) -> list[AnyFighter]:
    if "who" in data:
        return [roster.present(fight, who) for who in dict.fromkeys(data.getlist("who"))]
    if "side" in data:
        return [each for each in fight.present if each.side == data["side"]]
    return [each for each in fight.present if each.side != PARTY]
