"""The fights that are measured: a game's sample cast and two house rules, with a GM and six players."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice

import msgspec
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpResponse
from django.test import Client

from benchmarks.latency.routes import seed_dice
from encounters import access
from encounters.access import Viewer
from encounters.commands import roster
from encounters.commands.pipeline import lock_fight
from encounters.models import Campaign, Character, Checkpoint, Encounter, LogEntry, Receipt, new_uid
from encounters.store.steps import history
from rules.engine.game import AnyGame
from rules.engine.sample import SampleCharacter, in_words
from rules.registry import GAMES

GAME = GAMES["anima"]
PLAYERS = 6
# Nobody may fall during a run, or the fight would no longer be of the size that is reported.
LIFE = 5000


@dataclass(frozen=True)
class Table:
    campaign_id: int
    encounter_id: int
    cookies: dict[Viewer, dict[str, str]]
    """Of each person's browser: the GM's, then the players'."""


@transaction.atomic
def new_table(combatants: int = 12, game: AnyGame = GAME, cast: Sequence[SampleCharacter] = ()) -> Table:
    cast = cast or game.sample.characters
    owner = User.objects.create(username=new_uid())
    campaign = Campaign.objects.create(owner=owner, name="The marches", system=game.id)
    for rule in house_rules(game):
        campaign.abilities.create(definition=rule)
    cookies = {access.GM: _sign_in(owner)}
    picks = []
    heroes = cycle(each for each in cast if each.player)
    for number, hero in enumerate(islice(heroes, PLAYERS), 1):
        seat = campaign.seats.create(name=f"Player {number}")
        picks.append((_character(campaign, hero, f" {number}", kind="player", seat=seat), 1))
        response = HttpResponse()
        access.admit(response, campaign, seat)
        cookies[Viewer("play", seat)] = {name: each.value for name, each in response.cookies.items()}
    enemies = [each for each in cast if not each.player and each.copies]
    copies = (combatants - PLAYERS) // len(enemies)
    picks += [(_character(campaign, each, kind="enemy"), copies) for each in enemies]
    seed_dice(0)
    return Table(campaign.pk, roster.create_encounter(campaign, "The bridge", picks, start=True).pk, cookies)


def house_rules(game: AnyGame) -> list[dict[str, object]]:
    """A modifier and a trigger that everyone has."""
    statistic = "force" if game.id == "yuimen" else "attack"
    desperate = [{"to": statistic, "add": 2, "when": ["wounded"]}]
    shaken = [{"on": "hits", "do": [{"effect": {statistic: -1}, "rounds": 1, "who": "opponent"}]}]
    return [
        {"name": "Desperate", "everyone": True, "modifiers": desperate},
        {"name": "Shaken", "everyone": True, "triggers": shaken},
    ]


def _character(campaign: Campaign, sample: SampleCharacter, suffix: str = "", **fields: object) -> Character:
    name, sheet = in_words([sample.name, sample.sheet], lambda text: text.key)
    # In Saga, blows past the threshold knock out whatever the hit points.
    sturdy = {"hp": LIFE} | ({"printed": {"threshold": 999}} if campaign.system == "saga" else {})
    return campaign.characters.create(name=name + suffix, sheet=sheet | sturdy, **fields)


def _sign_in(user: User) -> dict[str, str]:
    client = Client()
    client.force_login(user)
    return {name: each.value for name, each in client.cookies.items()}


@transaction.atomic
def play_on(table: Table, entries: int) -> None:
    """Add about so many entries to the log, with everyone taking their default."""
    seed_dice(0)
    written = 0
    while written < entries:
        with lock_fight(table.encounter_id) as locked:
            play = locked.play
            if (attempt := play.attempt()).complete:
                play.confirm(play.fingerprint(attempt))
            else:
                play.apply_defaults(attempt)
        written += len(locked.written)


@transaction.atomic
def give_a_past(table: Table, steps: int, like: Table) -> None:
    """Leave what so many steps would have: an entry and a receipt each, and all the checkpoints kept."""
    encounter = Encounter.objects.get(pk=table.encounter_id)
    position = msgspec.json.decode(bytes(encounter.position))
    added = range(position["step"], position["step"] + steps)
    entries = LogEntry.objects.filter(encounter=like.encounter_id).values("kind", "detail", "public")
    LogEntry.objects.bulk_create(
        LogEntry(encounter=encounter, number=encounter.entry_count + number, step=step, round=0, **entry)
        for number, (step, entry) in enumerate(zip(added, cycle(entries)), 1)
    )
    Receipt.objects.bulk_create(Receipt(encounter=encounter, command=new_uid()) for _step in added)
    kept = Checkpoint.objects.filter(encounter=like.encounter_id).values("position", "deliberate", "edit")
    Checkpoint.objects.bulk_create(
        Checkpoint(encounter=encounter, step=step, **checkpoint)
        for step, checkpoint in zip(added[-history.STEPS_KEPT :], cycle(kept))
    )
    encounter.position = msgspec.json.encode(position | {"step": added.stop})
    encounter.entry_count += steps
    encounter.save()
