"""A fight as it is stored, opened together with the people at its table."""

import json
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import msgspec
from django.db import connection
from msgspec.structs import replace

from encounters.access import Viewer
from encounters.models import Campaign, Encounter, Seat
from encounters.store import portraits, sheets
from encounters.store.maps import saved_maps
from encounters.visibility.lens import Identity, Lens, identities_of
from encounters.visibility.summaries import FighterSummary, summary_of
from rules.engine.play.attempt import Attempt, Attendance
from rules.engine.play.play import Play, Position
from rules.engine.state.fight import AnyFight

# Every command makes these reads, and the ORM takes longer to compose them than the database to run them.
_SEATS = """
    SELECT s.*, COUNT(w.id) AS submits
    FROM encounters_seat s LEFT JOIN encounters_submission w ON w.seat_id = s.id AND w.state = 'pending'
    WHERE s.campaign_id = %s GROUP BY s.id ORDER BY s.id
"""
_CLAIMED_OR_PICTURED = """
    SELECT c.uid, c.kind, c.seat_id, c.encounter_id, CAST(c.orders AS TEXT), p.digest
    FROM encounters_character c LEFT JOIN portraits_portrait p ON p.character_id = c.id
    WHERE c.campaign_id = %s AND (c.seat_id IS NOT NULL OR p.digest IS NOT NULL)
    ORDER BY c.id
"""


class _Character(NamedTuple):
    uid: str
    kind: str
    seat_id: int
    encounter_id: int | None
    orders: str
    digest: str | None


class LoadedFight:
    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self.campaign = campaign = encounter.campaign
        self.game = campaign.game
        self.seats = {seat.pk: seat for seat in Seat.objects.raw(_SEATS, [campaign.pk])}
        with connection.cursor() as cursor:
            cursor.execute(_CLAIMED_OR_PICTURED, [campaign.pk])
            characters = [_Character(*row) for row in cursor.fetchall()]
        claimed = [each for each in characters if each.kind == "player" and each.seat_id in self.seats]
        self.players = {each.uid: self.seats[each.seat_id] for each in claimed}
        """The seat that plays each fighter, by the fighter's id."""
        self.engaged = {each.seat_id for each in claimed if each.encounter_id}
        """The seats with a character in a fight, this one or another."""
        self.orders = {each.uid: json.loads(each.orders) for each in claimed if each.orders != "{}"}
        self.portraits = {each.uid: each.digest for each in characters if each.digest}
        position = msgspec.json.decode(bytes(encounter.position), type=Position)
        self.play = Play(self.game, position, sheets.finder(encounter), self.attendance(), squads=True)
        self.play.terrains = saved_maps.finder(encounter.pk)
        self.play.watched = encounter.stage != Encounter.Stage.SETUP

    @property
    def running(self) -> bool:
        return self.encounter.stage == Encounter.Stage.RUNNING

    @property
    def submitters(self) -> list[str]:
        """The players whose changes or new characters wait for the GM."""
        return [seat.name for seat in self.seats.values() if getattr(seat, "submits", False)]

    @property
    def roaming(self) -> bool:
        """Nobody takes turns, and players move as they like: in free play, and in a parley."""
        return self.encounter.stage in {Encounter.Stage.FREE, Encounter.Stage.PAUSED}

    def snapshot(self, attempt: Attempt | None = None) -> "Snapshot":
        fight = self.play.fight
        if attempt is None:
            attempt = self.play.attempt() if self.running else Attempt(fight)
        return Snapshot(self, fight, attempt)

    def lens(self, viewer: Viewer) -> Lens:
        fight = self.play.fight
        return Snapshot(self, fight, Attempt(fight)).lens(viewer)

    def attendance(self) -> Attendance:
        attended = frozenset(who for who, seat in self.players.items() if not seat.away)
        typing = self.campaign.own_dice != Campaign.OwnDice.NOBODY
        return Attendance(
            attended=attended,
            away=frozenset(self.players) - attended,
            # Standing orders would be no use if the table then waited for their dice.
            own_dice=frozenset(
                who for who in attended - self.orders.keys() if typing and self.players[who].own_dice
            ),
            orders=self.orders,
            gm_own_dice=self.campaign.own_dice == Campaign.OwnDice.EVERYONE,
            auto_reveal=self.campaign.auto_reveal,
            auto_confirm=self.campaign.auto_confirm,
        )


@dataclass
class Snapshot:
    """The fight as screens show it: its state before the open step, and how far that step has come."""

    loaded: LoadedFight
    fight: AnyFight
    attempt: Attempt

    @cached_property
    def identities(self) -> dict[str, Identity]:
        return identities_of(self.fight)

    @cached_property
    def summaries(self) -> dict[str, FighterSummary]:
        summaries = {each.id: summary_of(self.fight, each) for each in self.fight.present}
        # The agenda holds what was first declared, until a step that was sent back or changed is confirmed.
        for asked in self.attempt.asked:
            who = asked.question.who.id
            if asked.question.presumed and (asked.answer or asked.sent_back) and who in summaries:
                summaries[who] = replace(summaries[who], intent="" if asked.awaited else asked.summary)
        return summaries

    @cached_property
    def _portraits(self) -> dict[str, str]:
        return portraits.of_fighters(self.loaded.campaign.pk, self.loaded.portraits, self.fight)

    @cached_property
    def _played_by(self) -> dict[int, list[str]]:
        played = defaultdict(list)
        for who, seat in self.loaded.players.items():
            if who in self.fight.fighters and not self.fight[who].gone:
                played[seat.pk].append(who)
        return played

    def awaited(self) -> dict[str, str]:
        """The key of a prompt that is open, for each fighter that has one."""
        throws = {throw.who.id: throw.key for throw, _faces in self.attempt.throws}
        return throws | {asked.question.who.id: asked.question.key for asked in self.attempt.awaited}

    def played_by(self, seat: Seat | None) -> list[str]:
        return self._played_by.get(seat.pk, []) if seat else []

    def lens(self, viewer: Viewer) -> Lens:
        own = frozenset(self.played_by(viewer.seat))
        return Lens(self.identities, viewer.is_gm, own, self.loaded.campaign.secret_rolls, self._portraits)
