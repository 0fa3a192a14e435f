"""The buttons for what is done out of turn."""

import pytest

from encounters.screens import player_panel, questions
from rules.registry import GAMES


def offers(table, fighter):
    loaded, fight = table.loaded(), table.fight
    lens = loaded.lens(table.screen_of(fighter.id).viewer)
    return {
        each.address["kind"]: player_panel.offer(fight, lens, each)
        for each in questions.out_of_turn(loaded, fight, fight[fighter.id], gm=True)
    }


@pytest.fixture
def raid(new_table):
    table = new_table(GAMES["pegasus"]).open()
    table.until(lambda now: table.fight.agenda.phase == "act")
    return table


def test_an_intervention_with_nothing_to_choose_takes_one_tap_and_shows_its_price(raid):
    runner = next(each for each in raid.fight.present if each.player and "run" in offers(raid, each))
    offered = offers(raid, runner)
    assert offered["call_hazard"].answer is None
    assert "Spends your reflex action" in raid.gm.get("dialogs/fighter/", who=runner.id).text
    raid.screen_of(runner.id).do("answer", offered["run"].answer)
    assert raid.fight[runner.id].status.reflex == "spent"
