"""A live table driven through its own addresses, with every byte that each screen receives."""

import json
from collections import defaultdict
from contextlib import contextmanager

import msgspec
import pytest
from django.contrib.auth import get_user_model
from django.http import HttpResponse
from django.test import Client, TestCase
from lxml.html import fromstring

from encounters import access
from encounters.commands import roster
from encounters.commands.pipeline import lock_fight
from encounters.models import Campaign, Encounter, new_uid
from encounters.realtime import groups, streams
from encounters.screens import prompts
from encounters.store.loaded import LoadedFight
from encounters.store.steps.entries import StoredEntry
from tests.support.fights import english, random_answer

one_game = pytest.mark.parametrize("game", ["yuimen"], indirect=True)
"""For a test that takes `table` or `game`, of something that no game does in its own way."""


def _tap(widget, generator):
    if widget.picks and widget.kind != "counts" and generator.random() < 0.4:
        chosen = generator.choice(widget.picks)
        for pick in widget.picks:
            pick.checked = pick is chosen
    if widget.of:
        widget.value = f"{generator.randrange(8)},{generator.randrange(6)}"
    for inner in (*(pick.inner for pick in widget.picks if pick.checked and pick.inner), *widget.shown):
        _tap(inner, generator)


class Screen:
    def __init__(self, table, viewer):
        self.table, self.viewer, self.client = table, viewer, Client()
        self.responses = []
        if viewer.is_gm:
            self.client.force_login(table.campaign.owner)
        else:
            response = HttpResponse()
            access.admit(response, table.campaign, viewer.seat)
            self.client.cookies.update(response.cookies)

    @property
    def base(self):
        return f"/fights/{self.table.encounter_id}/{self.viewer.role}/"

    def get(self, path="", **query):
        return self._keep(self.client.get(self.base + path, query))

    def visit(self, address):
        return self._keep(self.client.get(address))

    def post(self, path, data, **headers):
        with TestCase.captureOnCommitCallbacks(execute=True):
            return self._keep(self.client.post(self.base + path, data, headers=headers))

    def attempt(self, command, data=None, /, **fields):
        return self.post(f"do/{command}/", {**(data or {}), **fields})

    def do(self, command, data=None, /, **fields):
        response = self.attempt(command, data, **fields)
        assert response.status_code == 204, response.text
        return response

    def refusal(self, command, data=None, /, **fields):
        """Send a command that must be refused, and return the reason."""
        before = self.table.stored()
        response = self.attempt(command, data, **fields)
        assert response.status_code == 422
        assert self.table.stored() == before
        return response.text

    def form(self, key, value):
        """What this screen's form would send if it were filled in with an answer."""
        loaded = self.table.loaded()
        question = loaded.play.find(key).question
        widget = prompts.widget_builder(loaded.play.load(), loaded.lens(self.viewer)).draw(
            question.form(), value
        )
        data = defaultdict(list, key=[key])
        for name, sent in widget.submitted():
            data[name].append(sent)
        return data

    def fill_in_at_random(self, key, generator):
        """What this screen's form would send after some taps on what it offers."""
        loaded = self.table.loaded()
        asked = loaded.play.find(key)
        widget = prompts.widget_builder(loaded.play.load(), loaded.lens(self.viewer)).draw(
            asked.question.form(), asked.value
        )
        _tap(widget, generator)
        return {"key": [key], **dict(prompts.untouched(widget).lists())}

    @property
    def html(self):
        response = self.get()
        assert response.status_code == 200
        return response.text

    def unfold(self, html):
        """Some HTML followed by all that is deferred in it, as a page would fetch it."""
        return html + "".join(self._deferred(fromstring(html), ""))

    def _deferred(self, tree, source):
        for part in tree.xpath("//*[@data-deferred][*[@data-missing]]"):
            address = next(iter(part.xpath("ancestor::*/@data-source")), source)
            response = self.get(f"{address}&part={part.get('data-deferred')}")
            assert response.status_code == 200, response.text
            yield response.text
            yield from self._deferred(fromstring(f"<div>{response.text}</div>"), address)

    @property
    def pushes(self):
        mine = {
            groups.stream_group(self.table.encounter_id, stream, language)
            for stream in streams.streams_of(self.viewer)
            for language in ("en", "fr")
        }
        return [json.loads(message["text"]) for group, message in self.table.sent if group in mine]

    @property
    def received(self):
        return "\n".join(self.responses + [json.dumps(push, ensure_ascii=False) for push in self.pushes])

    def _keep(self, response):
        self.responses.append(f"{dict(response.headers)}\n{response.text}")
        return response


