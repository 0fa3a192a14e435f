"""Random play by people with bad connections and twitchy fingers, who note what they were told."""

import json
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from lxml import html

from encounters.table.dispatch import receipt
from tests.faults import preparing
from tests.faults.pages import Table

# How readily each button on show is pressed. Any other command has a weight of 1.
WEIGHTS = {
    "confirm": 12,
    "answer": 10,
    "defaults": 4,
    "accept": 3,
    "undo": 0.7,
    "nudge": 0.2,
    "squad-row": 0.3,
}
WEIGHTS |= dict.fromkeys(("map-fog", "map-dark", "map-look", "map-unexplore", "map-sight"), 0.1)
WEIGHTS |= dict.fromkeys(("flee", "yield", "skip", "dismiss", "override"), 0.3)
# These would take the table elsewhere, or leave it with nobody.
WEIGHTS |= dict.fromkeys(("end", "initiative", "after-next", "reopen", "remove", "map-remove"), 0)
DIALOGS = ("ask_check", "character", "fighter", "question", "rest")
ENCLOSING_CHOICES = "ancestor::div[@class='option']/label/input | ."
ONCE_PER_STEP = {"confirm", "undo"}
FIGHT_LENGTHS = (10, 60, 150)
FREE_PLAY_LENGTH = 12


@dataclass
class Record:
    """What the people at one fight, or in one campaign's free play, were told had been done, and had not."""

    encounter_id: int
    campaign: str
    receipts: set = field(default_factory=set)
    phrases: dict = field(default_factory=dict)
    """For each phrase that a command puts in the log, whether that command was acknowledged."""


