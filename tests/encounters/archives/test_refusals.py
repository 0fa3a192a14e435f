"""A file that cannot be imported leaves nothing behind, and the message names the cause."""

import copy
import html
import io
import json
import random
import zipfile

import pytest
from django.apps import apps
from django.db import transaction

from encounters.archives import layout
from encounters.archives.unpacking import unpack
from rules.engine.values.text import Refusal


@pytest.fixture
def file(illustrated, file_of):
    return file_of(illustrated.campaign)


def census():
    return {model: model.objects.count() for model in apps.get_models()}


@pytest.fixture
def refusal(yuimen):
    def upload(data):
        before = census()
        response = yuimen.gm.client.post("/campaigns/import/", {"file": data})
        assert response.status_code == 422
        assert census() == before
        return html.unescape(response.text)

    return upload


SPOILED = [
    ("campaign", {"system": "chess"}, "does not have the game “chess”"),
    ("campaign", {"options": {"luck": 1}}, "campaign.jsonl, line 1: there is no field “luck”"),
    ("campaign", {"own_dice": "some"}, "own_dice: Value 'some' is not a valid choice"),
    ("campaign", {"join_token": "chosen"}, "“join_token” is unknown here"),
    ("campaign", {"created_at": "2026-01-01T00:00:00"}, "created_at: the date has no time zone"),
    ("campaign", {"format": 99}, "newer version"),
    ("seat", {"name": "x" * 41}, "at most 40 characters"),
    ("seat", {"name": "a\0b"}, "null character"),
    ("seat", {"away": "yes"}, "away: true or false is expected, not text"),
    ("character", {"seat": 3}, "points to a record that is not in the file"),
    ("character", {"uid": "../x"}, "“uid” does not agree"),
    ("character", {"uid": "absent"}, "“encounter” does not agree"),
    ("character", {"sheet": {"hp": "many"}}, "character.jsonl, line 1: in “hp”, a whole number"),
    ("character", {"orders": ["dodge"]}, "orders: a table of fields is expected"),
    ("storedsheet", {"sheet": '{"hp": 1}'}, "“key” does not agree"),
    ("encounter", {"round": 2_000_000_000}, "“round” does not agree"),
    ("encounter", {"entry_count": 0}, "logentry.jsonl, line 1: “number” does not agree"),
    ("encounter", {"position": "{}"}, "“checkpoint” is missing"),
    ("encounter", {"awaited": {"someone": "long ago"}}, "encounter.jsonl, line 1: "),
    ("checkpoint", {"step": 9999}, "“step” does not agree"),
    ("logentry", {"detail": '{"cast": 3}'}, "logentry.jsonl, line 1: in “cast”, a table of fields"),
    ("logentry", {"detail": {"file": "../elsewhere"}}, "damaged"),
    ("logentry", {"number": 2}, "contradict each other"),
    ("portraits.portrait", {"image": "<svg/>"}, "Its picture is damaged"),
    ("portraits.portrait", {"digest": "a/b"}, "“digest” does not agree"),
    ("maps.maptile", {"webp": "RIFF"}, "Its picture is damaged"),
    ("maps.battlemap", {"plan": '{"columns": 9999, "rows": 1}'}, "would have 9999 × 1"),
    ("maps.battlemap", {"key": "another"}, "“terrain” does not agree"),
]


def test_a_spoiled_record_is_refused_with_its_place_and_cause(file, refusal):
    for label, values, cause in SPOILED:
        spoiled = copy.deepcopy(file).change(label if "." in label else f"encounters.{label}", **values)
        page = refusal(spoiled.zipped())
        assert cause in page
        assert "`" not in page


