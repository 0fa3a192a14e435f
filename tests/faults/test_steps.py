"""Faults that need no server: in the rules, halfway through a command's writes, or over time."""

import sqlite3
from datetime import timedelta

import pytest
from django.apps import apps
from django.core import serializers
from django.db import OperationalError, connection
from django.utils import timezone

from encounters.models import Campaign, Encounter, Receipt
from encounters.realtime import heartbeat
from encounters.store.upkeep import housekeeping
from rules.engine.play import checkpoint
from rules.registry import GAMES
from tests.support.table import LiveTable


@pytest.fixture(params=GAMES)
def table(db, request):
    """At a card that waits for the GM, in a fight that will outlast the test."""
    table = LiveTable(GAMES[request.param], [])
    for character in table.heroes + table.enemies:
        character.sheet["hp"] = 5000
        character.save()
    table.open().until_a_card()
    return table


def everything():
    models = apps.get_app_config("encounters").get_models()
    return serializers.serialize("json", [row for model in models for row in model.objects.all()])


@pytest.fixture
def broken(table, monkeypatch):
    """The step after the card does some damage, and then raises."""
    step, card = type(table.game).step, checkpoint.save(table.fight)
    faulty = []

    def break_once(game, fight):
        if not faulty and checkpoint.save(fight) != card:
            faulty.append(checkpoint.save(fight))
        if checkpoint.save(fight) in faulty:
            fight.present[0].name = "Half done"
            raise ZeroDivisionError
        return step(game, fight)

    monkeypatch.setattr(type(table.game), "step", break_once)
    confirmed = table.fingerprint()
    table.confirm()
    assert "The rules hit a fault" in table.gm.html
    for screen in (table.gm, *table.players, table.spectator):
        assert "Half done" not in screen.html
    table.players[0].do("say", message="Are we still on?")
    return confirmed


def test_a_step_whose_rules_raise_can_be_skipped(table, broken):
    table.gm.do("skip", step=table.step)
    assert "The rules hit a fault" not in table.gm.html
    table.go_on()


def test_a_step_whose_rules_raise_can_be_undone(table, broken):
    table.undo()
    assert table.fingerprint() == broken


def test_a_disk_that_fills_at_any_write_leaves_no_trace_of_the_command(table):
    before, card, refusals = everything(), table.fingerprint(), 0
    table.gm.client.raise_request_exception = False

    def fill_up(execute, sql, *arguments):
        writes.append(sql.startswith(("INSERT", "UPDATE", "DELETE")))
        if writes[-1] and sum(writes) > refusals:
            cause = sqlite3.OperationalError()
            cause.sqlite_errorcode = sqlite3.SQLITE_FULL
            raise OperationalError from cause
        return execute(sql, *arguments)

    while True:
        writes = []
        with connection.execute_wrapper(fill_up):
            response = table.gm.post("do/confirm/", {"card": card}, x_command_id="one", hx_request="true")
        if response.status_code == 204:
            break
        assert (response.status_code, "disk is full" in response.text) == (503, True)
        assert everything() == before
        refusals += 1
    assert refusals >= 4
    assert table.fingerprint() != card


def test_receipts_go_once_their_fight_has_been_still_for_a_week(db):
    tables = [LiveTable(GAMES["yuimen"], []).open() for _ in range(2)]
    for table, days in zip(tables, (6, 8), strict=True):
        table.gm.post("do/say/", {"message": "Hello"}, x_command_id="one")
        Encounter.objects.filter(pk=table.encounter_id).update(updated_at=timezone.now() - timedelta(days))
    housekeeping.tidy()
    assert [receipt.encounter_id for receipt in Receipt.objects.all()] == [tables[0].encounter_id]


def test_long_command_ids_that_start_alike_are_not_taken_for_repeats(db):
    table = LiveTable(GAMES["yuimen"], []).open()
    for last in "aba":
        table.gm.post("do/say/", {"message": "Hello"}, x_command_id="x" * 100 + last)
    assert table.encounter.entries.filter(words="Hello").count() == 2


@pytest.mark.parametrize("change", [{"password": "another"}, {"is_active": False}])
def test_a_heartbeat_ends_the_socket_of_a_gm_who_is_shut_out_and_no_one_elses(db, change):
    table = LiveTable(GAMES["yuimen"], []).open()
    campaign, session = Campaign.objects.select_related("owner").get(), table.gm.client.session.session_key
    listeners = [
        heartbeat.Listener(None, campaign, table.encounter_id, screen.viewer, session)
        for screen in (table.gm, table.players[0])
    ]

    def kept():
        return [beat is not None for _listener, beat in heartbeat._read_beats(listeners)]

    assert kept() == [True, True]
    type(campaign.owner).objects.update(**change)
    assert kept() == [False, True]
