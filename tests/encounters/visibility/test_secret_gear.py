"""Two worlds that differ in what enemies carry, what is left unlooted, and what a player has asked the GM."""

from dataclasses import replace

import pytest

from encounters.commands import roster
from tests.encounters.characters.test_submissions import at, fill, own
from tests.encounters.visibility.test_two_worlds import World, assert_the_same, dice_by_meaning, play_in
from tests.support.gear import equip, key_of
from tests.support.table import Screen

__all__ = ["dice_by_meaning"]


class Hoard(World):
    def look_around(self):
        player, hero = self.screens[0], self.table.heroes[0]
        player.get("dialogs/character/", who=hero.uid)
        for address in (own(self.table), at(self.table, "play/seat/"), at(self.table, "play/story/")):
            player.visit(address)
        for screen in self.screens:
            screen.get()

    def keep_secrets(self):
        table = self.table
        self.gm.do("gear-add", who="first", name="Crown", count=1)
        self.gm.do("gear-move", who="first", thing=key_of(table, "first", "Crown"), to="second", count=1)
        table.campaign.abilities.create(definition={"name": "Eldritch secret"})
        fill(table.players[1], own(table, hero=1), {"name": "Usurper", "sheet-hp": "77"})
        fill(table.players[1], at(table, "play/new-character/"), {"name": "Changeling"})

    def play(self, steps):
        table, enemy = self.table, self.table.enemies[0]
        self.screens = [table.players[0], table.spectator]
        for number, character in enumerate(table.heroes + table.enemies):
            character.uid = f"character{number}"
            character.sheet["hp"] = 5000
            character.save()
        seat = self.screens[0].viewer.seat
        seat.token = "a" * 24
        seat.save()
        self.screens[0] = table.players[0] = Screen(table, self.screens[0].viewer)
        equip(enemy, money=5000 if self.other else 0)
        enemy.sheet["weapons"] = [enemy.sheet["weapons"][0] | {"ammunition": 90 if self.other else 50}]
        enemy.sheet.pop("full_attack", None)
        table.open([(hero, 1) for hero in table.heroes], start=False)
        with table.locked() as locked:
            roster.add(locked, [replace(roster.recruit(enemy, 1), ids=["first", "second"])])
        self.gm.do("start")
        table.until(lambda _attempt: any(each.status.ammunition for each in table.fight.present))
        if self.other:
            self.keep_secrets()
        self.look_around()
        self.gm.do("values", who="second", hp="=0")
        self.gm.do("end")
        self.look_around()
        table.sit_down()
        self.look_around()
        return self.received()


@pytest.mark.parametrize("game", ["yuimen", "saga"], indirect=True)
def test_players_learn_nothing_of_enemies_gear_or_of_each_others_changes(new_table, game):
    one, other = (
        play_in(new_table, game, 1, other=is_other, mapped=False, world=Hoard) for is_other in (False, True)
    )
    assert "Edit my character" in "".join(one)
    assert_the_same(one, other)
