import pytest

from tests.rules.saga.helpers import CLUB, PISTOL, attack, bystander, do, fight, foe, hero, refusal


@pytest.mark.parametrize(
    ("keys", "attacker", "target", "total"),
    [
        ({"flanking": True, "into_melee": True}, {}, {}, 3),
        ({"weapon": "pistol", "flanking": True, "into_melee": True}, {}, {}, -4),
        ({"concealment": "total"}, {}, {}, -4),
        ({}, {"prone": True}, {}, -4),
        ({"weapon": "pistol"}, {"prone": True}, {}, 1),
        ({}, {}, {"prone": True}, 6),
        ({"weapon": "pistol"}, {}, {"prone": True}, -4),
        ({}, {}, {"hp": 0}, 6),
        ({"weapon": "pistol"}, {}, {"hp": 0}, 1),
        ({"weapon": "pistol", "distance": 80}, {}, {}, -9),
    ],
)
def test_a_situation_changes_only_the_attacks_it_is_about(keys, attacker, target, total):
    result = fight(hero([attack(**keys)], start=attacker, attack=[1]), foe(start=target), bystander())
    assert result["Ana"]["totals"]["attack"] == [total]


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (attack(weapon="pistol", distance=81), "reaches {squares} squares"),
        (attack(weapon="stunner", distance=7), "set to stun"),
        (attack(cover="total"), "total cover"),
        (attack(force_point=True), "No Force Point"),
        (attack(weapon="bow"), "no weapon named"),
        (attack("Nobody"), "not in this fight"),
        (do("charge", target="Bo", weapon="pistol"), "melee weapon"),
        (do("area_attack", targets=["Bo", "Bo"]), "named twice"),
        (do("area_attack", targets=[]), "at least one"),
        (do("area_attack", targets=["Bo"], cover={"Bo": "total"}), "total cover"),
        (do("area_attack", targets=["Bo"], weapon="grenade", autofire=True), "no autofire"),
        (do("coup_de_grace", target="Bo"), "helpless"),
        (do("full_attack", target="Bo"), "no full attack"),
        (do("repair", target="Bo", amount=1), "The living are healed"),
    ],
)
def test_an_illegal_action_is_refused_with_its_reason(action, reason):
    weapons = [CLUB, PISTOL, PISTOL | {"name": "stunner", "stun": True}]
    weapons.append(PISTOL | {"name": "grenade", "range": "thrown"})
    assert reason in refusal(hero([action], sheet={"weapons": weapons}), foe())


def test_aim_waits_for_the_next_shot_and_serves_once():
    shot = attack(weapon="pistol", cover="improved")
    turns = [do("aim"), attack(cover="normal")], [shot], [shot]
    assert fight(hero(*turns, attack=[11, 11, 11], damage=[3]), foe())["Bo"]["hp"] == 37


def test_a_strength_penalty_counts_once_with_two_hands():
    sheet = {"strength": 6, "weapons": [CLUB | {"two_handed": True}]}
    assert fight(hero([attack()], sheet=sheet, attack=[19], damage=[7]), foe())["Bo"]["hp"] == 35


@pytest.mark.parametrize(("levels", "faces"), [(7, [4]), (8, [1, 4]), (14, [4, 1]), (15, [1, 2, 4])])
def test_a_force_point_adds_the_best_of_its_dice(levels, faces):
    sheet = {"nonheroic_level": levels - 1, "force_points": 1}
    ana = fight(hero([attack(force_point=True)], sheet=sheet, attack=[2], force_point=faces), foe())["Ana"]
    assert (ana["totals"]["attack"], ana["force_points"]) == ([6], 0)


@pytest.mark.parametrize(("face", "modifier", "hp"), [(9, 0, 40), (10, 0, 33), (1, 20, 37), (20, -15, 33)])
def test_an_area_attack_needs_10_even_against_a_low_reflex(face, modifier, hp):
    blast = do("area_attack", targets=["Bo"], weapon="pistol", modifier=modifier)
    damage = [7] if hp < 40 else []
    result = fight(
        hero([blast], attack=[face], damage=damage), foe(sheet={"dexterity": 1}, start={"prone": True})
    )
    assert result["Bo"]["hp"] == hp


