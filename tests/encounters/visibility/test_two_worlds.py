"""The same fight is played in two worlds that differ only in their secrets, and players get the same bytes.

Whatever can be secret belongs here: as a method of `World`, which does more in the second world.
"""

import difflib
import json
import random
import re
from dataclasses import replace
from functools import partial

import msgspec
import pytest
from django.db import transaction
from django.urls import reverse

from encounters.commands import roster
from encounters.exports.formats import FORMATS
from encounters.models import LogEntry, Notice, Subscription
from encounters.notifications import discord, web_push
from encounters.play_by_post.waiting import feed_key
from rules.engine.play import attempt
from rules.engine.play.play import Play
from rules.registry import GAMES
from tests.encounters.maps.playing import upload
from tests.support.maps import two_rooms

HIDDEN = ["hidden0", "hidden1", "hidden2"]
# Each changes from run to run, whatever the secrets.
NOISE = re.compile(
    r"\d{4}-\d\d-\d\dT[\d:.]+(?:Z|\+00:00)?|#\d{10}|(?<=CSRFToken&quot;: &quot;)\w+|(?<=CSRFToken\": \")\w+"
    r"|(?<=csrfmiddlewaretoken\" value=\")\w+|'(?:Expires|Content-Length|Date)': '[^']*'"
)


@pytest.fixture(autouse=True)
def dice_by_meaning(monkeypatch):
    """A roll falls the same way in both worlds, however many secret ones came before it."""
    throw_dice = attempt.StepRunner._faces

    def faces(run, throw):
        if run.roller:
            # Where like enemies share a roll, the first of them throws it.
            meaning = re.sub("|".join(HIDDEN), "late", throw.key)
            run.roller = partial(random.Random(meaning).randint, 1)
        return throw_dice(run, throw)

    monkeypatch.setattr(attempt.StepRunner, "_faces", faces)


@pytest.fixture(autouse=True)
def the_hidden_lurk(monkeypatch):
    """The GM passes their turns in no time. A real GM's pause is the one thing that no server can hide."""
    advance = Play.advance

    def lurk(play, *arguments):
        while True:
            now = advance(play, *arguments)
            lurkers = [each for each in now.asked if each.question.who.hidden and each.question.scripted]
            card = now.fight.record.opening
            if unanswered := [each for each in lurkers if not each.answer]:
                asked = play.find(unanswered[0].question.key)
                play.answer(asked, asked.question.scripted([]))
            elif now.complete and card and card.actor and now.fight[card.actor].hidden:
                play.confirm(play.fingerprint(now))
            else:
                return now

    monkeypatch.setattr(Play, "advance", lurk)


