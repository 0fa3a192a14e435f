"""The GM's commands between fights."""

from functools import partial

from django.http import QueryDict

from encounters.access import Viewer
from encounters.commands import roster
from encounters.commands.pipeline import lock_fight
from encounters.commands.running import require
from encounters.models import Encounter
from encounters.store import free_play
from encounters.store.locked import LockedFight
from encounters.store.maps import saved_maps
from encounters.text import typed
from rules.engine.play import edits, roaming, transfers
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import PARTY
from rules.engine.values.text import Refusal, Text, _

MAX_DAYS = 3650

Stage = Encounter.Stage


def roll_initiative(table: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    """Start a fight from where everyone stands or, with `draft`, bring in a prepared one."""
    require(table, Stage.FREE)
    campaign, source = table.campaign, table.play.load()
    if draft_id := typed.integer(data, "draft", 0, 2**53):
        if not (encounter := campaign.encounters.filter(stage=Stage.SETUP, pk=draft_id).first()):
            raise Refusal(_("That fight is no longer a draft."))
    else:
        encounter = roster.blank_draft(campaign, free_play.next_fight_name(campaign))
    with lock_fight(encounter.pk, table=table) as fight:
        if source.board and not fight.play.fight.board:
            saved_maps.copy(table.encounter, source.board.terrain.key, fight.encounter)
        fight.play.edit(partial(_bring_in if draft_id else transfers.enter_from, source=source))
        roster.begin(fight, table)
    table.leads_to = encounter.pk


def _bring_in(fight: AnyFight, source: AnyFight) -> None:
    """A draft with no map of its own is fought on the table's."""
    if not fight.board:
        transfers.take_map(fight, source)
        transfers.place_by_the_party(fight, fight.present)


def rest(table: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    require(table, Stage.FREE)
    days = None if data.get("fully") else typed.required_integer(data, "days", 1, MAX_DAYS)
    who = [each.id for each in table.play.fight.present if each.player and each.id in data.getlist("who")]
    if not who:
        raise Refusal(_("Pick at least one character."))
    table.play.edit(partial(roaming.rest, who=who, days=days))


def dismiss(table: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    """The fallen or, with `foes`, everyone who is not on the party's side."""

    def clear(fight: AnyFight) -> Text:
        for fighter in fight.present:
            if not fighter.player and (fighter.side != PARTY if data.get("foes") else not fighter.active):
                edits.remove(fight, fighter)
        return _("The enemies are dismissed") if data.get("foes") else _("The fallen are cleared away")

    require(table, Stage.FREE)
    table.play.edit(clear)
