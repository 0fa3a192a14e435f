import pytest

from rules.anima import tables
from rules.anima.combat.dice import OPEN
from rules.anima.game import Anima
from rules.engine.values.expression import evaluate


@pytest.mark.parametrize(
    ("edition", "margin", "armour", "percent"),
    [
        ("text", 29, 0, 0),
        ("text", 30, 2, 10),
        ("text", 39, 3, 0),
        ("text", 40, 0, 30),
        ("text", 49, 3, 10),
        ("text", 49, 10, 0),
        ("first", 50, 0, 50),
        ("first", 59, 4, 10),
        ("first", 99, 10, 0),
        ("core_exxet", 29, 0, 0),
        ("core_exxet", 30, 0, 10),
        ("core_exxet", 102, 2, 60),
    ],
)
def test_damage_follows_the_margin_and_the_armour(edition, margin, armour, percent):
    assert tables.damage_percent(edition, margin, armour) == percent


def test_actions_follow_agility_and_dexterity():
    edges = [10, 11, 14, 15, 19, 20, 22, 23, 25, 26, 28, 29, 31, 32, 33]
    allowed = [1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 8, 8, 8, 10]
    assert [tables.actions_allowed("text", each) for each in edges] == allowed
    assert [tables.actions_allowed("first", each) for each in (31, 32)] == [8, 10]


def test_only_the_text_counts_an_incomplete_hundred_of_attack():
    scores = [-30, 0, 1, 100, 101, 200]
    assert [tables.attacks_allowed("text", each) for each in scores] == [1, 1, 2, 2, 3, 3]
    assert [tables.attacks_allowed("first", each) for each in scores] == [1, 1, 1, 2, 2, 3]


def test_the_small_tables_change_at_their_edges():
    assert [tables.counter_bonus(each) for each in (9, 10, 299, 300, 999)] == [0, 5, 145, 150, 150]
    assert [tables.breakage_bonus(each) for each in range(7, 17)] == [0, 1, 1, 2, 3, 3, 4, 4, 5, 5]
    assert [tables.tiredness(left, 6) for left in range(7)] == [120, 80, 40, 20, 10, 0, 0]
    assert tables.tiredness(3, 3) == 0
    degrees = [tables.paralysis(lead).removesuffix("_paralysis") for lead in (2, 3, 10, 11)]
    assert degrees == ["minor", "partial", "partial", "total"]
    parts = [tables.location(face) for face in (48, 49, 50, 51, 90, 91)]
    assert parts == ["chest", "heart", "heart", "right_upper_arm", "left_foot", "head"]


@pytest.mark.parametrize(
    ("kind", "parries", "dodges"),
    [("fired", [-80, -20, -30, 0], [-30, 0]), ("thrown", [-50, 0, 0, 0], [0, 0])],
)
def test_mastery_and_a_shield_ease_the_defence_against_projectiles(kind, parries, dodges):
    both = (False, True)
    assert [tables.projectile(kind, parry=True, master=m, shield=s) for s in both for m in both] == parries
    assert [tables.projectile(kind, parry=False, master=m, shield=False) for m in both] == dodges


def test_an_open_roll_needs_one_more_each_time_and_100_always_opens():
    assert OPEN.used([89, 5]) == [89]
    assert OPEN.used([95, 90, 5]) == [95, 90]
    assert OPEN.used([90, 91, 92, 5]) == [90, 91, 92, 5]
    assert OPEN.wants_more([100] * 20)


@pytest.mark.parametrize("word", ["open", "ouvert"])
def test_the_chat_rolls_an_open_d100_in_either_language(word):
    faces = iter([94, 37])
    assert evaluate(f"{word} + 80", lambda _sides: next(faces), Anima.dice_words).total == 211
