"""The GM's commands on the campaign's library of maps."""

from django.http import QueryDict

from encounters.access import Viewer
from encounters.commands import mapping
from encounters.models import LibraryMap
from encounters.store.locked import LockedFight
from encounters.store.maps import library, saved_maps
from encounters.text import typed
from rules.engine.board.edits import board_of
from rules.engine.values.schema import MAX_NAME_LENGTH
from rules.engine.values.text import Refusal, _


def _chosen(locked: LockedFight, data: QueryDict) -> LibraryMap:
    if kept := locked.campaign.maps.filter(pk=typed.required_integer(data, "map", 0, 2**53)).first():
        return kept
    raise Refusal(_("That map is no longer in the library."))


def reuse(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    mapping.keep_the_building(locked)
    plan, tiles = library.whole(_chosen(locked, data))
    mapping.lay(locked, plan, tiles, fogged=bool(data.get("fogged")), sight=bool(data.get("sight")))


def keep(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    if not (name := typed.words(data, "name", MAX_NAME_LENGTH)):
        raise Refusal(_("Give the map a name."), "name")
    board = board_of(locked.play.fight)
    plan, tiles = saved_maps.whole(locked.encounter, board.terrain.key)
    mapping.keep_the_building(locked)
    library.keep(locked.campaign, name, plan.as_built(board), tiles)


def forget(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    _chosen(locked, data).delete()
