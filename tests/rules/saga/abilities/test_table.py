"""Abilities at a live table: defaults, memory, secrets and Undo."""

import msgspec

from encounters.visibility.cards import is_seen, see_card
from encounters.visibility.lens import Lens, identities_of
from tests.rules.saga.helpers import Live, attack, bystander, do, foe, hero

STRONG = {"base_attack": 10, "strength": 14, "dexterity": 14}


def table_of(*others, ana=None, bo=None, first="Ana"):
    faces = [20, 10, 2][: 2 + len(others)] if first == "Ana" else [10, 20, 2][: 2 + len(others)]
    return Live(hero(sheet=ana), foe(sheet=bo), *others, faces=faces).begin()


def seen_by_players(table):
    fight = table.attempt.fight
    lens = Lens(identities_of(fight))
    cards = [see_card(lens, card) for card in fight.record.cards if is_seen(lens, card)]
    tags = [lens.whole(effect.name) for effect in fight.effects]
    return msgspec.json.encode(
        [cards, tags, [[term.rule for term in roll.terms] for card in cards for roll in card.rolls]]
    ).decode()


def test_a_players_options_are_remembered_and_none_is_chosen_for_them():
    table = table_of(ana=STRONG | {"abilities": ["Power Attack"]})
    assert "using" not in table.question("action").default
    table.act(attack(weapon="club", amounts={"Power Attack": 3}, then="end"))
    table.confirm()
    table.confirm()
    assert table.question("action").default["using"] == ["Power Attack (3)"]


def test_an_enemy_takes_the_option_that_pays_and_the_gm_unticks_it_on_the_card():
    table = table_of(bo=STRONG | {"abilities": ["Rapid Strike"]}, first="Bo")
    assert (table.question("options").default, table.totals["attack"]) == (["Rapid Strike"], 12)
    assert "apid" not in seen_by_players(table)
    table.answer("options", [])
    assert table.totals["attack"] == 14


def test_an_enemy_leads_then_uses_a_power_and_players_read_neither_name():
    sheet = {"use_the_force": 15, "abilities": ["Born Leader", "Force Stun"]}
    table = table_of(bystander(), bo=sheet, first="Bo")
    for name in ("Born Leader", "Force Stun"):
        assert table.question("action").default["power"] == name
        assert name.split()[1].lower() not in seen_by_players(table).lower()
        table.confirm()


def test_an_enemys_fear_is_counted_but_not_named():
    table = table_of(bo={"abilities": ["Inspire Fear III"]})
    table.act(attack(), 10)
    assert table.totals["attack"] == 5
    assert "fear" not in seen_by_players(table).lower()


def test_a_bonus_lost_to_stacking_shows_struck_with_its_rule():
    sheet = {"force_points": 1, "abilities": ["Born Leader", "Battle Meditation"]}
    table = Live(hero(sheet=sheet), hero(name="Al", sheet=sheet), foe(), faces=[20, 15, 1]).begin()
    for action in (do("power", power="Battle Meditation"), do("power", power="Born Leader", then="end")):
        table.act(action)
        table.confirm()
    table.confirm()
    table.act(attack())
    fight = table.attempt.fight
    terms = see_card(Lens(identities_of(fight)), fight.record.cards[-1]).rolls[0].chips
    assert [(term.rule, term.value, term.struck) for term in terms] == [
        ("ability:born_leader", 1, False),
        ("ability:battle_meditation", 1, True),
    ]
