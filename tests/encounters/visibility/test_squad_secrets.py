"""A squad's counts and names tell nothing of its hidden, masked and fogged members."""

from dataclasses import replace

from encounters.commands import roster
from encounters.models import LogEntry
from tests.encounters.visibility.test_two_worlds import (  # noqa: F401
    World,
    assert_the_same,
    dice_by_meaning,
    play_in,
    the_hidden_lurk,
)

MORE = ["third", "fourth", "fifth"]


class Squads(World):
    def enemies(self):
        yield from super().enemies()
        yield replace(roster.recruit(self.table.enemies[0], 1), ids=MORE)

    def lay_the_map(self):
        super().lay_the_map()
        for row, who in enumerate(MORE):
            self.gm.do("map-place", who=who, to=f"6,{2 + row}")

    def set_up(self):
        super().set_up()
        self.gm.do("squad-form", member=MORE, name="Assassins" if self.other else "Decoys")

    def play(self, steps):
        return super().play(20)

    def received(self):
        assert any(b'"squad"' in bytes(each.detail or b"") for each in LogEntry.objects.filter(public=True))
        return super().received()


def test_players_receive_the_same_bytes_whoever_else_is_in_a_squad(new_table, game):
    mapped = game.id in {"saga", "pegasus"}
    options = {"group_initiative": True} if game.id == "anima" else {}
    assert_the_same(
        *(
            play_in(new_table, game, 3, other=other, mapped=mapped, world=Squads, options=options)
            for other in (False, True)
        )
    )
