import re
from pathlib import Path

import msgspec
import pytest

from rules.engine.abilities.checking import read_ability
from rules.engine.odds.rules import plain_attack
from rules.engine.values.text import name_of
from rules.saga import actions
from rules.saga.abilities.catalogue import CATALOGUE
from rules.saga.choices.legality import is_legal
from tests.rules.saga.helpers import SAGA
from tests.support.fights import english
from tests.support.odds import assert_dice_agree, duel, figures

HERE = Path(__file__).parent
FEATS = [each for each in CATALOGUE.values() if not each.everyone]
WEAPONS = [
    {"name": "saber", "damage": "1d4", "lightsaber": True},
    {"name": "rifle", "damage": "1d4", "range": "rifle"},
]
SHEET = {
    "hp": 12,
    "level": 2,
    "base_attack": 3,
    "dexterity": 14,
    "force_points": 1,
    "use_the_force": 8,
    "weapons": WEAPONS,
}


@pytest.mark.parametrize("ability", FEATS, ids=lambda each: each.id)
def test_an_ability_is_documented_tested_and_can_be_copied_by_a_gm(ability):
    name = name_of(ability.name)
    tests = [*HERE.glob("test_*.py"), *(HERE.parents[2] / "cases" / "saga").glob("*.toml")]
    spelt = re.compile(re.escape(name).replace("’", "['’]"))
    assert any(spelt.search(path.read_text(encoding="utf-8")) for path in tests)
    assert name in (HERE.parents[3] / "docs" / "games" / "saga-abilities.md").read_text(encoding="utf-8")
    written = msgspec.to_builtins(ability) | {"name": name, "text": english(ability.text)}
    written["triggers"] = [
        each | {"ask": "Use it?"} if "ask" in each else each for each in written.get("triggers", ())
    ]
    assert read_ability(SAGA.abilities, written).id == ability.id


def attempts(ability):
    name = name_of(ability.name)
    using = [name] * ability.option
    if ability.action:
        yield actions.UsePower(power=name, targets=["B"])
    for weapon in ("saber", "rifle", "unarmed")[: 3 if using else 2]:
        yield actions.Attack(
            target="B", weapon=weapon, using=using, force_point="force_point" in ability.when
        )
    if "volley" in ability.traits:
        yield actions.FullAttack(target="B", using=using)
    if using:
        yield actions.AreaAttack(targets=["B"], using=using)


@pytest.mark.parametrize("ability", FEATS, ids=lambda each: each.id)
def test_the_odds_agree_with_the_dice_when_both_sides_have_it(ability):
    needs = {"riposte": ["Block"], "soresu": ["Block"], "redirect_shot": ["Deflect"], "crush": ["Pin"]}
    sheet = SHEET | {"abilities": [name_of(ability.name), *needs.get(ability.id, ())]}
    fight = duel(
        "saga",
        sheet,
        sheet,
        {"surprised": "target_denied" in str(ability)},
    )
    tried = list(attempts(ability))
    if ability.id == "rebuke":
        fight = duel("saga", sheet | {"abilities": ["Force Stun", "Rebuke"]}, sheet)
        tried = [actions.UsePower(power="Force Stun", targets=["B"])]
    if ability.action and not any(each.keys() & {"damage", "steps"} for each in ability.action.do):
        tried = tried[1:]
    is_for_shots = re.search("ranged|point_blank|aimed|range_eased", str(ability))
    legal = [each for each in tried if is_legal(fight, fight["A"], each)]
    chosen = legal[1] if is_for_shots and legal[1:] else legal[0]
    assert_dice_agree(fight, SAGA.odds_rules.declared(fight, fight["A"], chosen), throws=250)


def test_the_odds_see_a_reroll_and_a_feat():
    def chance(*abilities):
        fight = duel("saga", SHEET | {"abilities": list(abilities)}, {"printed": {"reflex": 14}})
        return plain_attack(SAGA.odds_rules, fight, "A", "B").odds(fight).hit

    assert (chance(), chance("Lucky Shot"), chance("Weapon Finesse")) == pytest.approx((0.5, 0.75, 0.6))


@pytest.mark.parametrize(
    "action",
    [actions.Attack(target="B", weapon="rifle"), actions.UsePower(power="Force Grip", targets=["B"])],
)
def test_sharing_paths_changes_no_odds(action, monkeypatch):
    mine = SHEET | {"abilities": ["Lucky Shot", "Force Grip"], "base_attack": -8, "use_the_force": -2}
    theirs = SHEET | {"abilities": ["Deflect", "Rebuke"], "use_the_force": 0}
    fight = duel("saga", mine, theirs)
    attack = SAGA.odds_rules.declared(fight, fight["A"], action)
    shared = figures(attack.odds(fight))
    monkeypatch.setattr(type(attack), "state_key", lambda *_arguments: None)
    assert figures(attack.odds(fight, max_plays=10**6)) == pytest.approx(shared)
