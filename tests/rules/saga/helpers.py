"""Short ways to write a Saga fight: as a script, or played at a live table with loaded dice."""

from collections import deque

import msgspec

from rules.engine.play import edits
from rules.engine.play.attempt import Attendance
from rules.engine.scripts.replay import replay
from rules.engine.scripts.script import Script, set_up
from rules.saga.game import Saga
from tests.support.boards import HALLS, lay
from tests.support.fights import start

SAGA = Saga()
CLUB = {"name": "club", "damage": "1d20"}
PISTOL = {"name": "pistol", "damage": "1d20", "range": "pistol"}


def hero(*turns, sheet=None, start=None, answers=None, name="Ana", side="heroes", initiative=(20,), **dice):
    """Acts first. Level 1: every defence and the threshold are 11, and a weapon deals what its die shows."""
    return {
        "name": name,
        "side": side,
        "sheet": {"hp": 40, "weapons": [CLUB, PISTOL]} | (sheet or {}),
        "start": start or {},
        "turns": list(turns),
        "answers": answers or {},
        "dice": {"initiative": list(initiative), **dice},
    }


def foe(*turns, **details):
    return hero(*turns, **{"name": "Bo", "side": "foes", "initiative": (10,)} | details)


def bystander(*turns, **details):
    return foe(*turns, **{"name": "Cy", "initiative": (2,)} | details)


def attack(target="Bo", **keys):
    return {"do": "attack", "target": target, **keys}


def do(action, **keys):
    return {"do": action, **keys}


def script(combatants, **top):
    return msgspec.convert({"system": "saga", "combatant": combatants, **top}, Script)


def played(*combatants, **top):
    return replay(script(combatants, **top), {"saga": SAGA})


def fight(*combatants, **top):
    result = played(*combatants, **top)
    assert result.refused is None
    return result.combatants()


def refusal(*combatants, **top):
    return played(*combatants, **top).refused[1].key


class Live:
    """The heroes are players, the GM runs the rest, and the dice fall as `faces` says."""

    def __init__(self, *combatants, faces=(), origins=None, board=None, **top):
        opening = set_up(script(combatants, **top), {"saga": SAGA})
        for fighter in opening.present:
            fighter.player = fighter.side == "heroes"
            fighter.origin = (origins or {}).get(fighter.id, "")
        if board:
            lay(opening, **board)
        self.play = start(
            opening, Attendance(attended=frozenset(each.id for each in opening.present if each.player))
        )
        self.play.terrains = lambda _key: HALLS
        self.faces = deque(faces)
        self.go()

    def begin(self):
        self.confirm()
        return self

    def go(self, *faces):
        self.faces.extend(faces)
        self.attempt = self.play.advance(lambda _sides: self.faces.popleft() if self.faces else 2)
        assert self.attempt.fault is None

    def question(self, kind):
        return next(asked.question for asked in self.attempt.asked if asked.question.kind == kind)

    def answer(self, kind, value, *faces, overruled=False):
        self.play.answer(self.play.find(self.question(kind).key), value, overruled=overruled)
        self.go(*faces)

    def act(self, action, *faces, **keys):
        self.answer("action", action, *faces, **keys)

    def confirm(self, *faces):
        self.play.confirm(self.play.fingerprint(self.attempt))
        self.go(*faces)

    def edit(self, change, *faces):
        self.play.edit(change)
        self.go(*faces)

    def intervene(self, who, kind, value, *faces):
        def apply(fight):
            offered = {each.question.kind: each for each in SAGA.interventions(fight, fight[who])}
            offered[kind].apply(offered[kind].question.check(value))

        self.edit(apply, *faces)

    def rewrite(self, who, **changes):
        self.edit(
            lambda fight: edits.rewrite(
                fight, fight[who], msgspec.structs.replace(fight[who].status, **changes)
            )
        )

    def status(self, who):
        return self.play.load()[who].status

    def tags(self, who):
        fight = self.play.load()
        return [tag.text.key for tag in SAGA.tags(fight, fight[who])]

    @property
    def asked_of(self):
        return self.attempt.asked[0].question.who.id

    @property
    def order(self):
        return [slot.who for slot in self.play.load().agenda.slots]

    @property
    def totals(self):
        return {roll.purpose: roll.total for roll in self.attempt.fight.record.cards[-1].rolls}