def test_block_and_deflect_share_their_penalty_until_the_next_turn():
    jedi = foe(
        sheet={"talents": ["block", "deflect"], "use_the_force": 10},
        answers={"block": [True, True], "deflect": [True]},
        initiative=[1],
        use_the_force=[10, 15, 10],
    )
    shooter = bystander([attack(weapon="pistol")], side="heroes", attack=[20])
    bo = fight(hero([attack()], [attack()], attack=[20, 20]), jedi, shooter)["Bo"]
    assert (bo["hp"], bo["totals"]["use_the_force"]) == (40, [20, 20, 20])


def test_a_force_point_can_help_a_block():
    sheet = {"talents": ["block"], "force_points": 1}
    jedi = foe(sheet=sheet, answers={"block": ["force_point"]}, use_the_force=[10], force_point=[5])
    bo = fight(hero([attack()], attack=[15]), jedi)["Bo"]
    assert (bo["hp"], bo["force_points"]) == (40, 0)


def test_a_full_attack_plays_each_line_and_lapses_when_its_target_falls():
    sheet = {"full_attack": [{"weapon": "club", "modifier": -2}, {"weapon": "pistol"}, {"weapon": "club"}]}
    ana = hero([do("full_attack", target="Bo")], sheet=sheet, attack=[15, 15], damage=[5, 5])
    result = fight(ana, foe(sheet={"hp": 10}), bystander())
    assert (result["Ana"]["totals"]["attack"], result["Bo"]["state"]) == ([13, 15], "unconscious")


def test_a_swift_action_sets_a_blaster_to_stun_and_back():
    turn = [do("switch_mode"), attack()]
    ana = hero(
        turn, turn, sheet={"weapons": [PISTOL | {"stun_setting": True}]}, attack=[15, 15], damage=[12, 4]
    )
    bo = fight(ana, foe())["Bo"]
    assert (bo["hp"], bo["condition"]) == (30, 2)


def test_a_poison_attacks_fortitude_for_persistent_steps():
    poison = {"name": "venom", "against": "fortitude", "attack": 3, "steps": 2, "persistent": True}
    ana = hero([do("power", power="venom", targets=["Bo", "Cy"])], sheet={"powers": [poison]}, attack=[8])
    result = fight(ana, foe(), bystander(sheet={"constitution": 12}))
    assert [(result[who]["condition"], result[who]["persistent"]) for who in ("Bo", "Cy")] == [
        (2, True),
        (0, False),
    ]


def test_a_power_deals_half_on_a_miss_and_runs_out():
    wave = {
        "name": "wave",
        "against": "will",
        "damage": "1d20",
        "half_on_miss": True,
        "prone": True,
        "uses": 1,
    }
    use = [do("power", power="wave", targets=["Bo", "Cy"])]
    dice = {"sheet": {"powers": [wave]}, "use_the_force": [11], "damage": [9]}
    others = foe(), bystander(sheet={"wisdom": 12})
    result = fight(hero(use, **dice), *others)
    assert [(result[who]["hp"], result[who]["prone"]) for who in ("Bo", "Cy")] == [(31, True), (36, False)]
    assert "no use left" in refusal(hero(use, use, **dice), *others)


def test_an_effect_of_two_rounds_ends_just_before_its_owners_third_turn():
    fog = {"name": "fog", "effect": {"rounds": 2, "attack": -2}}
    ana = hero([do("power", power="fog", targets=["Bo"])], sheet={"powers": [fog]}, use_the_force=[1])
    bo = foe(*[[attack("Ana")]] * 3, attack=[5, 5, 5])
    assert fight(ana, bo)["Bo"]["totals"]["attack"] == [3, 3, 5]