class LiveTable:
    """A game's sample cast, with a seat for each player character."""

    def __init__(self, game, sent, **options):
        self.game, self.sent = game, sent
        owner = get_user_model().objects.create(username=new_uid())
        self.campaign = Campaign.objects.create(owner=owner, name="Campaign", system=game.id, **options)
        self.heroes, self.enemies, self.players = [], [], []
        for sample in game.sample.characters:
            character = self.campaign.characters.create(
                name=english(sample.name),
                kind="player" if sample.player else "enemy",
                sheet=english(sample.sheet),
                start=english(sample.start),
            )
            (self.heroes if sample.player else self.enemies).append(character)
        for number, hero in enumerate(self.heroes, 1):
            hero.seat = self.campaign.seats.create(name=f"Player {number}")
            hero.save()
            self.players.append(Screen(self, access.Viewer("play", hero.seat)))
        self.gm, self.spectator = Screen(self, access.GM), Screen(self, access.SPECTATOR)

    def open(self, picks=None, *, start=True):
        picks = [(each, 1) for each in self.heroes + self.enemies] if picks is None else picks
        self.encounter_id = roster.create_encounter(self.campaign, "Fight", picks, start=start).pk
        Encounter.objects.filter(pk=self.encounter_id).update(languages=["en"])
        return self

    def sit_down(self):
        """Go wherever the campaign's table now is: to a fight, or to free play."""
        address = self.spectator.client.get(f"/campaigns/{self.campaign.pk}/watch/").url
        self.encounter_id = int(address.split("/")[2])
        Encounter.objects.filter(pk=self.encounter_id).update(languages=["en"])
        return self

    def pushing(self):
        return TestCase.captureOnCommitCallbacks(execute=True)

    @contextmanager
    def locked(self):
        with self.pushing(), lock_fight(self.encounter_id) as locked:
            yield locked

    @property
    def encounter(self):
        return Encounter.objects.select_related("campaign").get(pk=self.encounter_id)

    def loaded(self):
        return LoadedFight(self.encounter)

    @property
    def fight(self):
        return self.loaded().play.load()

    @property
    def step(self):
        return self.loaded().play.position.step

    def attempt(self):
        attempt = self.loaded().play.attempt()
        if attempt.fault:
            raise attempt.fault
        return attempt

    def stored(self):
        encounter = self.encounter
        return msgspec.json.decode(bytes(encounter.position)), encounter.entry_count, encounter.stage

    def cards(self, **filters):
        entries = self.encounter.entries.filter(kind="card", undone=False, **filters).order_by("number")
        return [msgspec.json.decode(bytes(each.detail), type=StoredEntry).card for each in entries]

    def named(self, name):
        return next(fighter for fighter in self.fight.present if fighter.name == name)

    def screen_of(self, fighter_id):
        seat = self.loaded().players.get(fighter_id)
        return next((player for player in self.players if player.viewer.seat == seat), self.gm)

    def fingerprint(self):
        play = self.loaded().play
        return play.fingerprint(play.attempt())

    def confirm(self):
        self.gm.do("confirm", card=self.fingerprint())

    def undo(self):
        self.gm.do("undo", step=self.step)

    def go_on(self):
        """Do whatever moves the fight on, with every default."""
        if self.attempt().complete:
            self.confirm()
        else:
            self.gm.do("defaults", step=self.step)

    def until(self, reached, most=400):
        for _ in range(most):
            attempt = self.attempt()
            if reached(attempt):
                return attempt
            assert not attempt.over, "the fight ended first"
            self.go_on()
        raise AssertionError("it never happened")

    def until_a_card(self):
        """Play on until the GM is shown an action with a target."""
        return self.until(
            lambda now: now.complete and now.fight.record.opening and now.fight.record.opening.targets
        )

    def play_at_random(self, generator):
        awaited = self.attempt().awaited
        if awaited:
            question = self.loaded().play.find(awaited[0].question.key).question
            screen = self.screen_of(question.who.id)
            if answer := random_answer(question, generator):
                data = screen.form(question.key, *answer)
                screen.post("dialogs/preview/", data)
                if screen.attempt("answer", data).status_code == 204:
                    return
        self.go_on()
