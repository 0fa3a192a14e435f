"""Every route, command and socket, tried by each kind of visitor. A new one fails here until it is listed."""

import copy
import io
import re
from http.cookies import SimpleCookie

import pytest
from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver
from PIL import Image

from encounters.commands.registry import COMMANDS
from encounters.models import Batch, Portrait
from encounters.play_by_post.waiting import feed_key
from encounters.realtime.consumer import EXPELLED
from encounters.routing import websocket_urlpatterns
from rules.registry import GAMES
from tabletop.accounts.models import Invitation, SignInLink
from tabletop.asgi import application
from tests.support.table import LiveTable

# The GM also owns the server. The rival is the GM of another table, where they hold every kind of link.
VISITORS = ("gm", "play", "watch", "rival", "stranger")
ROLES = VISITORS[:3]

FIGHT, CAMPAIGN = "fights/<encounter_id>/", "campaigns/<campaign_id>/"
DO, BATCH = f"{FIGHT}<role>/do/", f"{CAMPAIGN}import/<uid>/"


def under(prefix, names):
    """A dot stands for the prefix itself."""
    return [prefix + name.removeprefix(".") for name in names.split()]


# Who gets in. Where the address has a <role>, each of them gets in under their own role alone.
ACCESS = {
    VISITORS: [
        *under(
            "", "healthz manifest.webmanifest worker.js preferences/language/ preferences/theme/ waiting/"
        ),
        *under("accounts/", "sign-in/ sign-out/ sign-in/<token>/ welcome/<token>/"),
        "join/<token>/<digest>.webp",
        *under("", "join/<token>/ seat/<token>/ watch/<token>/ feeds/<seat_id>/<key>/<language>/"),
    ],
    # A player is taken on to their own home page.
    ("gm", "rival", "play"): [""],
    ("gm", "rival"): under("", "accounts/ samples/<system>/ campaigns/import/"),
    ROLES: [
        *under(CAMPAIGN, "<role>/ portraits/<digest>.webp"),
        *under(f"{CAMPAIGN}<role>/", "story/ story/export/ notes/<note>.webp"),
        *under(f"{FIGHT}<role>/", ". refetch/ log/ log/post/ log/export/"),
        *under(f"{FIGHT}<role>/map/", "tiles/<column>-<row>.webp measure/ survey/"),
    ],
    ("gm", "play"): [
        *under(DO, "gear-move/ gear-add/ check/ check-answer/"),
        f"{CAMPAIGN}<role>/submissions/<character_uid>.webp",
        *under(DO, "answer/ unqueue/ dice/ say/ reword/ map-drop/ map-ping/ defend-all/"),
    ],
    ("play",): [
        *under(f"{CAMPAIGN}play/new-character/", ". figures/ import/"),
        *under(f"{CAMPAIGN}play/characters/<character_uid>/", ". figures/ portrait/ withdraw/"),
        *under(f"{CAMPAIGN}play/notices/", ". on/ off/"),
        f"{FIGHT}play/notices/seen/",
        *under(f"{CAMPAIGN}play/", "seat/ orders/"),
        *under(f"{FIGHT}play/", "odds/ recap/ read/"),
        *under(f"{FIGHT}play/dialogs/", "question/ preview/ reword/ rule/ journal/ note/ character/"),
        *under(f"{FIGHT}play/dialogs/", "fields/ working/"),
        *under(DO, "own-dice/ map-ask/ map-swing/"),
    ],
    ("watch",): under(f"{FIGHT}watch/dialogs/", "rule/ journal/ note/ working/"),
    ("gm",): [
        f"{CAMPAIGN}submissions/",
        *under(f"{DO}after-", "loot/ experience/ rest/ undo/ next/"),
        *under("accounts/", "gms/ gms/<pk>/deactivate/ gms/<pk>/reactivate/ invitations/<pk>/revoke/"),
        *under(CAMPAIGN, ". rest/undo/ settings/ delete/ export/ characters.json fights/new/"),
        *under(f"{CAMPAIGN}{FIGHT}", "rename/ delete/"),
        *under(CAMPAIGN, "invite/ invite/renew/players/ invite/renew/spectators/ seats/"),
        *under(f"{CAMPAIGN}seats/<seat_id>/", "rename/ away/ back/ renew/ remove/"),
        *under(f"{CAMPAIGN}characters/", "new/player/ new/enemy/ samples/ figures/"),
        *under(f"{CAMPAIGN}characters/<character_id>/", ". duplicate/ archive/ restore/ portrait/ items/"),
        *under(f"{CAMPAIGN}abilities/", ". new/ try/ export/ import/ <ability_id>/ <ability_id>/delete/"),
        *under(CAMPAIGN, "import/ import/template.<suffix>"),
        *under(f"{CAMPAIGN}gm/notices/", ". on/ off/ discord/"),
        f"{FIGHT}gm/notices/seen/",
        *under(BATCH, ". discard/"),
        *under(f"{BATCH}<candidate_id>/", ". leave-out/ keep/ portrait.webp"),
        *under(f"{FIGHT}gm/", "odds/ fighters/<fighter_id>/sheet/ map/upload/"),
        *under(f"{FIGHT}gm/simulate/", ". progress/ <run_id>/cancel/"),
        *under(
            f"{FIGHT}gm/dialogs/", "question/ preview/ fighter/ newcomers/ reword/ rule/ map/ undo/ rest/"
        ),
        *under(DO, "start/ confirm/ undo/ skip/ prolong/ end/ reopen/ nudge/ defaults/ accept/ send-back/"),
        *under(DO, "modify/ strike/ reroll/ override/ add/ remove/ move/ present/ values/"),
        *under(f"{FIGHT}gm/dialogs/", "journal/ note/"),
        *under(DO, "show/ withdraw/ map-reuse/ map-keep/ map-forget/"),
        *under(f"{CAMPAIGN}notes/", ". new/ <note_id>/ <note_id>/delete/"),
        *under(f"{CAMPAIGN}{FIGHT}notes/", ". new/"),
        *under(f"{CAMPAIGN}characters/<character_id>/notes/", ". new/"),
        *under(DO, "add-effect/ end-effect/ pause/ resume/ initiative/ rest/ dismiss/"),
        *under(DO, "flee/ yield/ check-ask/ check-late/ check-close/"),
        f"{FIGHT}gm/dialogs/ask_check/",
        *under(f"{DO}squad-", "order/ form/ row/ initiative/"),
        *under(f"{FIGHT}gm/dialogs/", "squad/ adjust/ squad_row/ fields/ working/"),
        *under(f"{DO}map-", "blank/ line-up/ grant/ retarget/"),
        *under(f"{DO}map-", "scale/ remove/ place/ gather/ lift/ resize/ door/ fog/"),
        *under(f"{DO}map-", "shift/ draw/ erase/ convert/ slide/ light/ dark/ sight/ look/ unexplore/"),
    ],
}
SOCKETS = under("live/<campaign_id>/<role>/<language>/", "<encounter_id>/")
LINKS = [route for route in ACCESS[VISITORS] if "<token>" in route or "<key>" in route]


