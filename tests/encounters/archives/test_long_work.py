"""Importing and deleting take many short transactions, and nobody sees a campaign that is not whole."""

from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from encounters.archives import unpacking
from encounters.commands.pipeline import lock_fight
from encounters.models import Campaign, Encounter, LogEntry, Seat
from encounters.play_by_post.feed import feed_key
from encounters.store.upkeep import erasing, housekeeping
from rules.engine.values.text import Refusal

ENTRIES = 100


@pytest.fixture
def large(illustrated, monkeypatch):
    """Large for transactions of twenty rows."""
    monkeypatch.setattr(unpacking, "ROWS_AT_ONCE", 20)
    monkeypatch.setattr(erasing, "ROWS_AT_ONCE", 20)
    encounter, seat = illustrated.encounter, illustrated.campaign.seats.first()
    LogEntry.objects.bulk_create(
        LogEntry(encounter=encounter, number=encounter.entry_count + n, kind="chat", round=1, author=seat)
        for n in range(1, ENTRIES + 1)
    )
    Encounter.objects.filter(pk=encounter.pk).update(entry_count=encounter.entry_count + ENTRIES)
    return illustrated


def census():
    return {model: model._base_manager.count() for model in apps.get_models()}


@contextmanager
def transactions():
    """Yields a list that gets the number of rows that each transaction changes."""
    database, starts, sizes = connection.connection, [], []

    def note(execute, *statement):
        if not database.in_transaction:
            starts.append(database.total_changes)
        return execute(*statement)

    with connection.execute_wrapper(note):
        yield sizes
    sizes += [end - start for start, end in zip(starts, [*starts[1:], database.total_changes], strict=True)]


def assert_out_of_reach(campaign, client):
    encounter, seat = campaign.encounters.first(), Seat.objects.filter(campaign=campaign).first()
    assert not any(
        path in client.get("/").text for path in (f"/campaigns/{campaign.pk}/", f"/fights/{encounter.pk}/")
    )
    paths = [f"/campaigns/{campaign.pk}/", f"/fights/{encounter.pk}/gm/"]
    paths += [f"/join/{campaign.join_token}/", f"/watch/{campaign.spectator_token}/"]
    if seat:
        paths += [f"/seat/{seat.token}/", reverse("feed", args=[seat.pk, feed_key(seat), "en"])]
    assert {path: client.get(path).status_code for path in paths} == dict.fromkeys(paths, 404)
    assert client.post(f"/fights/{encounter.pk}/gm/do/say/", {"message": "Hello"}).status_code == 404
    with pytest.raises(Encounter.DoesNotExist), lock_fight(encounter.pk):
        pass


def test_no_transaction_grows_with_the_campaign(transactional_db, large, file_of):
    client, original = large.gm.client, f"/campaigns/{large.campaign.pk}/"
    with transactions() as sizes:
        file = file_of(large.campaign).zipped()
    assert sum(sizes) == 0
    with transactions() as importing:
        copy = client.post("/campaigns/import/", {"file": file}).url
    with transactions() as deleting_a_campaign:
        client.post(f"{copy}delete/")
    with transactions() as deleting_a_fight:
        client.post(f"{original}fights/{large.encounter.pk}/delete/")

    for sizes in (importing, deleting_a_campaign, deleting_a_fight):
        assert max(sizes) == 20
        assert sum(sizes) > ENTRIES
    assert list(Campaign.with_hidden.all()) == [large.campaign]
    assert not LogEntry.objects.exists()


def test_an_import_that_is_cut_short_shows_nothing_and_is_cleared_away(large, file_of, monkeypatch):
    before = census()
    monkeypatch.setattr(unpacking, "_reveal", lambda _campaign: None)
    monkeypatch.setattr(unpacking._Storer, "erase_unless_revealed", lambda _storer: None)
    remains = unpacking.unpack(file_of(large.campaign).zipped(), large.campaign.owner_id)
    assert_out_of_reach(remains, large.gm.client)

    housekeeping.tidy()
    assert remains.encounters.exists(), "another process may still be at it"
    later = timezone.now() + unpacking.TIME_ALLOWED
    monkeypatch.setattr(timezone, "now", lambda: later)
    housekeeping.tidy()
    assert census() == before


def test_an_import_that_may_have_been_taken_for_remains_is_refused(large, file_of, monkeypatch):
    before = census()
    monkeypatch.setattr(unpacking, "TIME_ALLOWED", timedelta(0))
    with pytest.raises(Refusal, match="interrupted"):
        unpacking.unpack(file_of(large.campaign).zipped(), large.campaign.owner_id)
    assert census() == before


@pytest.mark.parametrize("what", ["", "fights/{}/"], ids=["campaign", "fight"])
def test_a_deletion_that_is_cut_short_shows_nothing_and_is_finished_later(large, monkeypatch, what):
    note = large.campaign.notes.create(title="The toll", encounter=large.encounter)
    with monkeypatch.context() as killed:
        killed.setattr(erasing, "erase", lambda _hidden: None)
        large.gm.client.post(f"/campaigns/{large.campaign.pk}/{what.format(large.encounter.pk)}delete/")
    assert_out_of_reach(Campaign.with_hidden.exclude(erase_at=None).get(), large.gm.client)
    if what:
        note.refresh_from_db()
        assert note.encounter is None
        assert not large.campaign.characters.exclude(encounter=None)

    housekeeping.tidy()
    assert list(Campaign.with_hidden.all()) == ([large.campaign] if what else [])
    assert not LogEntry.objects.exists()