class World:
    def __init__(self, table, seed, *, other, mapped):
        self.table, self.gm, self.other, self.mapped = table, table.gm, other, mapped
        self.choices = random.Random(seed)
        self.screens = [*table.players, table.spectator]

    def set_up(self):
        table = self.table
        for number, character in enumerate(table.heroes + table.enemies):
            character.uid, character.start = f"character{number}", {}
            character.sheet["hp"] = 9_000_000
            character.save()
        table.open([(hero, 1) for hero in table.heroes], start=False)
        with table.locked() as locked:
            roster.add(locked, list(self.enemies()))
        if self.other:
            self.tinker()
        if self.mapped:
            self.lay_the_map()
        self.gm.do("start")

    def enemies(self):
        template = self.table.enemies[0]

        def copies(*ids, **changes):
            return replace(roster.recruit(template, 1), ids=list(ids), **changes)

        if self.other:
            template.sheet["hp"] -= 1234
            yield copies(HIDDEN[0], hidden=True)
            yield copies(HIDDEN[1], hidden=True, mask="Stranger")
        yield copies("first")
        yield copies("masked", mask="Stranger", **({} if self.other else {"name": "Captain Orrug"}))
        if self.other:
            yield copies(HIDDEN[2], hidden=True)
            yield copies("removed")
        yield copies("second")
        yield copies("late", hidden=True)
        if self.mapped:
            yield copies("fogged")

    def tinker(self):
        self.gm.do("values", who="first", damage="3")
        self.gm.do("values", who="first", damage="+3")
        self.gm.do("add-effect", who="second", name="Invisible")
        self.table.undo()
        self.gm.do("add-effect", who="removed", name="Invisible")
        self.gm.do("remove", who="removed")

    def lay_the_map(self):
        assert upload(self.table, two_rooms(), fogged="on").status_code == 204
        self.gm.do("map-fog", shape="room", to="0,0")
        places = {"first": "3,1", "masked": "3,3", "second": "5,2", "late": "5,5"}
        places |= {hero.uid: f"2,{1 + row}" for row, hero in enumerate(self.table.heroes)}
        places["fogged"] = "14,6" if self.other else "9,1"
        if self.other:
            places |= dict(zip(HIDDEN, ["4,1", "4,2", "1,2"], strict=True))
        for who, cell in places.items():
            self.gm.do("map-place", who=who, to=cell)

    def keep_secrets(self):
        hero, fight = self.table.heroes[0].uid, self.table.fight
        self.gm.do("add-effect", who=hero, name="Cursed", secret="on", rounds=1)
        self.gm.do("add-effect", who=HIDDEN[0], name="Blessed")
        self.gm.do("values", who=HIDDEN[0], damage="2")
        self.gm.do("say", message="A note", secret="on")
        self.gm.do("say", message="/gmroll d20")
        self.gm.do("present", who=HIDDEN[1], hidden="on", mask=f"Shade of round {fight.round}")
        sheet = msgspec.structs.replace(fight["first"].sheet, hp=fight["first"].sheet.hp - 1)
        with self.table.pushing():
            roster.rewrite_sheet(self.table.encounter, "first", sheet)
        self.table.undo()
        if self.mapped:
            self.gm.do("map-place", who="fogged", to=f"{10 + fight.round % 4},3")
            self.gm.do("map-ping", at="12,3")

    def play_a_step(self):
        """A player tries something at random, and the GM takes every default."""
        table = self.table
        awaited = [each.question for each in table.attempt().awaited if each.question.who.player]
        if not awaited:
            return table.go_on()
        question = table.loaded().play.find(awaited[0].key).question
        screen = table.screen_of(question.who.id)
        screen.get("dialogs/question/", key=question.key)
        data = screen.fill_in_at_random(question.key, self.choices)
        for path in ("dialogs/preview/", "odds/", *(["map/survey/"] if self.mapped else [])):
            screen.post(path, data)
        if screen.attempt("answer", data).status_code != 204:
            screen.do("answer", screen.form(question.key, question.default))
        return None

    def snapshot(self):
        for screen in (self.screens[0], self.screens[-1]):
            screen.get()
        seat = self.screens[0].viewer.seat
        self.screens[0].visit(reverse("feed", args=[seat.pk, feed_key(seat), "en"]))
        self.screens[0].responses += self.notices(seat)

    def notices(self, seat):
        encounter = self.table.encounter
        wanted = web_push.message(Notice(encounter=encounter), Subscription(seat=seat, language="en"))
        text = discord.DiscordText(self.table.game, "en")
        posts = (Notice(encounter=encounter, kind=kind, round=1) for kind in ("round", "awaited"))
        return [wanted["body"] if wanted else "", *("\n".join(discord.lines(each, text)) for each in posts)]

    def export(self):
        for screen in self.screens:
            screen.get("refetch/")
        self.screens[0].unfold(self.screens[0].html)
        self.screens[0].get("log/", round=1)
        for name in FORMATS:
            self.screens[0].get("log/export/", format=name)

    def play(self, steps):
        self.set_up()
        for step in range(steps):
            if self.other and step % 12 == 3:
                self.keep_secrets()
            if step == steps // 2:
                self.gm.do("present", who="late")
            if step % 8 == 0:
                self.snapshot()
            self.play_a_step()
        self.export()
        return self.received()

    def received(self):
        encounter, seat = self.table.encounter, self.screens[0].viewer.seat
        random_ids = [feed_key(seat), *LogEntry.objects.values_list("uid", flat=True)]
        random_ids += self.table.campaign.encounters.values_list("epoch", flat=True)
        random_ids += encounter.maps.values_list("key", flat=True)
        ids = re.compile("|".join(random_ids))
        texts = []
        for screen in self.screens:
            pushes = [f"{push.pop('content', '')}\n{json.dumps(push)}" for push in screen.pushes]
            # Players receive the spectators' pushes, but are refused at their addresses.
            assert not any("/watch/" in push for push in pushes)
            texts += [NOISE.sub("", ids.sub("ID", text)) for text in (*pushes, *screen.responses)]
        return texts


