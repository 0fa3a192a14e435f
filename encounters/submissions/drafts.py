"""A player's work on one character: keeping it, and making it the character once it is accepted."""

from hashlib import blake2b
from typing import Any

import msgspec
from django.http import Http404
from django.utils.translation import gettext

from encounters.campaigns.advancement import advanced
from encounters.commands import roster
from encounters.models import Character, Note, Portrait, Seat, Submission
from encounters.models.formats import CHARACTER
from encounters.sheets.merging import merged
from encounters.store import sheets
from encounters.store.characters import give_sheet, party
from rules.engine.values.text import Refusal, _

MAX_NEW_AT_ONCE = 5
MAX_CHARACTERS_A_SEAT = 20

State = Submission.State


def find(seat: Seat, uid: str) -> Submission:
    """The seat's own, begun if need be. Nobody is told whether another's character exists."""
    if found := seat.submissions.filter(uid=uid).first():
        return found
    if character := party(seat.campaign).filter(seat=seat, uid=uid).first():
        return begun(seat, character.read_sheet(), character=character, uid=uid)
    raise Http404


def begun(seat: Seat, sheet: Any, **fields: Any) -> Submission:
    json = msgspec.json.encode(sheet)
    return Submission(seat=seat, before=json, after=json, **fields)


def check_room(seat: Seat) -> None:
    if seat.submissions.filter(character=None).count() >= MAX_NEW_AT_ONCE:
        raise Refusal(_("At most {n} new characters can wait at once. Withdraw one.", n=MAX_NEW_AT_ONCE))
    if party(seat.campaign).filter(seat=seat).count() >= MAX_CHARACTERS_A_SEAT:
        raise Refusal(_("A player submits no more once they have {n} characters.", n=MAX_CHARACTERS_A_SEAT))


def _read(submission: Submission, stored: bytes | memoryview) -> Any:
    return sheets.read(submission.seat.campaign.game, stored, submission.format).sheet


def working_sheet(submission: Submission) -> Any:
    """The character as it is today, with the player's changes as they typed them."""
    after = _read(submission, submission.after)
    if submission.character is None:
        return after
    before, game = _read(submission, submission.before), submission.seat.campaign.game
    return merged(game, before, after, submission.character.read_sheet())


def outcome(submission: Submission, typed: Any) -> Any:
    """What the character would become."""
    character = submission.character
    return advanced(character.campaign, character.read_sheet(), typed) if character else typed


def revise(submission: Submission, typed: Any) -> None:
    before = submission.character.read_sheet() if submission.character else typed
    submission.before, submission.after = msgspec.json.encode(before), msgspec.json.encode(typed)
    submission.format = CHARACTER.version


def fingerprint(submission: Submission) -> str:
    """Names it as the GM read it, so that what the player has sent since is not accepted unseen."""
    parts = [submission.name, bytes(submission.before), bytes(submission.after), bytes(submission.picture)]
    return blake2b(msgspec.json.encode([*parts, submission.removes_portrait]), digest_size=8).hexdigest()


def send(submission: Submission) -> bool:
    """To the GM, or at a trusting table straight to the character. Says whether it now waits."""
    campaign = submission.seat.campaign
    is_empty = submission.character and not (
        submission.name
        or submission.picture
        or submission.removes_portrait
        or bytes(submission.before) != bytes(submission.after)
    )
    if is_empty:
        withdraw(submission)
    elif campaign.trust_players:
        accept(submission)
    else:
        submission.state, submission.reply = State.PENDING, ""
        submission.save()
        roster.refresh_tables(campaign)
        return True
    return False


def withdraw(submission: Submission) -> None:
    if submission.pk:
        submission.delete()
        roster.refresh_tables(submission.seat.campaign)


def decline(submission: Submission, reply: str) -> None:
    """It is kept, for its player to amend."""
    submission.state, submission.reply = State.DECLINED, reply
    submission.save(update_fields=["state", "reply"])
    roster.refresh_tables(submission.seat.campaign)


def accept(submission: Submission) -> None:
    seat, campaign = submission.seat, submission.seat.campaign
    sheet = outcome(submission, working_sheet(submission))
    character = submission.character or Character(campaign=campaign, seat=seat)
    if submission.character is None and not campaign.characters.filter(uid=submission.uid).exists():
        character.uid = submission.uid
    character.name = submission.name or character.name
    give_sheet(character, sheet)
    character.save()
    if submission.picture or submission.removes_portrait:
        character.portraits.all().delete()
    if submission.picture:
        Portrait.of(character, bytes(submission.picture)).save()
    if submission.source:
        title = gettext("Original text")
        Note(
            campaign=campaign, character=character, title=title, text=submission.source, verbatim=True
        ).save()
    if submission.pk:
        submission.delete()
    roster.apply_character(character, by_player=True)
    roster.refresh_tables(campaign)
