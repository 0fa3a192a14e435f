"""Like enemies fold into one row of the order."""

import re

import pytest
from django.utils.html import strip_tags

from rules.registry import GAMES


@pytest.fixture
def rats(new_table):
    table = new_table(GAMES["yuimen"])
    return table.open([(table.heroes[0], 1), (table.enemies[0], 5)])


def bands(screen):
    return re.findall(
        r"\w+ ×\d+(?=\n)", strip_tags(screen.html.split('id="order"')[1].split("</section>")[0])
    )


def test_a_band_gives_the_gm_each_life_and_the_players_none(rats):
    assert bands(rats.gm) == bands(rats.spectator) == ["Rat ×5"]
    assert rats.gm.html.count('<meter max="10" value="10" aria-hidden') == 5
    assert '<meter max="10"' not in rats.spectator.html


@pytest.mark.parametrize("disguise", [{"hidden": "on"}, {"mask": "Shadow"}])
def test_players_do_not_count_the_hidden_or_the_masked_in_a_band(rats, disguise):
    for name, expected in (("Rat 5", ["Rat ×4"]), ("Rat 4", [])):
        rat = rats.named(name)
        rats.gm.do("present", disguise, who=rat.id, side=rat.side)
        assert bands(rats.spectator) == expected


def test_a_member_that_falls_is_pushed_to_its_bands_row(rats):
    rats.sent.clear()
    rats.gm.do("values", who=rats.named("Rat 2").id, state="dead")
    assert "4 up" in str(rats.spectator.pushes)


def test_the_fallen_are_not_counted_among_the_turns(rats):
    rats.go_on()
    rats.gm.do("values", who=rats.named("Rat 5").id, state="dead")
    assert re.search(r" of (\d+)</li>", rats.gm.html)[1] == "5"