def play_in(new_table, game, seed, *, other, mapped, world=World, **options):
    """Rolled back, so that both worlds have the same primary keys."""
    with transaction.atomic():
        table = new_table(game, **options)
        table.sent.clear()
        received = world(table, seed, other=other, mapped=mapped).play(steps=32)
        transaction.set_rollback(True)
    return received


@pytest.mark.parametrize(
    ("seed", "mapped", "options"),
    [(1, False, {"secret_rolls": True}), (2, True, {})],
    ids=["secret rolls", "a fogged map"],
)
def test_players_receive_the_same_bytes_whatever_the_secrets(new_table, game, seed, mapped, options):
    one, other = (
        play_in(new_table, game, seed, other=is_other, mapped=mapped, **options) for is_other in (False, True)
    )
    assert "Stranger" in "".join(one)
    assert_the_same(one, other)


def assert_the_same(one, other):
    for ours, theirs in zip(one, other, strict=False):
        if ours != theirs:
            lines = difflib.unified_diff(
                *(text.replace("><", ">\n<").splitlines() for text in (ours, theirs))
            )
            pytest.fail("\n".join(line[:300] for line in list(lines)[:60]), pytrace=False)
    assert len(one) == len(other)


class Evening(World):
    """Free play, a fight that starts from it, a parley, and free play again."""

    def prepare(self):
        table, campaign = self.table, self.table.campaign
        with table.pushing():
            draft = roster.create_encounter(campaign, "Ambush", [(table.enemies[0], 3)], start=False)
        for command, data in (("say", {"message": "They wait"}), ("map-blank", {"columns": 5, "rows": 5})):
            with table.pushing():
                assert self.gm.client.post(f"/fights/{draft.pk}/gm/do/{command}/", data).status_code == 204
        campaign.notes.create(title="The traitor", text="Orrug", encounter=draft)
        campaign.notes.create(title="Unshown", picture=b"webp", character=table.heroes[0])
        self.gm.do("say", message="Psst", speaker="Orrug", secret="on")

    def look_around(self):
        for screen in self.screens:
            campaign = f"/campaigns/{self.table.campaign.pk}/{screen.viewer.role}/"
            for address in (campaign, f"{campaign}story/", f"{campaign}story/export/?format=json"):
                screen.visit(address)
            for path in ("", "dialogs/journal/", "dialogs/note/"):
                screen.get(path)

    def play(self, steps):
        table = self.table
        for number, character in enumerate(table.heroes + table.enemies):
            character.uid = f"character{number}"
            character.save()
        table.sit_down()
        with table.locked() as locked:
            roster.add(locked, [replace(roster.recruit(table.enemies[0], 1), ids=["first"])])
        self.gm.do("initiative")
        table.sit_down().gm.do("pause")
        for command in ("end", "say"):
            if self.other:
                self.prepare()
            self.gm.do("show", note=table.campaign.notes.create(uid=command, title="Map").uid, all="on")
            self.look_around()
            self.gm.do(command, message="Good night")
            table.sit_down()
        self.look_around()
        return self.received()


def test_players_learn_nothing_of_drafts_notes_and_unshown_handouts(new_table):
    one, other = (
        play_in(new_table, GAMES["yuimen"], 1, other=is_other, mapped=False, world=Evening)
        for is_other in (False, True)
    )
    assert "Good night" in "".join(one)
    assert_the_same(one, other)
