"""What a table is given before the soak plays at it. Each request may be sent twice."""

import json
from base64 import urlsafe_b64encode

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from lxml import html

from rules.registry import GAMES
from tests.encounters.maps.exports import vault

HOUSE_RULE = "Knack"


def turn_on_notices(table):
    """Discord for the campaign, and Web Push for the GM and each player."""
    address = {"address": f"https://discord.com{webhook_path(table.campaign)}"}
    assert table.gm.device.post(f"{table.campaign}gm/notices/discord/", address).status == 200
    key = ec.generate_private_key(ec.SECP256R1()).public_key()
    subscription = {
        "endpoint": "https://fcm.googleapis.com/fcm/send/device",
        "p256dh": urlsafe_b64encode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)),
        "auth": urlsafe_b64encode(bytes(16)),
    }
    for page, role in [(table.gm, "gm"), *((player, "play") for player in table.players)]:
        assert page.device.post(f"{table.campaign}{role}/notices/on/", subscription).status == 204


def webhook_path(campaign):
    return f"/api/webhooks/{campaign.split('/')[2]}/token"


def write_house_rule(table, system):
    """A bonus for everyone."""
    gm, path = table.gm.device, f"{table.campaign}abilities/new/"
    statistic = next(iter(GAMES[system].abilities.vocabulary.statistics))
    fields = [("name", HOUSE_RULE), ("rules", json.dumps({"modifiers": [{"to": statistic, "add": 1}]}))]
    holders = html.fromstring(gm.get(path).text).xpath("//input[@name='holders']/@value")
    assert HOUSE_RULE in gm.post(path, [*fields, *(("holders", uid) for uid in holders)]).text


def abilities_in_play(system):
    """The names of the house rule, and of the sample's feats, powers and spells."""
    sheets = [each.sheet for each in GAMES[system].sample.characters]
    kinds = ("abilities", "spells", "techniques", "powers")
    held = (each for sheet in sheets for kind in kinds for each in sheet.get(kind, ()))
    return {HOUSE_RULE, *(each if isinstance(each, str) else each["name"].key for each in held)}


def lay_map(table):
    """A hall of 8 × 8 cells, and behind its door a vault of 4 × 8."""
    path = f"{table.gm.path}map/upload/"
    reply = table.gm.device.insist(lambda gm: gm.upload(path, "Vault.uvtt", vault(), fogged="on", sight="on"))
    assert reply.status == 204, reply.text