def test_another_kind_of_file_is_named_for_what_it_is(file, refusal):
    assert "not a campaign file" in refusal(io.BytesIO(b"name;hp\nRat;10\n"))
    assert "riposte restore" in refusal(io.BytesIO(b"SQLite format 3\0" + bytes(99)))
    assert "is empty" in refusal(io.BytesIO())
    assert "damaged or incomplete" in refusal(io.BytesIO(file.zipped().getvalue()[:-40]))
    assert "not a campaign file" in refusal(file.zipped(zipfile.ZIP_BZIP2))
    del file.members["tables/encounters.seat.jsonl"]
    assert "damaged or incomplete" in refusal(file.zipped())
    assert "newer version" in refusal(file.state(tables={"encounters.campaign": 1, "auth.user": 1}).zipped())
    assert "newer version" in refusal(file.state(format=99).zipped())
    assert "not a campaign file" in refusal(file.state(kind="other").zipped())
    assert "manifest.json is not that of a campaign file" in refusal(file.state(format=None).zipped())


def test_a_file_past_a_limit_is_refused_before_any_of_it_is_unpacked(file, refusal, monkeypatch):
    file.members["padding"] = bytes(3 * layout.MEGABYTE)
    packed, stored = file.zipped(), file.zipped(zipfile.ZIP_STORED)
    monkeypatch.setattr(layout, "MAX_FILE_SIZE", layout.MEGABYTE)
    monkeypatch.setattr(layout, "MAX_UNPACKED_SIZE", 2 * layout.MEGABYTE)
    monkeypatch.delattr(zipfile.ZipFile, "open")
    assert "unpacks to more than 2 MB" in refusal(packed)
    assert "Nothing was imported. A campaign file is at most 1 MB." in refusal(stored)


def test_a_campaign_that_no_import_would_take_is_not_exported(yuimen, monkeypatch):
    monkeypatch.setattr(layout, "MAX_ROWS", 3)
    page = yuimen.gm.client.get(f"/campaigns/{yuimen.campaign.pk}/export/", follow=True)
    assert "too large for one file" in page.text


def test_a_file_that_was_unzipped_and_edited_on_windows_and_zipped_in_its_folder_still_imports(yuimen, file):
    file.members = {f"Our campaign/{name}": content for name, content in file.members.items()}
    for name in ("Our campaign/manifest.json", "Our campaign/tables/encounters.seat.jsonl"):
        file.members[name] = b"\xef\xbb\xbf" + file.members[name].replace(b"\n", b"\r\n") + b"\r\n"
    file.members["__MACOSX/Our campaign/._manifest.json"] = b"\0"
    assert unpack(file.zipped(), yuimen.campaign.owner_id).encounters.get().round == 2


def spoil(value, generator):
    if isinstance(value, str) and value.startswith("{"):
        return json.dumps(spoil(json.loads(value), generator))
    if isinstance(value, dict | list) and value and generator.random() < 0.9:
        place = generator.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[place] = spoil(value[place], generator)
        return value
    return generator.choice([None, -1, 0, 3, 2**70, 1.5, "", "x", "\ud800", [], {}, True])


def test_a_file_spoiled_at_random_is_refused_or_gives_a_campaign_that_works(yuimen, file):
    generator, members, refused = random.Random(5), dict(file.members), 0
    labels = sorted(json.loads(members["manifest.json"])["tables"])
    for attempt in range(100):
        file.members = dict(members)
        rows = file.rows(label := generator.choice(labels))
        line = generator.randrange(len(rows))
        field = generator.choice(list(rows[line]))
        file.change(label, line + 1, **{field: spoil(rows[line][field], generator)})
        data = bytearray(file.zipped().getvalue())
        if attempt % 3 == 0:
            data[generator.randrange(len(data))] = generator.randrange(256)
        with transaction.atomic():
            try:
                campaign = unpack(io.BytesIO(data), yuimen.campaign.owner_id)
            except Refusal:
                refused += 1
                continue
            fight = f"/fights/{campaign.encounters.get().pk}/gm/"
            for page in (f"/campaigns/{campaign.pk}/", fight, f"{fight}log/export/?audience=gm"):
                assert yuimen.gm.client.get(page).status_code == 200
            transaction.set_rollback(True)
    assert 50 < refused < 100
