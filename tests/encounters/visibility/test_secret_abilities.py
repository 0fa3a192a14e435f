"""An enemy's abilities have other names and words in the second world, where it also has one more."""

import json

import pytest

from rules.registry import GAMES
from tests.encounters.visibility.test_two_worlds import (  # noqa: F401
    World,
    assert_the_same,
    dice_by_meaning,
    play_in,
    the_hidden_lurk,
)


class Gifted(World):
    def write(self, name, rules):
        table = self.table
        data = {"name": name, "text": name, "rules": json.dumps(rules), "holders": table.enemies[0].uid}
        with table.pushing():
            assert (
                self.gm.client.post(f"/campaigns/{table.campaign.pk}/abilities/new/", data).status_code == 302
            )

    def set_up(self):
        super().set_up()
        stat = next(iter(self.table.game.effect_stats))
        sting = [{"lose": 2, "who": "opponent"}, {"effect": {stat: -1}, "who": "opponent"}]
        rules = {"modifiers": [{"to": stat, "add": 1}], "triggers": [{"on": "hurt", "do": sting}]}
        self.write("Thorns" if self.other else "Acid blood", rules)
        if self.other:
            mend = [{"heal": "1d4-9"}, {"effect": {stat: 0}, "rounds": 0}]
            self.write("Regeneration", {"triggers": [{"on": "round_start", "do": mend}]})


@pytest.mark.parametrize("game", [GAMES["yuimen"], GAMES["saga"]], ids=lambda game: game.id)
def test_players_learn_nothing_of_an_enemys_abilities(new_table, game):
    one, other = (
        play_in(new_table, game, 3, other=other, mapped=False, world=Gifted) for other in (False, True)
    )
    assert_the_same(one, other)
