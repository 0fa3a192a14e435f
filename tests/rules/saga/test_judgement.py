"""What the table offers, proposes and refuses, on a map and off it."""

import msgspec
import pytest

from encounters.text.arithmetic import roll_working
from encounters.text.translator import Translator
from encounters.visibility.cards import see_card
from encounters.visibility.lens import Lens, identities_of
from rules.engine.play import checkpoint
from rules.engine.state.fighter import Effect
from rules.engine.values.text import Objection
from tests.rules.saga.helpers import CLUB, PISTOL, SAGA, Live, attack, bystander, do, fight, foe, hero
from tests.support.boards import EAST

GRENADE = {"name": "grenade", "damage": "2d6", "range": "thrown", "area": True}
POWERS = [{"name": "Choke", "against": "fortitude", "damage": "1d6", "effect": {"attack": -2}}]
KIT = {"weapons": [CLUB, PISTOL, GRENADE], "powers": POWERS, "full_attack": [{"weapon": "club"}] * 2}
JEDI = {"talents": ["block", "deflect"]}
END = do("end_turn")


def table(places=None, ana=None, bo=None, **board):
    board = {"places": places, **board} if places else None
    return Live(ana or hero(sheet=KIT), bo or foe(), bystander(), faces=[20, 10, 3], board=board).begin()


def blast(*targets, **keys):
    return do("area_attack", targets=list(targets), **{"weapon": "grenade"} | keys)


def hide(live, who):
    live.edit(lambda now: setattr(now[who], "hidden", True))


def odds(live, answer):
    now = live.play.load()
    before = checkpoint.save(now)
    result = SAGA.odds_rules.declared(now, now["Ana"], live.question("action").read(answer)).odds(now)
    assert checkpoint.save(now) == before
    return result.hit, result.mean_damage, result.takes_out


def seen(live, **keys):
    now = live.attempt.fight
    cards = [see_card(Lens(identities_of(now), **keys), card) for card in now.record.cards]
    return msgspec.json.encode(cards).decode()


@pytest.mark.parametrize("hidden", [False, True])
def test_the_odds_of_a_blast_are_the_named_targets_whoever_stands_by(hidden):
    alone = table({"Ana": (0, 0), "Bo": (4, 0)})
    crowded = table({"Ana": (0, 0), "Bo": (4, 0), "Cy": (5, 0)})
    crowded.rewrite("Cy", condition=3, hp=2)
    if hidden:
        hide(crowded, "Cy")
    throw = blast("Bo", at=[[5, 1]])
    assert odds(crowded, throw) == odds(alone, throw)
    assert odds(alone, throw)[0] == pytest.approx(0.5)


def test_the_odds_of_a_charge_move_nobody():
    assert odds(table({"Ana": (0, 0), "Bo": (4, 0)}), do("charge", target="Bo"))[0] == pytest.approx(0.6)


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (attack(weapon="grenade"), "only makes area"),
        (blast("Bo", "Cy", weapon="pistol"), "explodes"),
        (blast("Bo", weapon="unarmed"), "explodes"),
        (blast("Bo", weapon="club"), "explodes"),
    ],
)
def test_a_weapon_is_used_only_as_it_can_be(action, reason):
    with pytest.raises(Objection, match=reason):
        table().act(action)


def test_each_weapon_is_offered_only_as_it_can_be_used():
    single, area = table().question("action").form().options[:2]
    (weapons,), (uses,) = ([f for f in tile.fields if f.label.key == "Weapon"] for tile in (single, area))
    assert [each.value for each in weapons.options] == ["club", "pistol", "unarmed"]
    assert [each.value for each in uses.options] == [
        {"weapon": "grenade"},
        {"weapon": "pistol", "autofire": True},
    ]


def test_a_script_still_uses_a_weapon_as_it_says():
    ana = hero([attack(weapon="grenade")], sheet=KIT, attack=[15], damage=[1, 2])
    assert fight(ana, foe())["Bo"]["hp"] == 37


def test_a_grenade_alone_is_thrown_by_default_and_spares_the_throwers_side():
    live = table({"Ana": (2, 2), "Bo": (4, 2)}, hero(sheet={"weapons": [GRENADE]}))
    default = live.question("action").default
    assert (default["do"], default["targets"], list(default["at"][0])) == ("area_attack", ["Bo"], [5, 2])


@pytest.mark.parametrize(
    ("place", "action", "reason"),
    [
        ((3, 4), attack(weapon="club"), "out of reach"),
        ((3, 4), do("full_attack", target="Bo"), "out of reach"),
        ((3, 4), do("heal", target="Bo"), "out of reach"),
        ((8, 4), attack(weapon="club"), "closed door"),
        ((8, 4), do("charge", target="Bo"), "closed door"),
        ((10, 4), attack(weapon="pistol"), "closed door"),
        ((10, 4), do("power", power="Choke", targets=["Bo"]), "closed door"),
        ((10, 4), blast("Bo"), "closed door"),
        ((10, 4), blast(at=[[10, 4]]), "closed door"),
        ((3, 4), blast("Bo", "Cy"), "too far apart"),
    ],
)
def test_the_map_objects_and_the_gm_may_allow_it(place, action, reason):
    live = table({"Ana": (7, 4), "Bo": place, "Cy": (7, 9)})
    with pytest.raises(Objection, match=reason):
        live.act(action)
    live.act(action, overruled=True)
    assert live.attempt.complete


