"""An open page without a browser. It follows pushes by the rules of static/js/table/live.js."""

import json
import re
import time
from contextlib import suppress
from difflib import unified_diff
from http.client import HTTPException
from urllib.parse import urlsplit

from lxml import html
from websockets.exceptions import ConnectionClosed, InvalidHandshake
from websockets.sync.client import connect

from tests.support.visitor import Visitor

PATIENCE = 120
GRACE = 0.4
UNREACHABLE = (OSError, HTTPException, InvalidHandshake, ConnectionClosed)
PARTS = ("progress", "pending", "order", "stage", "me", "panel", "map", "calls", "called", "speakers")
PARTIAL = re.compile(r'<hx-partial hx-target="#([^"]+)" hx-swap="(\w+)">(.*?)</hx-partial>', re.DOTALL)


def eventually(check, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := check()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.02)
    return result


class Device:
    """A browser's cookies. Each request goes to whichever server `route` then returns."""

    def __init__(self, route, cookies=None):
        self.route = route
        self.cookies = Visitor(route(), cookies).cookies
        self.unanswered = 0

    @property
    def visitor(self):
        return Visitor(self.route(), self.cookies)

    def insist(self, request):
        """Send a request until some server answers it."""

        def attempt():
            try:
                return request(self.visitor)
            except UNREACHABLE:
                self.unanswered += 1
                time.sleep(0.1)

        return eventually(attempt, "an answer")

    def get(self, path):
        return self.insist(lambda visitor: visitor.get(path))

    def post(self, path, fields=(), headers=None):
        return self.insist(lambda visitor: visitor.post(path, fields, headers))

    def open_socket(self, path, **options):
        visitor = self.visitor
        options = {
            "proxy": None,
            "open_timeout": PATIENCE,
            "close_timeout": 0,
            "ping_interval": None,
        } | options
        return connect(
            visitor.base.replace("http", "ws") + path,
            origin=visitor.base,
            additional_headers={"Cookie": visitor.cookie_header},
            **options,
        ).__enter__()


class Page:
    def __init__(self, device, reply):
        assert reply.status == 200, reply.text
        self.device, self.path = device, urlsplit(reply.url).path
        self.tree = html.fromstring(reply.text)
        details = self.tree.get_element_by_id("socket").attrib
        self.address, self.bookmark = details["data-address"], json.loads(details["data-bookmark"])
        self.socket = self.close_code = self.online = self._told = None
        self.pushes = self.refetches = 0

    def fresh(self):
        return Page(self.device, self.device.get(self.path))

    def do(self, command, fields=(), command_id=""):
        reply = self.device.post(f"{self.path}do/{command}/", fields, {"X-Command-Id": command_id})
        if reply.status == 204:
            self._note(json.loads(reply.headers["X-Bookmark"]))
        return reply

    def listen(self):
        """Take in whatever has arrived, and connect again if need be."""
        try:
            self.socket = self.socket or self.device.open_socket(self.address, max_queue=1)
            with suppress(TimeoutError):
                while True:
                    self._receive(json.loads(self.socket.recv(timeout=0.002)))
        except UNREACHABLE as error:
            self.close_code = getattr(getattr(error, "rcvd", None), "code", None)
            self.drop()
        if self._told and time.monotonic() > self._told[0]:
            latest, self._told = self._told[1], None
            if self._is_behind(latest):
                self._refetch()
        return self

    def until(self, check, what="the page to change"):
        return eventually(lambda: check(self.listen()), what)

    def drop(self):
        """Lose the connection, with no goodbye."""
        if self.socket:
            self.socket.close_socket()
        self.socket = None

    @property
    def text(self):
        return self.tree.text_content()

    @property
    def entries(self):
        return self.tree.xpath("//ol[@id='entries']/li[starts-with(@id, 'entry-')]")

    def assert_shows(self, fresh):
        """A fresh page has only the end of the log, and this one may hold more of it."""
        for name in PARTS:
            mine, theirs = (_markup(page.tree.get_element_by_id(name, None)) for page in (self, fresh))
            assert mine == theirs, f"#{name} of {self.path}:\n{mine}\n{theirs}"
        mine, theirs = ([_markup(entry) for entry in page.entries] for page in (self, fresh))
        differences = "\n".join(unified_diff(mine[-len(theirs) :], theirs, n=0))
        assert not differences, f"the log of {self.path}:\n{differences}"
        assert len({entry.get("id") for entry in self.entries}) == len(mine)

    def _receive(self, message):
        self.online = message.get("online", self.online)
        if "numbers" in message:
            self._note(message)
        if "stream" not in message:
            return
        expected = self.bookmark["numbers"][message["stream"]] + 1
        if message["number"] == expected and "content" in message:
            self.bookmark["numbers"][message["stream"]] = expected
            self.pushes += 1
            self._swap(message["content"])
        elif message["number"] >= expected:
            self._refetch()

    def _note(self, latest):
        if self._is_behind(latest):
            self._told = (self._told[0] if self._told else time.monotonic() + GRACE, latest)

    def _is_behind(self, latest):
        return any(number > self.bookmark["numbers"][name] for name, number in latest["numbers"].items())

    def _refetch(self):
        oldest = "".join(entry.get("id").removeprefix("entry-") for entry in self.entries[:1])
        reply = self.device.get(f"{self.path}refetch/?oldest={oldest}")
        if reply.status == 200:
            self._swap(reply.text)
            self.bookmark = json.loads(reply.headers["X-Bookmark"])
            self.refetches += 1

    def _swap(self, content):
        for target_id, swap, markup in PARTIAL.findall(content):
            target = self.tree.get_element_by_id(target_id, None)
            if target is None:
                continue
            elements = html.fragments_fromstring(markup)
            if swap == "beforeend":
                target.extend(elements)
            else:
                target.getparent().replace(target, *elements)


