"""An enemy's spells and pools stay secret, whatever it does with them."""

import pytest

from rules.registry import GAMES

SECRET = "Hush"


def spell(name, kind, **grade):
    return {"name": f"{SECRET} {name}", "kind": kind, "text": f"{SECRET} text", "grades": [grade]}


@pytest.mark.parametrize(
    "attack",
    [
        spell("dart", "attack", cost=90, damage=60),
        spell("dread", "spiritual", cost=40, maintenance=5, state="fear", bonus={"attack": -10}),
    ],
)
def test_players_learn_neither_the_names_nor_the_pools_of_an_enemy_wizard(new_table, attack):
    table = new_table(GAMES["anima"])
    hero, wizard = table.heroes[0], table.enemies[0]
    ward = spell("ward", "defence", cost=30, maintenance=5, shield=987_000)
    hero.sheet["hp"] = 5000
    wizard.sheet = {
        "hp": 5000,
        "magic_projection": 190,
        "zeon": 654_000,
        "magic_accumulation": 70,
        "spells": [attack, ward],
    }
    for each in (hero, wizard):
        each.save()
    table.open([(hero, 1), (wizard, 1)])
    table.until(lambda *_state: table.fight.round == 4)
    assert all(f"{SECRET} {word}" in table.gm.html for word in ("ward", attack["name"].split()[1]))
    for screen in (table.players[0], table.spectator):
        seen = screen.html + screen.received
        assert "a spell" in seen
        assert not [word for word in (SECRET, " 986", " 653") if word in seen]