def test_a_shot_allowed_into_the_fog_has_its_true_cover():
    live = table({"Ana": (2, 4), "Bo": (9, 5)}, fogged=EAST, door_open=True)
    with pytest.raises(Objection, match="out of sight"):
        live.act(attack(weapon="pistol"))
    live.act(attack(weapon="pistol"), overruled=True)
    assert live.totals["reflex"] == 16
    assert "squares" not in seen(live)


def test_an_enemy_out_of_reach_walks_up_and_then_strikes():
    live = table({"Ana": (0, 0), "Bo": (5, 0)}, bo=foe(sheet={"weapons": [CLUB]}))
    live.act(END)
    live.confirm()
    assert live.play.load().board.layout.places["Bo"] == (1, 0)
    assert live.attempt.asked[0].value == attack("Ana", weapon="club")


def test_an_enemy_shut_in_does_nothing():
    live = table({"Ana": (7, 4), "Bo": (8, 4)})
    live.act(END)
    assert live.question("action").default == END


def test_a_full_attack_asks_when_its_next_weapon_cannot_reach():
    lines = [{"weapon": "pistol"}, {"weapon": "club"}]
    live = table({"Ana": (0, 0), "Bo": (5, 0)}, hero(sheet={"full_attack": lines}))
    live.act(do("full_attack", target="Bo"))
    live.confirm()
    assert [asked.value for asked in live.attempt.awaited] == [END]


def test_a_full_attack_that_the_gm_allowed_goes_on():
    live = table({"Ana": (0, 0), "Bo": (5, 0)})
    live.act(do("full_attack", target="Bo"), overruled=True)
    live.confirm()
    assert live.attempt.complete
    assert live.attempt.asked[0].question.kind == "next_attack"


@pytest.mark.parametrize("face", [2, 12, 20])
def test_a_blind_throw_reads_the_same_whether_or_not_it_catches_the_hidden(face):
    shown = []
    for lair in ((5, 5), (0, 9)):
        live = table({"Ana": (2, 4), "Cy": lair})
        hide(live, "Cy")
        live.act(blast(at=[[5, 5]]), face)
        shown.append(seen(live))
        assert live.attempt.fight.record.cards[0].targets == ["Cy"] * (lair == (5, 5))
    assert shown[0] == shown[1]


def test_with_no_map_the_gm_says_whom_a_blind_throw_catches():
    live = table()
    live.act(blast(), 15, 3, 3)
    live.answer("caught", ["Cy"])
    live.confirm()
    assert live.status("Cy").hp == 34


def test_a_blow_declared_at_someone_who_then_falls_is_asked_again():
    live = table()
    live.act(attack())
    live.rewrite("Bo", hp=0)
    assert [asked.value["target"] for asked in live.attempt.awaited] == ["Cy"]
    live.act(attack(finishing=True))
    assert live.attempt.complete


def test_an_opportunity_on_someone_who_then_falls_is_let_pass():
    live = table()
    live.intervene("Ana", "grant_opportunity", "Bo")
    live.rewrite("Bo", hp=0)
    assert live.question("opportunity").default is False


@pytest.mark.parametrize(("start", "tries"), [({}, True), ({"surprised": True}, False)])
def test_whoever_is_aware_blocks_by_default(start, tries):
    live = table(bo=foe(sheet=JEDI, start=start))
    live.act(attack(), 15)
    assert ("use_the_force" in live.totals) == tries


def test_taking_up_a_delayed_turn_clears_earlier_deflections():
    live = table(ana=hero(sheet=JEDI))
    live.act(do("delay"))
    live.go()
    live.rewrite("Ana", reactions=1)
    live.confirm()
    live.intervene("Ana", "step_in", value=True)
    live.act(do("other", cost="swift"))
    assert live.status("Ana").reactions == 0


def test_falling_starts_recovery_again():
    live = table(ana=hero(start={"condition": 2}))
    live.act(do("recover"))
    live.act(do("recover"))
    live.rewrite("Ana", hp=0)
    assert live.status("Ana").recoveries == 0


@pytest.mark.parametrize(
    ("action", "name"),
    [
        (attack("Ana", weapon="club"), "club"),
        (blast("Ana"), "grenade"),
    ],
)
def test_a_masked_enemys_means_are_not_named(action, name):
    live = table(bo=foe(sheet=KIT))
    live.act(END)
    live.act(action, 19)
    assert name in seen(live)
    live.edit(lambda now: setattr(now["Bo"], "mask", "A shadow"))
    assert name not in seen(live)
    assert name in seen(live, gm=True)


def test_an_enemys_power_is_never_named_even_if_its_sheet_spells_it_out():
    live = table(bo=foe(sheet=KIT))
    live.act(END)
    live.act(do("power", power="Choke", targets=["Ana"]), 19)
    assert "Choke" not in seen(live)
    assert "Choke" in seen(live, gm=True)


def test_a_preview_counts_no_secret_effect():
    live = table()

    def preview():
        question = live.question("action")
        return list(question.preview(question.read(attack())))

    before = preview()
    live.edit(
        lambda now: now.effects.append(Effect("Ana", "Curse", {"attack": -3, "damage": -1}, secret=True))
    )
    assert preview() == before


def test_a_sum_of_dice_shows_its_working():
    live = table(ana=hero(sheet={"weapons": [CLUB | {"damage": "2d6x2+1d4+3"}]}))
    live.act(attack(), 15, 6, 5, 4)
    now = live.attempt.fight
    damage = see_card(Lens(identities_of(now), gm=True), now.record.cards[-1]).rolls[-1]
    assert damage.total == 29
    assert roll_working(Translator(SAGA, "en"), damage).startswith("d6 (6, 5) × 2 + d4 (4) +")
