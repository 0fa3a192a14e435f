"""A turn's actions are put back in the slots of its form."""

import pytest

from encounters.screens.forms.widgets import WidgetBuilder
from encounters.visibility.lens import Lens
from rules.engine.values.fields import Actions, Option, Tiles


def slot(*verbs):
    return Tiles("", "", [Option(None, ""), *(Option({"do": verb}, verb) for verb in verbs)])


TURN = Actions("", "", [slot("move", "draw"), slot("attack"), slot("move", "draw"), slot("move")])


@pytest.mark.parametrize(
    ("verbs", "slots"),
    [
        pytest.param(["move", "attack"], ["move", "attack", "", ""], id="before"),
        pytest.param(
            ["attack", "move"], ["", "attack", "move", ""], id="after, though a slot is free before"
        ),
        pytest.param(["move", "draw", "move"], ["move", "", "draw", "move"], id="one to a slot"),
        pytest.param(["attack", "move", "draw"], ["draw", "attack", "move", ""], id="no room after"),
        pytest.param(["attack", "attack", "move"], ["", "attack", "move", ""], id="no room at all"),
    ],
)
def test_actions_keep_their_order_where_the_slots_allow(verbs, slots):
    widget_builder = WidgetBuilder(Lens({}, gm=True), health=str)
    widget = widget_builder.draw(TURN, [{"do": verb} for verb in verbs])
    assert [pick.label for each in widget.shown for pick in each.picks if pick.checked] == slots
