"""Showing a note or a picture to the table."""

from functools import partial

from django.db import transaction
from django.http import QueryDict

from encounters.access import Viewer
from encounters.models import Note
from encounters.realtime import groups
from encounters.store import notes
from encounters.store.locked import LockedFight
from encounters.store.steps.entries import announcement
from rules.engine.values.text import Refusal, _

GONE = _("That note is no longer there.")


def _chosen(locked: LockedFight, viewer: Viewer, data: QueryDict) -> Note:
    if note := notes.find(locked.campaign, viewer, str(data.get("note", ""))):
        return note
    raise Refusal(GONE)


def show(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    """Those who had it already keep it."""
    note, to_all, campaign_id = _chosen(locked, viewer, data), bool(data.get("all")), locked.campaign.pk
    seats = [seat for pk, seat in locked.seats.items() if to_all or str(pk) in data.getlist("seat")]
    if not (seats or to_all):
        raise Refusal(_("Tick at least one player."))
    if to_all and not note.for_all and (locked.running or locked.roaming):
        locked.written.append(
            announcement(locked.encounter, "eye", _("The GM shows “{title}”", title=note.title))
        )
    notes.share(note, {*seats, *notes.readers(note)}, for_all=to_all or note.for_all)
    note.recipients.filter(seat__in=seats).update(unopened=True)
    audiences = (
        [groups.campaign_group(campaign_id)]
        if to_all
        else [groups.pass_group(campaign_id, each.pk) for each in seats]
    )
    messages = [(group, groups.frame(handout=note.uid)) for group in audiences]
    transaction.on_commit(partial(groups.send, messages), robust=True)


def withdraw(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    notes.share(_chosen(locked, viewer, data), [], for_all=False)
