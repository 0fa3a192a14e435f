"""What each released version stored still opens, and plays on.

A folder holds one version's files, as tooling/formats.py wrote them. Each game's fight is stopped on a card
that awaits confirmation, with a modifier named Tailwind, a hidden enemy, a timed effect, a whisper and a
fogged map. From version 2, its campaign has a note, and a hero has a house rule.
"""

import gzip
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.apps import apps
from django.contrib.auth import get_user_model

from encounters.archives.unpacking import unpack
from encounters.store import sheets
from encounters.store.loaded import LoadedFight
from encounters.store.upkeep.upgrading import VERSIONED
from encounters.text import catalogue
from rules.engine.abilities.library import abilities_in
from rules.engine.values.text import Text
from tabletop.cli import main
from tests.formats.pending import assert_plays_on, totals_of
from tests.support.fights import seeded_roller
from tests.support.visitor import Visitor

HERE = Path(__file__).parent


def stored(pattern):
    paths = sorted(HERE.glob(f"*/{pattern}"))
    return pytest.mark.parametrize("path", paths, ids=[f"{path.parent.name}/{path.name}" for path in paths])


def assert_has_todays_columns(path):
    """It would not, had a released migration been edited instead of followed by another."""
    with closing(sqlite3.connect(path)) as database:
        for model in apps.get_models():
            columns = database.execute("SELECT name FROM pragma_table_info(?)", [model._meta.db_table])
            assert {name for (name,) in columns} == {field.column for field in model._meta.concrete_fields}


def assert_is_upgraded(path):
    with closing(sqlite3.connect(path)) as database:
        for model, versioned in VERSIONED.items():
            versions = database.execute(f"SELECT DISTINCT format FROM {model._meta.db_table}")
            assert set(versions) <= {(versioned.format.version,)}


@stored("database.sql.gz")
def test_a_database_restores_as_a_backup_and_its_fights_play_on(path, start_server, tmp_path):
    backup = tmp_path / "backup.sqlite3"
    with closing(sqlite3.connect(backup)) as database:
        database.executescript(gzip.decompress(path.read_bytes()).decode())
        fights = database.execute("SELECT id FROM encounters_encounter").fetchall()
    server = start_server()
    assert server.run("restore", backup).returncode == 0
    assert_has_todays_columns(server.data / "riposte.sqlite3")
    assert_is_upgraded(server.data / "riposte.sqlite3")
    gm = Visitor(server)
    gm.sign_in(server.new_sign_in_link())

    assert len(fights) >= 4
    for (fight,) in fights:
        assert_plays_on(gm, fight)
    assert "Traceback" not in server.log


def messages_in(value):
    if isinstance(value, dict):
        # A lone placeholder has nothing to translate.
        if value.get("is") == "text" and not re.fullmatch(r"\{\w+\}", value["key"]):
            yield Text(value["key"])
        value = list(value.values())
    for item in value if isinstance(value, list) else ():
        yield from messages_in(item)


@stored("*.riposte.zip")
def test_a_campaign_file_imports_reads_in_french_and_plays_on(path, db):
    sheets._cached.clear()
    with path.open("rb") as file:
        campaign = unpack(file, get_user_model().objects.create(username="GM").pk)
    encounter = campaign.encounters.get()

    cards = [json.loads(bytes(entry.detail)) for entry in encounter.entries.filter(kind="card")]
    package = f"rules.{campaign.system}"
    assert {text.key for text in messages_in(cards) if not catalogue.pattern(text, package, "fr")} == set()

    play, roller = LoadedFight(encounter).play, seeded_roller(0)
    assert play.attempt().complete
    pinned = json.loads((HERE / f"{path.parent.name}-totals.json").read_text(encoding="utf-8"))
    assert totals_of(play.attempt()) == pinned[campaign.system]
    assert not encounter.entries.filter(public=True, step__lt=encounter.first_step)
    while not (attempt := play.advance(roller)).over and attempt.fight.round < encounter.round + 3:
        assert attempt.fault is None
        if attempt.complete:
            play.confirm(play.fingerprint(attempt))
        else:
            play.apply_defaults(attempt)


@stored("*.riposte.zip")
def test_a_stored_fight_ends_into_free_play_with_its_map(path, db, client):
    owner = get_user_model().objects.create(username="GM")
    with path.open("rb") as file:
        campaign = unpack(file, owner.pk)
    client.force_login(owner)
    assert client.post(f"/fights/{campaign.encounters.get().pk}/gm/do/end/").status_code == 204
    table = client.get(f"/campaigns/{campaign.pk}/gm/", follow=True).text
    assert all(words in table for words in ("Free play", "map/tiles/", "Shadow"))
    assert "We hold the line." in client.get(f"/campaigns/{campaign.pk}/gm/story/export/").text


@pytest.mark.parametrize("path", sorted(HERE.glob("2/*.riposte.zip")), ids=lambda path: path.name)
def test_a_campaign_file_brings_its_note_and_its_house_rule(path, db):
    with path.open("rb") as file:
        campaign = unpack(file, get_user_model().objects.create(username="GM").pk)
    assert campaign.notes.get(title="The toll").text == "Two *coins* a head."
    assert campaign.abilities.get().read().name == "Knack"
    fight = LoadedFight(campaign.encounters.get(stage="running")).play.fight
    assert [each.name for each in abilities_in(fight.library)] == ["Knack"]


@stored("*-characters.json")
def test_a_file_of_characters_reads_whole(path, capsys):
    saved = json.loads(path.read_text(encoding="utf-8"))["characters"]
    assert main(["convert", str(path), "--system", path.name.partition("-")[0]]) == 0
    read = json.loads(capsys.readouterr().out)
    assert [(each["name"], each["sheet"]["hp"]) for each in read["characters"]] == [
        (each["name"], each["sheet"]["hp"]) for each in saved
    ]
    assert read["warnings"] == []