class Party:
    """Plays one game's sample fight, some free play and a second fight, over and over."""

    def __init__(self, gm, system, seed):
        self.gm, self.system = gm, system
        self.random = random.Random(f"{seed}:{system}")
        self.records, self.tally, self.commands = {}, Counter(), Counter()
        self.abilities = preparing.abilities_in_play(system)
        self._stalled = {}
        self._scenes = self._evenings()
        self._commands_left = next(self._scenes)

    @property
    def record(self):
        encounter_id = self.table.encounter_id
        return self.records.setdefault(encounter_id, Record(encounter_id, self.table.campaign))

    def play(self, until):
        while not until.is_set():
            self._mind_the_sockets()
            self._act()
            if self.random.random() < 0.15:
                self._audit()
            self._commands_left -= 1
            if not self._commands_left or self.table.gm.tree.get_element_by_id("card-over", None) is not None:
                self._commands_left = next(self._scenes)

    def get_up(self):
        self.table.settle().leave()
        for page in self.table.pages:
            self.tally.update(comparisons=1, pushes=page.pushes, refetches=page.refetches)

    def _evenings(self):
        """Yields how long to play each scene for."""
        while True:
            self._sit_down()
            yield self.random.choice(FIGHT_LENGTHS)
            self._move_on("end")
            self.tally["spells of free play"] += 1
            yield FREE_PLAY_LENGTH
            self._add_newcomers()
            if self._move_on("initiative"):
                self.tally["fights"] += 1
                yield self.random.choice(FIGHT_LENGTHS)
                self._send(self.table.gm, "end", [])
            self.get_up()

    def _sit_down(self):
        self.table = Table(self.gm, self.system)
        self.tally["fights"] += 1
        preparing.turn_on_notices(self.table)
        preparing.write_house_rule(self.table, self.system)
        self._has_map = self.random.random() < 0.5
        if self._has_map:
            preparing.lay_map(self.table)
            self.tally["maps"] += 1
        self._add_newcomers()

    def _add_newcomers(self):
        newcomers = html.fromstring(self.gm.get(f"{self.table.gm.path}dialogs/newcomers/").text)
        names = newcomers.xpath("//input[starts-with(@name, 'copies-')]/@name")
        self._send(self.table.gm, "add", [(name, 3 if name == names[-1] else 1) for name in names])
        if self._has_map:
            self._send(self.table.gm, "map-gather", [("around", "6,3")])

    def _move_on(self, command):
        if done := self._send(self.table.gm, command, []):
            if command == "end":
                self._press(_controls(self.table.gm.fresh().tree, self.table.gm))
            self.get_up()
            self.table.move_on()
        return done

    def _mind_the_sockets(self):
        for page in self.table.pages:
            luck = self.random.random()
            if self._stalled.get(page):
                self._stalled[page] -= 1
            elif luck < 0.01:
                self._stalled[page] = self.random.randint(5, 20)
                self.tally["stalled sockets"] += 1
            elif luck < 0.03:
                page.drop()
                self.tally["dropped sockets"] += 1
            else:
                page.listen()

    def _audit(self):
        """A later refetch would hide a wrong push, so pages are also compared in mid-play."""
        page = self.random.choice(self.table.pages)
        if (fresh := page.fresh()).bookmark == page.bookmark:
            page.assert_shows(fresh)
            self.tally["comparisons"] += 1

    def _act(self):
        gm, luck = self.table.gm, self.random.random()
        assert gm.tree.get_element_by_id("card-fault", None) is None
        if luck < 0.06:
            with ThreadPoolExecutor() as pool:
                said = [(page, self._phrase(), self._new_id()) for page in (gm, *self.table.players)]
                list(pool.map(lambda each: self._chat(*each), said))
            self.tally["races"] += 1
        elif luck < 0.1:
            phrase = self._phrase()
            fields = [("who", self._somebody()), ("name", phrase)]
            self.record.phrases[phrase] = self._send(gm, "add-effect", fields)
        elif luck < 0.28:
            self._use_a_dialog()
        elif luck < 0.35 and self._has_map:
            self._use_the_map()
        else:
            self._press([each for page in (gm, *self.table.players) for each in _controls(page.tree, page)])

    def _press(self, offers):
        weights = [WEIGHTS.get(_command(control), 1) for _page, control in offers]
        if any(weights):
            page, control = self.random.choices(offers, weights)[0]
            self._send(page, _command(control), self._fill(control))

    def _use_a_dialog(self):
        page = self.random.choice([self.table.gm, self.random.choice(self.table.pages)])
        kinds = [page.tree.xpath(f"//*[contains(@hx-get, '/dialogs/{name}/')]/@hx-get") for name in DIALOGS]
        if page is self.table.gm:
            kinds.append([f"{page.path}dialogs/squad/?who={self._somebody()}"])
        if any(kinds):
            address = self.random.choice(self.random.choice(list(filter(None, kinds))))
            reply = page.device.get(address)
            assert reply.status in {200, 422}, f"{address}: {reply.status} {reply.text}"
            self._press(_controls(html.fromstring(f"<main>{reply.text}</main>"), page))

    def _use_the_map(self):
        def cell():
            return f"{self.random.randrange(12)},{self.random.randrange(8)}"

        on = self.random.choice(["", "on"])
        command, fields = self.random.choice(
            [
                ("place", {"who": self._somebody(), "to": cell()}),
                ("door", {"door": 0, "closed": on}),
                ("draw", {"points": f"{cell()} {cell()}", "kind": self.random.choice(["door", "window"])}),
                ("light", {"who": self._somebody(), "range": 4}),
                ("dark", {"on": on}),
                ("look", {}),
            ]
        )
        self._send(self.table.gm, f"map-{command}", list(fields.items()))

    def _somebody(self):
        units = self.table.gm.tree.xpath("//*[starts-with(@id, 'unit-')]/@id")
        return self.random.choice(units or [""]).removeprefix("unit-")

    def _chat(self, page, phrase, command_id):
        self.record.phrases[phrase] = self._post(page, "say", [("message", phrase)], command_id)

    def _send(self, page, command, fields):
        """Usually once. Sometimes again with the same id, or from two tabs at the same moment."""
        command_id, luck = self._new_id(), self.random.random()
        if luck < 0.2:
            ids = [command_id, self._new_id() if command in ONCE_PER_STEP else command_id]
            with ThreadPoolExecutor() as pool:
                done = list(pool.map(lambda each: self._post(page, command, fields, each), ids))
            assert ids[0] == ids[1] or not all(done), f"two tabs both got to {command}"
            self.tally["races"] += 1
            return any(done)
        done = self._post(page, command, fields, command_id)
        if done and luck < 0.3:
            assert self._post(page, command, fields, command_id)
            self.tally["repeats"] += 1
        return done

    def _post(self, page, command, fields, command_id):
        reply = page.do(command, fields, command_id)
        assert reply.status in {204, 422}, f"{command}: {reply.status} {reply.text}"
        if reply.status == 204:
            sender = f"{self.table.campaign.split('/')[2]}:{list(page.bookmark['numbers'])[-1]}"
            self.record.receipts.add(receipt(sender, command_id))
            self.commands[command] += 1
        return reply.status == 204

    def _fill(self, control):
        """A form as it is proposed, with a few of its choices changed."""
        fields = list(control.form_values()) if control.tag == "form" else []
        choices = control.xpath(
            ".//input[@type='radio' or @type='checkbox'][@name][not(@disabled)]"
            " | .//button[@name][@value] | .//select[@name]//option[@value]"
        )
        changed = self.random.sample(choices, min(len(choices), self.random.choice([0, 0, 1, 3])))
        abilities = [
            each for each in choices if each.xpath("string(../span/text())").strip() in self.abilities
        ]
        if abilities and self.random.random() < 0.7:
            ability = self.random.choice(abilities)
            changed += [ability, *ability.xpath("../../div//input[@data-target]")[:1]]
        # A choice counts only with those that it lies within.
        for choice in (each for last in changed for each in last.xpath(ENCLOSING_CHOICES)):
            name = choice.get("name") or choice.xpath("ancestor::select/@name")[0]
            if choice.get("type") != "checkbox":
                fields = [each for each in fields if each[0] != name]
            fields.append((name, choice.get("value", "on")))
        return [*fields, *json.loads(control.get("hx-vals", "{}")).items()]

    def _phrase(self):
        return f"Phrase{self._new_id()}"

    def _new_id(self):
        return f"{self.random.getrandbits(64):016x}"


def _controls(tree, page):
    return [(page, each) for each in tree.xpath("//main//*[contains(@hx-post, '/do/')][not(@disabled)]")]


def _command(control):
    return control.get("hx-post").split("/")[-2]
