"""A campaign's table between fights, and what it gives to a fight and takes back."""

from functools import partial

import msgspec
from django.db.models import QuerySet
from django.utils.translation import gettext

from encounters.models import Campaign, Encounter
from encounters.store.locked import LockedFight
from encounters.store.maps import saved_maps
from encounters.store.steps.entries import announcement
from rules.engine.play import checkpoint, transfers
from rules.engine.play.play import Position
from rules.engine.state.fight import AnyFight, Fight
from rules.engine.state.fighter import SheetVersion
from rules.engine.values.text import _


def empty_position(campaign: Campaign, library: SheetVersion | None = None) -> bytes:
    empty: AnyFight = Fight(campaign.game, campaign.read_options(), campaign.game.agenda_type())
    empty.library = library
    return msgspec.json.encode(Position(msgspec.Raw(checkpoint.save(empty))))


def find(campaign: Campaign) -> int | None:
    return campaign.encounters.filter(stage=Encounter.Stage.FREE).values_list("pk", flat=True).first()


def find_or_create(campaign: Campaign) -> int:
    """It is made when first needed, so a campaign of any age or origin has one."""
    defaults = {"name": campaign.name, "position": empty_position(campaign)}
    return campaign.encounters.get_or_create(stage=Encounter.Stage.FREE, defaults=defaults)[0].pk


def fights(campaign: Campaign) -> QuerySet[Encounter]:
    return campaign.encounters.exclude(stage=Encounter.Stage.FREE)


def next_fight_name(campaign: Campaign) -> str:
    """Drafts are not counted, since the players will read it."""
    return gettext("Fight %(n)s") % {"n": fights(campaign).exclude(stage=Encounter.Stage.SETUP).count() + 1}


def hand_over(table: LockedFight, fight: LockedFight) -> None:
    """Whoever is in a fight under way is not at the table."""
    if ids := table.play.fight.fighters.keys() & {each.id for each in fight.play.fight.present}:
        table.play.edit(partial(transfers.drop, ids=ids), deliberate=False)
        table.encounter.first_step = table.play.position.step
    table.follow_party()


def take_back(table: LockedFight, fight: LockedFight) -> None:
    source = fight.play.load()
    if source.board:
        saved_maps.copy(fight.encounter, source.board.terrain.key, table.encounter)
    table.play.edit(partial(transfers.return_from, source=source), deliberate=False)
    table.encounter.first_step = table.play.position.step
    table.follow_party()
    table.written.append(
        announcement(table.encounter, "flag", _("“{fight}” ends", fight=fight.encounter.name))
    )
