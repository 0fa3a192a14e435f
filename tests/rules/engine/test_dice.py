import pytest

from rules.engine.dice import D10, D20, NO_DICE, Dice, read_formula
from rules.engine.text import Refusal


@pytest.mark.parametrize(
    ("formula", "expected"),
    [("2d8+1", (Dice(2, 8), 1)), (" D6 − 2", (Dice(1, 6), -2)), ("12", (NO_DICE, 12))],
)
def test_a_formula_has_dice_and_a_constant(formula, expected):
    assert read_formula(formula) == expected


@pytest.mark.parametrize("formula", ["", "2d", "0d6", "2d0", "d6+d4", "1001d6"])
def test_anything_else_is_no_formula(formula):
    with pytest.raises(Refusal):
        read_formula(formula)


def test_typed_faces_may_be_separated_in_any_usual_way():
    assert Dice(4, 6).read(" 1+2, 3  4") == [1, 2, 3, 4]


def test_zero_is_the_top_face_of_a_ten_sided_die_only():
    assert D10.read("0") == [10]
    with pytest.raises(Refusal):
        D20.read("0")


@pytest.mark.parametrize("typed", ["", "four", "-3", "3 4", "2.5"])
def test_what_is_not_one_face_is_refused(typed):
    with pytest.raises(Refusal):
        D20.read(typed)


def test_kept_faces_are_topped_up_or_cut_when_the_throw_changes():
    assert Dice(3, 6).throw(lambda _sides: 6, [1, 2]) == [1, 2, 6]
    assert Dice(1, 6).used([1, 2]) == [1]
