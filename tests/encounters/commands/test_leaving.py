import pytest

from rules.engine.state.fighter import PARTY


def foes(table):
    return [each for each in table.fight.present if each.side != PARTY]


@pytest.mark.parametrize(("command", "state"), [("flee", "fled"), ("yield", "yielded")])
def test_a_whole_side_leaves_in_one_click_and_one_undo(table, command, state):
    lurker = foes(table)[0]
    table.gm.do("present", who=lurker.id, hidden="on")
    table.gm.do(command, side=lurker.side)
    assert {each.status.state for each in foes(table)} == {state}
    assert [card.secret for card in table.cards()][-1]
    assert "still fighting" in table.gm.refusal(command)
    table.gm.do("values", who=lurker.id, damage=1)
    assert table.fight[lurker.id].status.state == state
    table.undo()
    table.undo()
    assert all(each.active for each in foes(table))
