"""Drafts and free play lock nobody. They hold copies of the party, which follow the characters."""

import json
from functools import partial
from hashlib import blake2b

import msgspec
from django.db.models import QuerySet

from encounters.models import Character, Encounter
from encounters.store.characters import party
from rules.engine.game import game_of
from rules.engine.play import edits, transfers
from rules.engine.play.play import Play
from rules.engine.state.fight import MAX_FIGHTERS, AnyFight
from rules.engine.state.fighter import PARTY, SheetVersion


def digest(character: Character) -> str:
    state = json.dumps([character.name, character.sheet, character.start], sort_keys=True)
    return blake2b(state.encode(), digest_size=8).hexdigest()


def _wanted(encounter: Encounter) -> list[Character]:
    characters = party(encounter.campaign)
    return list((characters.filter(encounter=None) if encounter.is_free_play else characters)[:MAX_FIGHTERS])


def is_current(encounter: Encounter) -> bool:
    return bool(encounter.party == {each.uid: digest(each) for each in _wanted(encounter)})


def follow(encounter: Encounter, play: Play) -> None:
    """Copy what has changed since the last time. Someone whom the GM has left out stays out."""
    wanted = _wanted(encounter)
    known, now = encounter.party, {each.uid: digest(each) for each in wanted}
    present = {each.id for each in play.fight.present if each.player}
    changed = [each for each in wanted if each.uid in present and known.get(each.uid) != now[each.uid]]
    new = [each for each in wanted if each.uid not in present and each.uid not in known]
    gone = present - now.keys()
    if changed or new or gone:
        play.edit(partial(_copy, changed, new, gone), deliberate=False)
    if gone or now != known:
        # An undo past this would bring back a condition that the character has left behind.
        encounter.first_step = play.position.step
    encounter.party = now


def _copy(changed: list[Character], new: list[Character], gone: set[str], fight: AnyFight) -> None:
    transfers.drop(fight, gone)
    for character in changed:
        fighter, sheet = fight[character.uid], character.read_sheet()
        fighter.name, fighter.copy_of, fighter.version = character.name, "", SheetVersion(sheet)
        fighter.status = game_of(fight).enter(sheet, character.read_start())
    for each in new[: MAX_FIGHTERS - len(fight.present)]:
        sheet, start = each.read_sheet(), each.read_start()
        recruit = edits.Recruit([each.uid], each.name, PARTY, sheet, start, player=True, origin=each.uid)
        transfers.place_by_the_party(fight, edits.enlist(fight, recruit))


def write_back(encounter: Encounter, before: AnyFight, after: AnyFight) -> None:
    """Free play has no end, so its wounds and its gear reach the characters at once."""
    carry = game_of(after).carry
    changed = {
        each.id: each
        for each in after.present
        if each.player and (was := before.fighters.get(each.id))
        if each.version.key != was.version.key or carry(each) != carry(was)
    }
    for character in party(encounter.campaign).filter(uid__in=changed, encounter=None):
        fighter = changed[character.uid]
        character.start = msgspec.to_builtins(carry(fighter))
        if fighter.version.key != before[fighter.id].version.key:
            character.sheet = msgspec.to_builtins(fighter.sheet)
        character.save(update_fields=["start", "sheet"])
        encounter.party = encounter.party | {character.uid: digest(character)}


def release_from_drafts(characters: QuerySet[Character]) -> None:
    """The first release locked a character into a fight that was only being set up."""
    for character in characters.filter(encounter__stage=Encounter.Stage.SETUP):
        draft = Encounter.objects.get(heroes=character)
        others = party(draft.campaign).values_list("uid", flat=True)
        draft.party = dict.fromkeys(others, "") | draft.party | {character.uid: digest(character)}
        draft.save(update_fields=["party"])
        character.encounter = None
        character.save(update_fields=["encounter"])
