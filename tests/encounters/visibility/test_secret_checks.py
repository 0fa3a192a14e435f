"""Secret checks, blind results and difficulties, in the two worlds."""

from encounters.commands import checks
from tests.encounters.visibility.test_two_worlds import (  # noqa: F401
    HIDDEN,
    World,
    assert_the_same,
    dice_by_meaning,
    play_in,
    the_hidden_lurk,
)


def test_players_learn_nothing_of_secret_checks(new_table, game, monkeypatch):
    class Checks(World):
        def play(self, steps):
            self.set_up()
            table, ask = self.table, self.gm.do
            hero, player = table.heroes[0].uid, table.players[0]
            trait = game.checks.traits(table.fight, table.fight[hero])[0].id
            monkeypatch.setattr(checks, "roll_die", lambda sides: sides // 2 + self.other)
            if self.other:
                ask("check-ask", trait=trait, who=[hero, "first"], audience="secret", difficulty=5)
                ask("check-ask", trait=trait, who=[HIDDEN[0]], difficulty=5)
            terms = {"opponent": HIDDEN[0]} if self.other else {"difficulty": 900}
            ask("check-ask", trait=trait, who=[hero], audience="blind", **terms)
            player.do("check-answer", who=hero, trait=trait)

            monkeypatch.setattr(checks, "roll_die", lambda sides: sides // 2)
            ask("check-ask", trait=trait, who=[hero], difficulty=900 + self.other)
            player.get()
            player.get("dialogs/character/", who=hero)
            # In Pégasus, a difficulty is part of the percentage that an open roll shows.
            if game.id != "pegasus":
                player.do("check-answer", who=hero, trait=trait)
            self.export()
            return self.received()

    one, other = (
        play_in(new_table, game, 1, other=each, mapped=False, world=Checks) for each in (False, True)
    )
    assert "check-answer" in "".join(one)
    assert_the_same(one, other)
