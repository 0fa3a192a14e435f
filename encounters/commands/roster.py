"""What the campaign's pages do to its fights."""

from collections.abc import Sequence
from functools import partial

from django.db import transaction

from encounters.commands.pipeline import lock_fight
from encounters.models import Campaign, Character, Encounter, Seat, new_uid
from encounters.realtime import groups
from encounters.store import free_play, sheets
from encounters.store.abilities import library_of
from encounters.store.characters import party
from encounters.store.loaded import LoadedFight
from encounters.store.locked import LockedFight, lock_campaign
from encounters.store.party import digest, is_current
from encounters.store.steps.entries import announcement
from rules.engine.play import edits, transfers
from rules.engine.state import ammunition
from rules.engine.state.fight import MAX_FIGHTERS, AnyFight
from rules.engine.state.fighter import PARTY, AnyFighter
from rules.engine.state.numbering import label_newly_seen
from rules.engine.values.schema import Record
from rules.engine.values.text import Refusal, Text, _

FOES = "foes"
SIDES = {FOES: _("Foes"), PARTY: _("The party"), "others": _("A third side")}


def create_encounter(
    campaign: Campaign, name: str, picks: Sequence[tuple[Character, int]], *, start: bool
) -> Encounter:
    """A draft for which no hero is picked is for the whole party."""
    with lock_campaign(campaign):
        encounter = blank_draft(campaign, name)
        with lock_fight(encounter.pk) as locked:
            add(locked, [recruit(character, copies) for character, copies in picks if copies])
            if start:
                begin(locked)
            else:
                picked = any(character.is_player and copies for character, copies in picks)
                free = party(campaign).filter(encounter=None).values_list("uid", flat=True) if picked else []
                locked.encounter.party = {uid: locked.encounter.party.get(uid, "") for uid in free}
                locked.follow_party()
        refresh_free_play(campaign)
    return locked.encounter


def blank_draft(campaign: Campaign, name: str) -> Encounter:
    """The whole party is left out of it."""
    known = {each.uid: digest(each) for each in party(campaign)}
    library = library_of(campaign)
    draft = campaign.encounters.create(
        name=name, position=free_play.empty_position(campaign, library), party=known
    )
    sheets.store(draft, filter(None, [library]))
    return draft


def with_the_party(encounter: Encounter) -> Encounter:
    """A draft or free play with its copies of the party up to date, for a page that is about to show it."""
    if encounter.stage not in {Encounter.Stage.SETUP, Encounter.Stage.FREE} or is_current(encounter):
        return encounter
    with lock_fight(encounter.pk) as locked:
        return locked.encounter


def refresh_free_play(campaign: Campaign) -> None:
    """Show a change to the party, or to the drafts, at the table."""
    if table_id := free_play.find(campaign):
        with lock_fight(table_id):
            pass


def recruit(
    character: Character, copies: int, *, side: str = "", hidden: bool = False, mask: str = ""
) -> edits.Recruit:
    if copies > MAX_FIGHTERS:
        raise Refusal(_("A fight holds at most {n} combatants.", n=MAX_FIGHTERS))
    player = character.is_player
    return edits.Recruit(
        ids=[character.uid] if player else [new_uid() for _copy in range(copies)],
        name=character.name,
        side=PARTY if player else side or FOES,
        sheet=character.read_sheet(),
        start=character.read_start(),
        player=player,
        origin=character.uid,
        hidden=hidden and not player,
        mask="" if player else mask,
    )


def add(locked: LockedFight, recruits: Sequence[edits.Recruit]) -> None:
    def add_all(fight: AnyFight) -> Text:
        for each in recruits:
            if each.player and any(fighter.id in each.ids for fighter in fight.present):
                raise Refusal(_("{name} is already in this fight.", name=each.name))
            edits.add(fight, each)
        return _("Joining the fight: {names}", names=[each.name for each in recruits])

    locked.play.edit(add_all)


def begin(locked: LockedFight, table: LockedFight | None = None) -> None:
    """`table` is the campaign's free play, if the caller has that locked already."""
    if not locked.play.fight.contested:
        raise Refusal(_("A fight needs someone able to fight on each of two sides."))
    if table:
        _leave(table, locked)
    elif table_id := free_play.find(locked.campaign):
        with lock_fight(table_id) as table:
            _leave(table, locked)
    locked.encounter.stage, locked.encounter.party = Encounter.Stage.RUNNING, {}
    locked.play.watched = True
    locked.play.edit(label_newly_seen, deliberate=False)
    locked.encounter.first_step = locked.play.position.step
    locked.encounter.entries.filter(step__isnull=False).update(public=False)
    transaction.on_commit(partial(groups.recheck_fight, locked.campaign.pk), robust=True)


def _leave(table: LockedFight, fight: LockedFight) -> None:
    fight.play.edit(partial(transfers.take_effects, source=table.play.load()), deliberate=False)
    headline = _("“{fight}” begins", fight=fight.encounter.name)
    table.written.append(announcement(table.encounter, "sword", headline))


def refresh_tables(campaign: Campaign) -> None:
    """Show a change of seats or table options in every open fight."""
    for encounter_id in _open_fights(campaign):
        with lock_fight(encounter_id):
            pass
    transaction.on_commit(partial(groups.recheck_fight, campaign.pk), robust=True)


def apply_options(campaign: Campaign) -> None:
    for encounter_id in _open_fights(campaign):
        with lock_fight(encounter_id) as locked:
            locked.follow_options()


def apply_character(character: Character, *, by_player: bool = False) -> None:
    """Carry a new name or sheet into the fight that a player character is in."""

    def rewrite(fight: AnyFight) -> None:
        fighter = fight[character.uid]
        fighter.name, fighter.copy_of = character.name, ""
        _give_sheet(fight, fighter, character.read_sheet())
        if by_player:
            fight.record.cards[0].headline = _("{who}’s player edits the sheet", who=fighter)

    if character.encounter_id is not None:
        with lock_fight(character.encounter_id) as locked:
            fighter = locked.play.fight[character.uid]
            if (fighter.copy_of or fighter.name, fighter.sheet) != (character.name, character.read_sheet()):
                locked.play.edit(rewrite)
    else:
        refresh_free_play(character.campaign)


def _give_sheet(fight: AnyFight, fighter: AnyFighter, sheet: Record) -> None:
    fighter.status.ammunition = ammunition.restocked(fighter.status.ammunition, fighter.sheet, sheet)
    edits.rewrite(fight, fighter, fighter.status, sheet)


def fighter_in(encounter: Encounter, fighter_id: str) -> AnyFighter:
    return present(LoadedFight(encounter).play.fight, fighter_id)


def present(fight: AnyFight, fighter_id: str) -> AnyFighter:
    if fighter_id not in fight.fighters or fight[fighter_id].gone:
        raise Refusal(_("That combatant is not in the fight."))
    return fight[fighter_id]


def rewrite_sheet(encounter: Encounter, fighter_id: str, sheet: Record) -> None:
    def rewrite(fight: AnyFight) -> None:
        _give_sheet(fight, present(fight, fighter_id), sheet)

    with lock_fight(encounter.pk) as locked:
        locked.play.edit(rewrite)


def expel(campaign: Campaign, seat: Seat | None) -> None:
    """Close the sockets of a seat, or of the spectators, whose link no longer works."""
    transaction.on_commit(partial(groups.expel, campaign.pk, seat.pk if seat else None), robust=True)


def _open_fights(campaign: Campaign) -> list[int]:
    return list(campaign.encounters.exclude(stage=Encounter.Stage.ENDED).values_list("pk", flat=True))
