"""Two worlds that differ only in what the party has never seen."""

from dataclasses import replace

from encounters.commands import roster
from tests.encounters.maps.playing import upload
from tests.encounters.visibility.test_two_worlds import (  # noqa: F401
    HIDDEN,
    World,
    assert_the_same,
    dice_by_meaning,
    play_in,
    the_hidden_lurk,
)
from tests.support.maps import two_rooms


class Dungeon(World):
    """The party is in a lit corner of the west room. Nobody hides the enemies in the dark, or to the east."""

    def enemies(self):
        copies = replace(roster.recruit(self.table.enemies[0], 1), ids=["first", "second"])
        if self.other:
            yield replace(copies, ids=HIDDEN)
        yield copies
        yield replace(copies, ids=["late"], hidden=True, mask="Stranger")

    def tinker(self):
        pass

    def lay_the_map(self):
        assert upload(self.table, two_rooms(), fogged="on", sight="on").status_code == 204
        self.gm.do("map-dark", on="on")
        self.gm.do("map-light", at="4,2", range=4.5)
        places = {"first": "3,1", "second": "5,2", "late": "3,3"}
        places |= {hero.uid: f"2,{1 + row}" for row, hero in enumerate(self.table.heroes)}
        if self.other:
            places |= dict(zip(HIDDEN, ["9,1", "14,6", "0,7"], strict=True))
            self.gm.do("map-draw", points="8,2 8,3", kind="secret")
            self.gm.do("map-draw", points="11,1 13,1 13,4")
            self.gm.do("map-draw", points="13,4 13,5", kind="door")
        for who, cell in places.items():
            self.gm.do("map-place", who=who, to=cell)

    def keep_secrets(self):
        board = self.table.fight.board
        number, door = list(board.doors.items())[-1]
        self.gm.do("map-door", door=number, closed="" if door.closed else "on")
        self.gm.do("map-place", who=HIDDEN[0], to=f"{9 + len(board.lights)},3")
        self.gm.do("map-light", who=HIDDEN[1], range=20)
        self.gm.do("map-light", at="9,3", range=6)
        self.gm.do("map-draw", points=f"{9 + len(board.lights)},6 10,7", kind="window")
        self.gm.do("values", who=HIDDEN[2], damage="2")
        self.gm.do("map-ping", at="12,3")


def test_players_learn_nothing_of_what_lies_out_of_sight(new_table, game):
    one, other = (
        play_in(new_table, game, 3, other=each, mapped=True, world=Dungeon) for each in (False, True)
    )
    assert "map-token-first" in "".join(one)
    assert_the_same(one, other)
