"""What a command or a page asks of the database does not grow with the fight, the table or the log."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from encounters.models import LogEntry, Portrait, new_uid
from encounters.store.steps import history

CONFIRM = [
    "SELECT encounters_campaign",
    "SELECT auth_user",
    "SELECT encounters_campaign",
    "SELECT encounters_encounter",
    "SELECT encounters_seat",
    "SELECT encounters_character",
    "INSERT encounters_receipt",
    "INSERT encounters_checkpoint",
    "DELETE encounters_checkpoint",
    "INSERT encounters_logentry",
    "UPDATE encounters_encounter",
]


def queries(action):
    """The verb and the table of each."""
    with CaptureQueriesContext(connection) as captured:
        assert action().status_code in {200, 204}
    verb_and_table = r'(?:\d+ times:)?\s*(\w+) (?:.*?(?:FROM|INTO) )??"?([a-z]+_[a-z]+)\b"?[^."]'
    found = (re.match(verb_and_table, query["sql"], re.DOTALL) for query in captured)
    named = [f"{each[1]} {each[2]}" for each in found if each and "SAVEPOINT" not in each[0]]
    # A command that happens to end a round also stores how it ended.
    return [name for name in named if name != "INSERT exports_closing"]


def command(screen, name, data):
    return queries(lambda: screen.post(f"do/{name}/", data, x_command_id=new_uid()))


@pytest.fixture
def tables(new_table, game):
    """A duel; and a crowd with more seats, portraits and a longer log. Both are at a card."""
    small, large = new_table(game), new_table(game)
    for character in small.heroes + small.enemies + large.heroes + large.enemies:
        character.sheet["hp"] = 5000
        character.save()
    for character in large.heroes + large.enemies:
        Portrait.of(character, character.uid.encode()).save()
    for number in range(10):
        large.campaign.seats.create(name=f"Guest {number}")
    small.open([(small.heroes[0], 1), (small.enemies[0], 1)])
    large.open([*((hero, 1) for hero in large.heroes), (large.enemies[0], 15)])
    with large.locked() as locked:
        locked.written += [LogEntry(kind="chat", words="Hello", round=1) for _entry in range(300)]
    for table in small, large:
        table.until_a_card()
    return small, large


def test_each_command_and_page_makes_the_same_queries_in_a_duel_as_in_a_crowd(tables):
    def asked(table):
        gm, player = table.gm, table.players[0]
        return {
            "say": command(player, "say", {"message": "/roll d6"}),
            "confirm": command(gm, "confirm", {"card": table.fingerprint()}),
            "undo": command(gm, "undo", {"step": table.step}),
            # If the dice have it end the round, the players are called to declare.
            "skip": [
                each
                for each in command(gm, "skip", {"step": table.step})
                if each != "SELECT encounters_subscription"
            ],
            "pages": [queries(screen.get) for screen in (gm, player, table.spectator)],
        }

    small, large = tables
    assert asked(large) == asked(small)


def test_a_confirm_reads_its_fight_once(yuimen, monkeypatch):
    yuimen.until_a_card()
    monkeypatch.setattr(history, "STEPS_KEPT", 1)
    assert command(yuimen.gm, "confirm", {"card": yuimen.fingerprint()}) == CONFIRM
