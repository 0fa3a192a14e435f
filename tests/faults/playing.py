"""Random play by people with bad connections and twitchy fingers, who note what they were told."""

import json
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from lxml import html

from encounters.table.dispatch import receipt
from tests.faults.pages import Table

# How readily each button on show is pressed. Any other command has a weight of 1.
WEIGHTS = {"confirm": 12, "answer": 10, "defaults": 4, "accept": 3, "undo": 0.7, "nudge": 0.2, "end": 0}
ONCE_PER_STEP = {"confirm", "undo"}
MAX_FIGHT_LENGTH = 150


@dataclass
class Record:
    """What the people at one fight were told had been done, and had not."""

    encounter_id: int
    receipts: set = field(default_factory=set)
    phrases: dict = field(default_factory=dict)
    """For each phrase that a command puts in the log, whether that command was acknowledged."""


class Party:
    """Plays one game's sample fight over and over."""

    def __init__(self, gm, system, seed):
        self.gm, self.system = gm, system
        self.random = random.Random(f"{seed}:{system}")
        self.records, self.tally = [], Counter()
        self._stalled = {}
        self._sit_down()

    def play(self, until):
        while not until.is_set():
            self._mind_the_sockets()
            self._act()
            if self.random.random() < 0.15:
                self._audit()
            is_over = self.table.gm.tree.get_element_by_id("card-over", None) is not None
            if is_over or len(self.records[-1].receipts) > MAX_FIGHT_LENGTH:
                self._send(self.table.gm, "end", [])
                self.get_up()
                self._sit_down()

    def get_up(self):
        self.table.settle().leave()
        for page in self.table.pages:
            self.tally.update(comparisons=1, pushes=page.pushes, refetches=page.refetches)

    def _sit_down(self):
        self.table = Table(self.gm, self.system)
        self.records.append(Record(self.table.encounter_id))
        self.tally["fights"] += 1
        newcomers = html.fromstring(self.gm.get(f"{self.table.gm.path}dialogs/newcomers/").text)
        names = newcomers.xpath("//input[starts-with(@name, 'copies-')]/@name")
        self._send(self.table.gm, "add", [(name, 1) for name in names])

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
        if luck < 0.1:
            with ThreadPoolExecutor() as pool:
                said = [(page, self._phrase(), self._new_id()) for page in (gm, *self.table.players)]
                list(pool.map(lambda each: self._chat(*each), said))
            self.tally["races"] += 1
        elif luck < 0.15:
            unit = self.random.choice(gm.tree.xpath("//*[starts-with(@id, 'unit-')]/@id"))
            phrase = self._phrase()
            fields = [("who", unit.removeprefix("unit-")), ("name", phrase)]
            self.records[-1].phrases[phrase] = self._send(gm, "add-effect", fields)
        elif offers := [(page, each) for page in (gm, *self.table.players) for each in _controls(page)]:
            weights = [WEIGHTS.get(_command(control), 1) for _page, control in offers]
            if any(weights):
                page, control = self.random.choices(offers, weights)[0]
                self._send(page, _command(control), self._fill(control))

    def _chat(self, page, phrase, command_id):
        self.records[-1].phrases[phrase] = self._post(page, "say", [("message", phrase)], command_id)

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
            self.records[-1].receipts.add(receipt(sender, command_id))
        return reply.status == 204

    def _fill(self, control):
        fields = dict(control.form_values()) if control.tag == "form" else {}
        for choice in control.xpath(".//input[@type='radio'][not(@disabled)] | .//button[@name][@value]"):
            if self.random.random() < 0.15:
                fields[choice.get("name")] = choice.get("value")
        return list((fields | json.loads(control.get("hx-vals", "{}"))).items())

    def _phrase(self):
        return f"Phrase{self._new_id()}"

    def _new_id(self):
        return f"{self.random.getrandbits(64):016x}"


def _controls(page):
    return page.tree.xpath("//main//*[contains(@hx-post, '/do/')][not(@disabled)]")


def _command(control):
    return control.get("hx-post").split("/")[-2]
