"""A step is applied at every door, once, and what is newer than this server is refused."""

import json
import zlib

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command

from encounters.archives import layout
from encounters.archives.unpacking import unpack
from encounters.imports.formats import documents
from encounters.models import Checkpoint, Encounter, LogEntry, StoredSheet, Submission, formats
from encounters.models.formats import CHARACTER
from encounters.store import sheets
from encounters.store.loaded import LoadedFight
from encounters.store.upkeep.upgrading import VERSIONED
from rules.engine.play.upgrades import Format, unchanged
from rules.engine.values.text import Refusal


def test_steps_run_in_order_from_the_documents_version_and_for_its_game():
    story = Format(lambda seen: seen.append(2), unchanged)
    story.step(to=3)(lambda seen: seen.append(3))
    story.step(to=2, game="saga")(lambda seen: seen.append("saga"))
    assert [story.upgrade([], version, "saga") for version in (1, 2, 3)] == [[2, "saga", 3], [3], []]
    assert story.upgrade([], 1, "anima") == [2, 3]
    for version in (0, 4, "1", None):
        with pytest.raises(Refusal):
            story.upgrade([], version)


def test_every_format_column_has_an_upgrade_path():
    versions = {
        model: field.default
        for model in apps.get_models()
        for field in model._meta.fields
        if field.name == "format" and model is not StoredSheet
    }
    assert versions.pop(Submission) == CHARACTER.version
    assert versions == {model: each.format.version for model, each in VERSIONED.items()}


@pytest.fixture
def add_step(monkeypatch):
    def add(stored, step):
        monkeypatch.setitem(stored._steps, 2, [*stored._steps[2], ("", step)])

    monkeypatch.setattr(sheets, "_cached", {})
    return add


@pytest.fixture(params=["database", "campaign file"])
def reopen(request, yuimen, file_of):
    """Makes every row one of version 1, and returns the campaign as it is then read."""

    def run():
        for model in (*VERSIONED, StoredSheet):
            model.objects.update(format=1)
        sheets._cached.clear()
        if request.param == "campaign file":
            return unpack(file_of(yuimen.campaign).state(format=1).zipped(), yuimen.campaign.owner_id)
        for _start in range(2):
            call_command("migrate", verbosity=0, skip_checks=True)
        return yuimen.encounter.campaign

    return run


def toughen(character):
    character["sheet"]["hp"] = character["sheet"].get("hp", 0) + 100


def test_steps_reach_sheets_and_positions_once(yuimen, add_step, reopen, file_of):
    hero = yuimen.heroes[0]
    add_step(formats.CHARACTER, toughen)
    add_step(formats.POSITION, lambda row: row["position"].update(held=True))
    campaign = reopen()
    encounter = campaign.encounters.get()
    play = LoadedFight(encounter).play
    assert campaign.characters.get(uid=hero.uid).sheet["hp"] == hero.sheet["hp"] + 100
    assert play.load()[hero.uid].sheet.hp == hero.sheet["hp"] + 100
    assert play.position.held
    assert json.loads(zlib.decompress(encounter.checkpoints.first().position))["held"]
    assert unpack(file_of(campaign).zipped(), campaign.owner_id).characters.first().sheet["hp"] == (
        hero.sheet["hp"] + 100
    )


def test_what_was_written_during_set_up_in_version_1_stops_being_public(yuimen, reopen):
    yuimen.gm.do("say", message="Welcome")
    yuimen.until(lambda now: now.fight.round == 2)
    first, *later = yuimen.encounter.entries.filter(public=True, step__isnull=False).order_by("number")
    Encounter.objects.update(first_step=first.step + 1)
    public = reopen().encounters.get().entries.filter(public=True)
    assert {each.uid for each in public.exclude(words="Welcome")} == {
        each.uid for each in later if each.step > first.step
    }
    assert public.filter(words="Welcome").exists()
    assert public.filter(step__isnull=False).exists()


def test_a_damaged_row_does_not_keep_a_database_from_opening(yuimen):
    LogEntry.objects.update(format=1, detail=b"{")
    Checkpoint.objects.update(format=1, position=b"?")
    call_command("migrate", verbosity=0, skip_checks=True)
    assert not LogEntry.objects.filter(format=1).exists()


def test_a_database_with_a_newer_row_is_refused(yuimen):
    Encounter.objects.update(format=99)
    with pytest.raises(CommandError, match="newer version of Riposte"):
        call_command("migrate", verbosity=0, skip_checks=True)


@pytest.mark.parametrize(("version", "hp"), [(1, 110), (documents.VERSION, 10)])
def test_steps_reach_characters_as_json(yuimen, add_step, version, hp):
    add_step(formats.CHARACTER, toughen)
    characters = [{"name": "Rat", "sheet": {"hp": 10}}]
    (entry,) = documents.objects(
        json.dumps({"format": documents.FORMAT, "version": version, "characters": characters})
    )
    assert [draft.sheet for draft in documents.read_own(yuimen.game, entry)] == [{"hp": hp}]


def test_a_campaign_file_may_lack_a_column_or_have_one_that_a_step_renames(yuimen, add_step, file_of):
    def rename(line):
        if line["table"] == "encounters.seat":
            line["row"]["away"] = line["row"].pop("absent", False)

    file = file_of(yuimen.campaign).state(format=1)
    file.members["tables/encounters.seat.jsonl"] = b"".join(
        b'{"campaign": 1, "name": "%s", "absent": true}\n' % seat.name.encode()
        for seat in yuimen.campaign.seats.all()
    )
    add_step(layout.FORMAT, rename)
    seats = unpack(file.zipped(), yuimen.campaign.owner_id).seats.all()
    assert {(seat.away, seat.own_dice) for seat in seats} == {(True, True)}
