"""A campaign goes out as a file, and comes back as it was."""

import copy
import io
import random
import re
from urllib.parse import urljoin

import pytest
from asgiref.sync import async_to_sync
from django.contrib.auth import get_user_model
from django.test import Client

from encounters import access
from encounters.archives.tables import carried, rows_of
from encounters.archives.unpacking import unpack
from encounters.models import Campaign
from encounters.store import sheets
from tests.support.table import Screen


def imported(table, file):
    """The same table, as another GM finds it after an import."""
    twin = copy.copy(table)
    sheets._cached.clear()
    twin.campaign = unpack(file.zipped(), get_user_model().objects.create(username="Other").pk)
    twin.encounter_id = twin.campaign.encounters.latest("pk").pk
    twin.gm, twin.spectator = Screen(twin, access.GM), Screen(twin, access.SPECTATOR)
    twin.players = [Screen(twin, access.Viewer("play", seat)) for seat in twin.campaign.seats.all()]
    return twin


def logs(table):
    screens = (table.gm, *table.players, table.spectator)
    own = [{"audience": "gm"}, *({} for _ in screens[1:])]
    return [
        each.get("log/export/", format="json", **view).json() for each, view in zip(screens, own, strict=True)
    ]


def plain_values(campaign):
    """Read from the database, so as not to depend on what the file holds."""
    tables = carried()
    rows = rows_of(campaign, tables)
    return {
        table.label: list(rows[table.model].values(*(f.name for f in table.values if f.name != "position")))
        for table in tables
    }


def test_a_campaign_in_mid_fight_survives_export_and_import_unchanged(table, file_of):
    generator = random.Random(3)
    table.players[0].do("say", message="/w GM Écoute 🐀\N{LINE SEPARATOR}bien")
    table.gm.do("say", message="/roll 4d6kh3")
    for _ in range(4):
        table.play_at_random(generator)
    table.until(lambda _now: table.encounter.round >= 2)
    table.until_a_card()
    file = file_of(table.campaign)

    twin = imported(table, file)
    assert file_of(twin.campaign).members == file.members
    assert plain_values(twin.campaign) == plain_values(table.campaign)
    assert logs(twin) == logs(table)
    assert twin.fingerprint() == table.fingerprint()
    assert twin.encounter.heroes.count() == len(table.heroes)
    for each in (table, twin):
        each.confirm()
        each.undo()
        each.undo()
    assert twin.stored()[0]["checkpoint"] == table.stored()[0]["checkpoint"]


def test_a_portrait_and_a_map_are_served_the_same_after_an_import(illustrated, file_of):
    def pictures(table):
        addresses = re.findall(r'"([^"]+\.webp)[^"]*"', table.gm.html)
        assert {"/portraits/" in each for each in addresses} == {True, False}
        responses = [table.gm.client.get(urljoin(table.gm.base, each)) for each in addresses]
        assert {each.status_code for each in responses} == {200}
        return [each.content for each in responses]

    file = file_of(illustrated.campaign)
    twin = imported(illustrated, file)
    assert pictures(twin) == pictures(illustrated)
    assert twin.fight.board.layout == illustrated.fight.board.layout
    assert file_of(twin.campaign).members == file.members


def test_an_import_has_new_links_and_a_new_epoch_and_the_file_holds_none(yuimen, file_of):
    def secrets(table):
        campaign = table.campaign
        seats = campaign.seats.values_list("token", flat=True)
        return {campaign.join_token, campaign.spectator_token, *seats, table.encounter.epoch}

    file = file_of(yuimen.campaign)
    assert secrets(imported(yuimen, file)).isdisjoint(secrets(yuimen))
    assert [each for each in secrets(yuimen) if each.encode() in b"".join(file.members.values())] == []


@pytest.mark.parametrize("revealed", [False, True], ids=["in the open step", "in a checkpoint"])
def test_an_answer_still_belongs_to_its_player(yuimen, file_of, revealed):
    phil = yuimen.players[0]
    asked = next(each for each in yuimen.attempt().asked if each.question.who.player)
    phil.do("answer", phil.form(asked.question.key, asked.value), narration="I swing wide.")
    if revealed:
        yuimen.go_on()

    twin = imported(yuimen, file_of(yuimen.campaign))
    if revealed:
        twin.undo()
    twin.go_on()
    assert twin.encounter.entries.get(kind="narration", undone=False).author == twin.players[0].viewer.seat
    assert set(twin.encounter.streams.decode().split('"')) & {f"seat{phil.viewer.seat.pk}"} == set()


