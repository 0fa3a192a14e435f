"""Enemies use their abilities at the live table, and no page, push or export names one to a player."""

from rules.registry import GAMES
from tests.encounters.visibility.test_two_worlds import World, play_in

THEIRS = [
    "Born Leader",
    "Inspire Fear III",
    "Force Stun",
    "Lightsaber Defense",
    "Burst Fire",
    "Dark Rage",
    "Juggle",
]


class Gifted(World):
    def set_up(self):
        self.table.enemies[0].sheet |= {"abilities": THEIRS, "use_the_force": 12, "level": 9}
        super().set_up()

    def export(self):
        log = self.gm.get("log/", round=1).text + self.gm.get("log/", round=2).text
        assert [name for name in THEIRS[:3] if name in log] == THEIRS[:3]
        super().export()


def test_players_never_receive_the_name_of_an_enemys_ability(new_table):
    received = "".join(play_in(new_table, GAMES["saga"], 1, other=False, mapped=False, world=Gifted)).lower()
    assert "uses a power" in received
    spellings = [spelt for name in map(str.lower, THEIRS) for spelt in (name, name.replace(" ", "_"))]
    assert [name for name in spellings if name in received] == []
