"""A player's character is in one open fight at a time, and takes its wounds with it when it leaves."""

from functools import partial

import msgspec
from django.db import transaction

from encounters.live import signals
from encounters.models import Character, Encounter
from rules.engine.fight import AnyFight
from rules.engine.text import Refusal, _


def reconcile(encounter: Encounter, fight: AnyFight) -> None:
    """Make the campaign's characters agree with who is in the fight now."""
    ended = encounter.stage == Encounter.Stage.ENDED
    fighting = set() if ended else {fighter.id for fighter in fight.present if fighter.player}
    moved = []
    for character in encounter.campaign.characters.select_for_update().filter(kind=Character.Kind.PLAYER):
        here = character.encounter_id == encounter.pk
        if character.uid in fighting and not here:
            if character.encounter is not None:
                raise Refusal(
                    _("{name} is already in “{fight}”.", name=character.name, fight=character.encounter.name)
                )
            character.encounter = encounter
            moved.append(character)
        elif here and character.uid not in fighting:
            if character.uid in fight.fighters:
                character.start = msgspec.to_builtins(fight.game.carry(fight[character.uid]))
            character.encounter = None
            moved.append(character)
    if moved:
        Character.objects.bulk_update(moved, ["encounter", "start"])
        transaction.on_commit(partial(signals.look_around, encounter.campaign_id), robust=True)