def test_a_file_holds_nothing_of_another_campaign(yuimen, new_table, file_of):
    before = file_of(yuimen.campaign).members
    new_table(yuimen.game).open().gm.do("say", message="Elsewhere")
    assert file_of(yuimen.campaign).members == before


def test_ended_fights_and_those_being_set_up_travel_too(yuimen, file_of):
    yuimen.gm.do("end")
    yuimen.open(start=False)
    twin = imported(yuimen, file_of(yuimen.campaign))
    assert sorted(twin.campaign.encounters.values_list("stage", flat=True)) == ["ended", "free", "setup"]
    twin.gm.do("start")


def test_a_file_that_is_older_than_a_field_gets_its_default(yuimen, file_of):
    file = file_of(yuimen.campaign)
    file.members["tables/encounters.seat.jsonl"] = (
        b'{"campaign": 1, "name": "A"}\n{"campaign": 1, "name": "B"}\n'
    )
    assert [seat.own_dice for seat in imported(yuimen, file).campaign.seats.all()] == [True, True]


async def body_of(response):
    return b"".join([chunk async for chunk in response])


def test_only_its_gm_exports_a_campaign_and_any_gm_imports_it(yuimen, new_table):
    address, other = f"/campaigns/{yuimen.campaign.pk}/export/", new_table(yuimen.game)
    assert address in yuimen.gm.client.get(f"/campaigns/{yuimen.campaign.pk}/settings/").text
    response = yuimen.gm.client.get(address, headers={"Accept-Encoding": "gzip"})
    assert response["Content-Disposition"].endswith('.riposte.zip"')
    data = async_to_sync(body_of)(response)

    assert other.gm.client.get(address).status_code == 403
    for client in (yuimen.players[0].client, yuimen.spectator.client, Client()):
        assert client.get(address).url.startswith("/accounts/")
        assert client.post("/campaigns/import/", {"file": io.BytesIO(data)}).url.startswith("/accounts/")
    assert Campaign.objects.count() == 2

    assert "/campaigns/import/" in other.gm.client.get("/").text
    assert (
        "is imported"
        in other.gm.client.post("/campaigns/import/", {"file": io.BytesIO(data)}, follow=True).text
    )
    assert other.campaign.owner.campaigns.count() == 2


def test_whispers_between_players_stay_out_of_the_file(yuimen, file_of):
    phil = yuimen.players[0]
    for message in ("/w GM For you", "/w Player 2 Between us"):
        phil.do("say", message=message)
    phil.post("read/", {"entry": yuimen.encounter.entries.latest("number").uid})
    yuimen.gm.do("say", message="Later")
    file = file_of(yuimen.campaign)
    assert [row["words"] for row in file.rows("encounters.logentry") if row["words"]] == ["For you", "Later"]
    page = imported(yuimen, file).players[0]
    assert "For you" not in page.get("recap/", after=re.search(r"after=(\w+)", page.html)[1]).text


def test_an_imported_seat_cannot_pass_for_the_gm(yuimen, file_of):
    yuimen.campaign.seats.filter(name="Player 1").update(name="MJ")
    yuimen.players[0].do("say", message="You all die")
    twin = imported(yuimen, file_of(yuimen.campaign))
    assert [seat.name for seat in twin.campaign.seats.all()] == ["Player 1", "Player 2"]
    assert "<b>Player 1</b> You all die" in twin.spectator.html


def test_a_campaign_imported_again_is_numbered(yuimen, file_of):
    file = file_of(yuimen.campaign)
    copies = [unpack(file.zipped(), yuimen.campaign.owner_id) for _ in range(2)]
    assert [each.name for each in copies] == ["Campaign (2)", "Campaign (3)"]


def test_awards_and_changes_that_wait_travel_with_the_campaign(yuimen, file_of):
    hero = yuimen.heroes[0]
    yuimen.gm.do("end")
    yuimen.gm.do("after-experience", points=7, who=hero.uid)
    hero.seat.submissions.create(character=hero, uid=hero.uid, before=b"{}", after=b'{"money":9}')
    twin = imported(yuimen, file_of(yuimen.campaign))
    twin.encounter_id = twin.campaign.encounters.get(stage="ended").pk
    assert "Awarded: 7 each" in twin.gm.html
    assert "<ins>9</ins>" in twin.gm.visit(f"/campaigns/{twin.campaign.pk}/submissions/").text
