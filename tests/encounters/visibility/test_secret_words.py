"""What Anima's and Yuimen's cards, intents and tags keep from the players."""

import pytest

from encounters.visibility.cards import see_card
from encounters.visibility.lens import Lens, identities_of
from rules.engine.board import edits as maps
from rules.engine.play import edits
from rules.engine.values.text import name_of
from tests.support.duels import arena, declare, fifty, until

ON_HERO = {"target": "Hero"}
VENOM = {"name": "Venom", "damage": 2, "bonus": {"force": -1}}


def seen(attempt, **settings):
    fight = attempt.fight
    lens = Lens(identities_of(fight), own=frozenset({"Hero"}), **settings)
    return [see_card(lens, card) for card in fight.record.cards], lens


def disguised(play, *, hidden=False):
    play.edit(
        lambda fight: edits.disguise(fight, fight["Foe"], hidden=hidden, mask="" if hidden else "Shape")
    )
    return play


@pytest.mark.parametrize(
    ("action", "figures"),
    [
        ({"do": "attack"}, ["Margin", "Damage"]),
        ({"do": "attack", "manoeuvre": "takedown"}, ["Margin", "Takedown"]),
        ({"do": "disengage"}, ["Margin"]),
    ],
)
def test_no_anima_figure_gives_away_a_secret_total(action, figures):
    play = arena("anima", {"attack": 120})
    declare(play, Hero=[action | {"target": "Foe"}])
    attempt = until(play, "Hero")
    assert [name_of(each.label) for each in seen(attempt)[0][0].figures] == figures
    assert seen(attempt, secret_rolls=True)[0][0].figures == []


@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize(
    ("system", "sheet", "action"),
    [
        ("anima", {"weapons": [{"name": "Venom"}]}, {"do": "attack"} | ON_HERO),
        ("anima", {}, {"do": "other", "name": "Venom"}),
        ("yuimen", {"weapons": [{"name": "Venom"}]}, {"do": "attack"} | ON_HERO),
        ("yuimen", {"techniques": [VENOM]}, {"do": "technique", "technique": "Venom"} | ON_HERO),
        (
            "yuimen",
            {"spells": [VENOM], "mana": 9},
            {"do": "cast", "spell": "Venom", "modifier": -99} | ON_HERO,
        ),
        ("yuimen", {"potions": [{"name": "Venom", "bonus": {"force": 1}}]}, {"do": "drink"}),
    ],
)
def test_a_hidden_or_masked_enemy_keeps_the_names_of_its_arms(system, sheet, action, hidden):
    play = disguised(arena(system, {}, sheet), hidden=hidden)
    declare(play, Foe=[action])
    attempt = until(play, "Foe")
    fight, (cards, lens) = attempt.fight, seen(attempt)
    words = [fight.game.intent(fight, fight["Foe"]), *(effect.name for effect in fight.effects)]
    assert "Venom" not in repr([cards, [lens.text(each) for each in words]])
    assert "Venom" in repr(seen(attempt, gm=True)[0])


def test_a_fogged_enemy_does_not_say_how_far_it_moves():
    play = arena("anima", places={"Hero": (0, 0), "Foe": (7, 0)})
    play.edit(lambda fight: maps.paint_fog(fight.board, [(7, 0), (8, 0)], fogged=True))
    declare(play, Foe=[{"do": "move", "path": [[8, 0]], "distance": 1.5}])
    attempt = until(play, "Foe")
    cards, lens = seen(attempt)
    assert "1.5" not in repr(
        [cards, lens.text(attempt.fight.game.intent(attempt.fight, attempt.fight["Foe"]))]
    )


def test_a_hidden_pursuer_whom_the_gm_ticks_is_someone():
    play = disguised(arena("yuimen"), hidden=True)
    declare(play, Hero=[{"do": "flee"}])
    play.answer(play.find(until(play, "Hero").asked[-1].question.key), ["Foe"])
    (roll,) = seen(play.advance(fifty))[0][0].rolls
    assert (roll.label.key, roll.label.values["pursuer"].name.key) == ("Flight from {pursuer}", "Someone")