def routes(patterns, prefix=""):
    for each in patterns:
        route = prefix + re.sub(r"<\w+:", "<", str(each.pattern))
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, route)
        else:
            yield from (route.replace("<name>", name) for name in (COMMANDS if "<name>" in route else [""]))


def test_every_route_command_and_socket_is_listed():
    listed = [route for each in ACCESS.values() for route in each]
    assert sorted(routes(get_resolver().url_patterns)) == sorted(listed)
    assert sorted(routes(websocket_urlpatterns)) == sorted(SOCKETS)


class Site:
    """A table with one of everything that an address can name, and its five visitors."""

    def __init__(self):
        table, other = (LiveTable(GAMES["yuimen"], []).open() for _ in range(2))
        campaign, owner, hero = table.campaign, table.campaign.owner, table.heroes[0]
        owner.is_superuser = True
        owner.save()
        picture = io.BytesIO()
        Image.new("RGB", (400, 400)).save(picture, "webp")
        table.gm.post(
            "map/upload/", {"file": SimpleUploadedFile("map.webp", picture.getvalue()), "across": 8}
        )
        portrait = Portrait.of(hero, picture.getvalue())
        portrait.save()
        batch = Batch.objects.create(campaign=campaign)
        candidate = batch.candidates.create(
            name="Rat", sheet=hero.sheet, start={}, warnings=[], to_check=False, portrait=picture.getvalue()
        )
        run = table.encounter.simulations.create(fights=200, round=1, step=0)
        note = campaign.notes.create(title="Letter", picture=picture.getvalue(), for_all=True)
        hero.seat.submissions.create(
            character=hero, uid=hero.uid, before=b"{}", after=b"{}", picture=picture.getvalue()
        )
        self.values = {
            "character_uid": hero.uid,
            "ability_id": campaign.abilities.create(definition={"name": "Rage"}).pk,
            "note": note.uid,
            "note_id": note.pk,
            "campaign_id": campaign.pk,
            "encounter_id": table.encounter_id,
            "character_id": hero.pk,
            "seat_id": hero.seat.pk,
            "fighter_id": table.fight.present[-1].id,
            "candidate_id": candidate.pk,
            "run_id": run.pk,
            "pk": other.campaign.owner_id,
            "uid": batch.uid,
            "digest": portrait.digest,
            "key": feed_key(hero.seat),
        } | {"system": "yuimen", "language": "en", "suffix": "csv", "column": 0, "row": 0}
        self.tokens = {
            "join": campaign.join_token,
            "seat": hero.seat.token,
            "watch": campaign.spectator_token,
            "sign-in": SignInLink.issue(user=owner),
            "welcome": Invitation.issue(guest="Jo"),
        }
        self.cookies = {
            "gm": table.gm.client.cookies,
            "play": table.players[0].client.cookies,
            "watch": table.spectator.client.cookies,
            "rival": other.gm.client.cookies,
            "stranger": SimpleCookie(),
        }
        for role, token in (("play", other.heroes[0].seat.token), ("watch", other.campaign.spectator_token)):
            for each in (campaign, other.campaign):
                self.cookies["rival"][f"riposte_{role}_{each.pk}"] = token
        self.other, self.client = other, Client()

    def address(self, route, **values):
        token = next((token for kind, token in self.tokens.items() if f"{kind}/<token>" in route), "")
        values = self.values | {"token": token} | values
        return "/" + re.sub(r"<(\w+)>", lambda name: str(values[name[1]]), route)

    def visit(self, visitor, address):
        """Whether a GET or a POST gets in, and whether either writes anything. Both are then undone."""
        gets_in = writes = False
        for request in (self.client.get, self.client.post):
            self.client.cookies = copy.deepcopy(self.cookies[visitor])
            with transaction.atomic(), CaptureQueriesContext(connection) as queries:
                response = request(address)
                transaction.set_rollback(True)
            assert response.status_code < 500
            sent_to_sign_in = response.get("Location", "").startswith("/accounts/sign-in/?next=")
            gets_in |= response.status_code not in {403, 404, 405, 410} and not sent_to_sign_in
            writes |= any(query["sql"].startswith(("INSERT", "UPDATE", "DELETE")) for query in queries)
        return gets_in, writes


