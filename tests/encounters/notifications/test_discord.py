import io
import json
import zipfile

import pytest
from django.utils import timezone

from encounters.models import Notice, Webhook
from encounters.notifications import discord

TOKEN = "SecretToken-0123456789"
ADDRESS = f"https://discord.com/api/webhooks/123/{TOKEN}"


@pytest.fixture
def posting(yuimen_cast):
    table = yuimen_cast
    for character in table.heroes + table.enemies:
        character.sheet["hp"] = 5000
        character.save()
    table.gm.client.post(f"/campaigns/{table.campaign.pk}/gm/notices/discord/", {"address": f" {ADDRESS} "})
    return table.open([(table.heroes[0], 1), (table.enemies[0], 1)])


def end_the_round(table):
    number = table.fight.round
    table.until(lambda now: now.fight.round > number)


def posted(service):
    return [json.loads(each.body)["content"] for each in service.got if each.status < 300]


def test_a_round_is_posted_once_as_spectators_read_it_and_then_who_is_awaited(posting, service, send_all):
    posting.gm.do("present", who=posting.named("Rat").id, mask="Shadow")
    posting.gm.do("say", message="Xyzzy", secret="on")
    posting.players[0].do("say", message="/w gm Xyzzy")
    end_the_round(posting)
    send_all()
    send_all()
    log, awaited = posted(service)
    assert "**Shadow**" in log
    assert "Rat" not in log
    assert "Xyzzy" not in log
    assert awaited == "“Fight” waits for **Phil**."
    posting.undo()
    end_the_round(posting)
    send_all()
    assert [each for each in posted(service) if each.startswith("##")] == [log]


def test_a_round_that_is_undone_at_once_is_not_posted(posting, service, send_all):
    end_the_round(posting)
    posting.undo()
    send_all()
    assert not any(each.startswith("##") for each in posted(service))


def test_a_users_text_mentions_nobody_and_is_no_markup(posting, service, send_all):
    posting.players[0].do("say", message="@everyone <@1> **a** ||b||\n# c [d](https://e.example)")
    end_the_round(posting)
    send_all()
    assert json.loads(service.got[0].body)["allowed_mentions"] == {"parse": []}
    expected = "> \\@\u200beveryone \\<\\@\u200b1\\> \\*\\*a\\*\\* \\|\\|b\\|\\|\n> \\# c \\[d\\](https\\://e.example)"
    assert expected in posted(service)[0]


def test_a_long_round_is_split_and_goes_on_from_where_a_rate_limit_stopped_it(posting, service, send_all):
    posting.players[0].do("say", message="🗡" * 2500 + "_" * 2000)
    end_the_round(posting)
    service.answers += [(204, {}), (429, {"Retry-After": "30"})]
    send_all()
    assert (Notice.objects.get(kind="round").due_at - timezone.now()).seconds in range(25, 31)
    send_all()
    whole = posted(service)
    assert all(len(each.encode("utf-16-le")) <= 2 * discord.MAX_MESSAGE_LENGTH for each in whole)
    assert ("".join(whole).count("🗡"), "".join(whole).count("\\_")) == (2500, 2000)


def test_a_deleted_webhook_is_dropped_and_the_gm_is_told(posting, service, send_all):
    service.answers.append((404, {}))
    send_all()
    end_the_round(posting)
    assert not Notice.objects.exists()
    assert "no longer exists" in posting.gm.visit(f"/campaigns/{posting.campaign.pk}/gm/notices/").text


@pytest.mark.filterwarnings("ignore:StreamingHttpResponse")
def test_the_address_is_never_shown_logged_or_exported(posting, service, send_all, caplog):
    campaign, client = f"/campaigns/{posting.campaign.pk}/", posting.gm.client
    assert Webhook.objects.get().address == ADDRESS
    service.answers.append((400, {}))
    send_all()
    assert caplog.text
    archive = zipfile.ZipFile(io.BytesIO(b"".join(client.get(f"{campaign}export/"))))
    shown = [caplog.text, client.get(f"{campaign}gm/notices/").text]
    client.post(f"{campaign}gm/notices/discord/", {"remove": "on"})
    refused = client.post(f"{campaign}gm/notices/discord/", {"address": f"https://example.org/{TOKEN}"}).text
    assert "starts with https://discord.com" in refused
    assert not any(TOKEN in each for each in (*shown, refused))
    assert not any(TOKEN.encode() in archive.read(name) for name in archive.namelist())
