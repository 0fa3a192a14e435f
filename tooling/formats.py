"""Write the files of tests/formats/ for today's version: python -m tooling.formats

Once that version is released, its files are never written again.
"""

import gzip
import io
import json
import os
import random
import secrets
import tempfile
from importlib import import_module
from typing import Any

import django
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connection
from django.test.utils import setup_test_environment
from PIL import Image

from rules.engine.game import AnyGame
from rules.registry import GAMES
from tooling.compilation import ROOT, compile_if_stale

FOLDERS = ROOT / "tests" / "formats"
VERSION = 2
"""The folder to write. Raise it with the first change to any format after a release."""


def stopped_fight(game: AnyGame) -> Any:
    """In its second round, on a card that awaits confirmation, with something of each kind that is stored."""
    from encounters.models import Portrait

    table = import_module("tests.support.table").LiveTable(game, [])
    for character in table.heroes + table.enemies:
        character.sheet["hp"] = 4 * character.sheet["hp"]
        character.save()
    picture = io.BytesIO()
    Image.linear_gradient("L").save(picture, "WEBP")
    Portrait.of(table.heroes[0], picture.getvalue()).save()
    table.open([(each, 1) for each in table.heroes] + [(each, 2) for each in table.enemies])

    gm, player = table.gm, table.players[0]
    for message in ("/w GM Is the bridge sound?", "/me We hold the line.", "/roll 4d6kh3 # omen"):
        player.do("say", message=message)
    table.campaign.notes.create(title="The toll", text="Two *coins* a head.", for_all=True)
    statistic = next(iter(game.abilities.vocabulary.statistics))
    rule = {"name": "Knack", "rules": json.dumps({"modifiers": [{"to": statistic, "add": 1}]})}
    gm.client.post(
        f"/campaigns/{table.campaign.pk}/abilities/new/", rule | {"holders": [table.heroes[0].uid]}
    )
    enemy = next(fighter for fighter in reversed(table.fight.present) if not fighter.player)
    gm.do("present", who=enemy.id, hidden="on", mask="Shadow")
    gm.do("add-effect", who=table.heroes[0].uid, name="Blessing", rounds=9)
    gm.post("map/upload/", {"file": SimpleUploadedFile("Bridge.webp", picture.getvalue()), "fogged": "on"})
    table.until(lambda now: now.fight.round == 2)
    while not (rolls := [roll for card in table.until_a_card().fight.record.cards for roll in card.rolls]):
        table.confirm()
    gm.do("modify", roll=rolls[0].key, label="Tailwind", value=1)
    table.until(lambda now: now.complete)
    return table


def write() -> None:
    from django.contrib.auth import get_user_model
    from django.contrib.sessions.models import Session

    from encounters.archives.packing import pack

    folder, totals = FOLDERS / str(VERSION), {}
    folder.mkdir(exist_ok=True)
    call_command("migrate", verbosity=0)
    owner = get_user_model().objects.create(username="GM", is_superuser=True)
    for game in GAMES.values():
        table = stopped_fight(game)
        totals[game.id] = import_module("tests.formats.pending").totals_of(table.attempt())
        characters = table.gm.client.get(f"/campaigns/{table.campaign.pk}/characters.json")
        (folder / f"{game.id}-characters.json").write_bytes(characters.content)
        with (folder / f"{game.id}.riposte.zip").open("wb") as file:
            pack(table.campaign, file)
        table.campaign.owner = owner
        table.campaign.save()
    get_user_model().objects.exclude(pk=owner.pk).delete()
    Session.objects.all().delete()
    dump = "\n".join(connection.connection.iterdump())
    (folder / "database.sql.gz").write_bytes(gzip.compress(dump.encode(), mtime=0))
    (FOLDERS / f"{VERSION}-totals.json").write_text(json.dumps(totals, indent=1) + "\n", encoding="utf-8")


def main() -> None:
    compile_if_stale()
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="tabletop.settings",
            RIPOSTE_DATA=data,
            RIPOSTE_RATE_LIMITS="off",
            DATABASE_URL="",
            REDIS_URL="",
        )
        secrets.randbelow = random.Random(3).randrange  # type: ignore[assignment]
        django.setup()
        setup_test_environment()
        write()
        connection.close()


if __name__ == "__main__":
    main()