@pytest.fixture
def site(db):
    return Site()


@pytest.mark.parametrize("allowed", ACCESS, ids="+".join)
def test_only_those_listed_get_in_and_the_others_change_nothing(site, allowed):
    wrong = []
    for route in ACCESS[allowed]:
        for role in ROLES if "<role>" in route else [None]:
            for visitor in VISITORS:
                gets_in, writes = site.visit(visitor, address := site.address(route, role=role))
                expected = visitor in allowed and role in {None, visitor}
                if gets_in != expected or (writes and not expected):
                    wrong.append(f"{visitor} at {address}: gets in {gets_in}, writes {writes}")
    assert not wrong, "\n".join(wrong)


def test_a_link_with_a_wrong_secret_lets_nobody_in(site):
    for route in LINKS:
        assert site.visit("stranger", site.address(route, token="a" * 24, key="a" * 32)) == (False, False), (
            route
        )


def test_an_id_too_large_for_the_database_is_not_found(site):
    for visitors, listed in ACCESS.items():
        site.client.cookies = site.cookies[visitors[0]]
        for route in listed:
            for name in re.findall(r"<((?!fighter)\w+_id|pk)>", route):
                address = site.address(route, role=visitors[0], **{name: "9" * 20})
                answers = {request(address).status_code for request in (site.client.get, site.client.post)}
                # An import that is not found leads back to the campaign.
                assert answers <= {404, 405} or (name, max(answers) < 500) == ("candidate_id", True), address


def test_a_gm_cannot_reach_another_tables_rows_through_their_own_campaign(site):
    rows = re.compile(r"<(character_id|seat_id|encounter_id|note_id|digest|uid)>")
    for route in [route for each in ACCESS.values() for route in each]:
        if route.startswith(CAMPAIGN) and rows.search(route):
            gets_in, writes = site.visit("rival", site.address(route, campaign_id=site.other.campaign.pk))
            # An import that is not found leads back to the campaign, with a word of why.
            assert (gets_in, writes) == (route.startswith(BATCH), False), route


async def first_message(address, cookies, origin):
    headers = [(b"host", b"127.0.0.1"), (b"origin", origin), (b"cookie", cookies.encode())]
    socket = WebsocketCommunicator(application, address, headers)
    is_open, _code = await socket.connect(timeout=60)
    message = await socket.receive_output(timeout=60) if is_open else {}
    await socket.disconnect(timeout=60)
    return message


def test_a_socket_speaks_only_to_its_own_role_on_its_own_site(transactional_db):
    site = Site()

    def hear(visitor, address, origin=b"http://127.0.0.1"):
        cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in site.cookies[visitor].items())
        message = async_to_sync(first_message)(address, cookies, origin)
        return "beat" if "beat" in message.get("text", "") else message.get("code")

    for role in ROLES:
        for address in (site.address(route, role=role) for route in SOCKETS):
            heard = {visitor: hear(visitor, address) for visitor in VISITORS}
            assert heard == dict.fromkeys(VISITORS, EXPELLED) | {role: "beat"}, address
            assert hear(role, address, origin=b"http://example.org") is None
        through_their_own = site.address(SOCKETS[0], role=role, campaign_id=site.other.campaign.pk)
        assert hear("rival", through_their_own) == EXPELLED