def _markup(element):
    if element is None:
        return None
    return re.sub(r">\s+<", "><", html.tostring(element, encoding="unicode", with_tail=False))


class Table:
    """A game's sample fight, opened through the site's own pages, with a player for each character."""

    def __init__(self, gm, system, route=None):
        route = route or gm.route
        self.gm = Page(gm, gm.post(f"/samples/{system}/"))
        self.campaign = self.gm.tree.xpath("//hgroup//a/@href")[0]
        invitation = gm.get(f"{self.campaign}invite/").text
        join, watch = (re.search(rf"/{kind}/[\w-]+/", invitation)[0] for kind in ("join", "watch"))
        self.players = []
        while player := self._join(Device(route), join):
            self.players.append(player)
        tv = Device(route)
        self.spectator = Page(tv, tv.get(watch))

    @property
    def pages(self):
        return [self.gm, *self.players, self.spectator]

    @property
    def encounter_id(self):
        return int(self.gm.path.split("/")[2])

    def move_on(self):
        """Go where the campaign is now played: to the fight under way, or else to free play."""
        self.gm, *self.players, self.spectator = (
            Page(page.device, page.device.get(f"{self.campaign}{page.path.split('/')[3]}/"))
            for page in self.pages
        )

    def _join(self, device, link):
        form = html.fromstring(device.get(link).text)
        if not (free := form.xpath("//input[@name='characters']/@value")):
            return None
        ticket = form.xpath("//input[@name='ticket']/@value")[0]
        fields = {"name": f"Player {len(self.players) + 1}", "characters": free[0], "ticket": ticket}
        return Page(device, device.post(link, fields))

    def settle(self):
        """Wait for every page to catch up by its own means, and compare it with a fresh one."""
        for page in self.pages:
            fresh = page.fresh()
            page.until(lambda now, fresh=fresh: now.bookmark == fresh.bookmark, f"{page.path} to catch up")
            page.assert_shows(fresh)
        return self

    def leave(self):
        for page in self.pages:
            page.drop()


def sign_in(server, route=None):
    device = Device(route or (lambda: server))
    link = urlsplit(server.sign_in_link or server.new_sign_in_link()).path
    assert device.insist(lambda visitor: visitor.sign_in(link)).status == 200
    return device
