"""A player's character is in one fight under way at a time, and takes its wounds with it when it leaves."""

from functools import partial

import msgspec

from encounters.models import Character, Encounter
from rules.engine.game import game_of
from rules.engine.play.play import Play
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import AnyFighter, SheetVersion
from rules.engine.values.schema import Record
from rules.engine.values.text import Refusal, _


def reconcile(encounter: Encounter, play: Play, *, undone: AnyFight | None, has_begun: bool) -> bool:
    """Make the characters agree with who is in the fight, and say whether any has changed.

    After an undo, `undone` is the fight as it stood before.
    """
    fight = play.fight
    ended = encounter.stage == Encounter.Stage.ENDED
    fighting = set() if ended else {fighter.id for fighter in fight.present if fighter.player}
    returns = not has_begun and not any(step.edit and step.deliberate for step in play.finished)
    changed, moved_on = [], []
    for character in encounter.campaign.characters.select_for_update().filter(kind=Character.Kind.PLAYER):
        here = character.encounter_id == encounter.pk
        if character.uid in fighting and not here:
            _enter(character, encounter)
            if returns and _has_moved_on(character, fight):
                moved_on.append(character)
        elif here and character.uid not in fighting:
            # One whose joining is undone leaves as it came.
            if character.uid in fight.fighters and not undone:
                character.start = msgspec.to_builtins(game_of(fight).carry(fight[character.uid]))
            character.encounter = None
        elif here and undone and _sheet(undone[character.uid]) != (restored := _sheet(fight[character.uid])):
            character.name, character.sheet = restored[0], msgspec.to_builtins(restored[1])
        else:
            continue
        changed.append(character)
    if changed:
        Character.objects.bulk_update(changed, ["encounter", "start", "name", "sheet"])
    if moved_on:
        play.edit(partial(_catch_up, moved_on))
        # An undo past this would bring the old condition back, for the fight's end to write over the new.
        encounter.first_step = play.position.step
    return bool(changed)


def write_sheets(encounter: Encounter, before: AnyFight, after: AnyFight) -> None:
    """Gear that changes in a fight reaches the characters at once, as an edit of their sheet would."""
    for fighter in after.present:
        if fighter.player and fighter.version.key != before[fighter.id].version.key:
            encounter.heroes.filter(uid=fighter.id).update(sheet=msgspec.to_builtins(fighter.sheet))


def _enter(character: Character, encounter: Encounter) -> None:
    if character.encounter is not None:
        raise Refusal(
            _("{name} is already in “{fight}”.", name=character.name, fight=character.encounter.name)
        )
    character.encounter = encounter


def _sheet(fighter: AnyFighter) -> tuple[str, Record]:
    return fighter.copy_of or fighter.name, fighter.sheet


def _has_moved_on(character: Character, fight: AnyFight) -> bool:
    """Whether it has fought, rested or been edited since it left this fight."""
    fighter = fight[character.uid]
    is_edited = _sheet(fighter) != (character.name, character.read_sheet())
    return is_edited or character.read_start() != game_of(fight).carry(fighter)


def _catch_up(characters: list[Character], fight: AnyFight) -> None:
    for character in characters:
        fighter, sheet = fight[character.uid], character.read_sheet()
        fight.card("edit", _("{who} comes back, changed since this fight", who=fighter), fighter)
        fighter.name, fighter.copy_of, fighter.version = character.name, "", SheetVersion(sheet)
        fighter.status = game_of(fight).enter(sheet, character.read_start())
        game_of(fight).settle(fight, fighter)
