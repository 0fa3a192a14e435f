"""From one real server to another."""

import io
import re

from encounters.archives.unpacking import unpack
from tests.support.visitor import Visitor


def upload(gm, data):
    return gm.upload("/campaigns/import/", "campaign.zip", data)


def test_a_campaign_moves_from_sqlite_to_postgresql_and_back(
    postgres_url, start_server, yuimen, illustrated, file_of
):
    yuimen.players[0].do("say", message="/w GM Écoute 🐀")
    file = file_of(yuimen.campaign)
    server = start_server(env={"DATABASE_URL": postgres_url})
    gm = Visitor(server)
    gm.sign_in(server.sign_in_link)

    spoiled = file_of(yuimen.campaign).change("encounters.logentry", number=2)
    assert "contradict each other" in upload(gm, spoiled.zipped().getvalue()).text
    campaign = upload(gm, file.zipped().getvalue())
    fight = re.search(r"/fights/\d+/gm/", campaign.text)[0]
    assert "Écoute 🐀" in gm.get(fight).text
    assert gm.get(f"{fight}log/post/?round=1").text == yuimen.gm.get("log/post/", round=1).text

    back = gm.get(f"{campaign.url}export/", {"Accept-Encoding": "gzip"}).body
    yuimen.campaign.owner.campaigns.update(name="The original")
    assert file_of(unpack(io.BytesIO(back), yuimen.campaign.owner_id)).content() == file.content()
    assert "Traceback" not in server.log
