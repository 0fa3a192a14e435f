import pytest

from rules.engine.values.dice import D10, D20, NO_DICE, Dice, read_formula, write_formula
from rules.engine.values.text import Refusal


@pytest.mark.parametrize(
    ("formula", "expected"),
    [("2d8+1", (Dice(2, 8), 1)), (" D6 − 2", (Dice(1, 6), -2)), ("12", (NO_DICE, 12))],
)
def test_a_formula_has_dice_and_a_constant(formula, expected):
    assert read_formula(formula) == expected


@pytest.mark.parametrize(
    "formula",
    [
        "",
        "2d",
        "0d6",
        "2d0",
        "d6+",
        "1001d6",
        "600d6+600d4",
        "d6x0",
        "d6x",
        "(d6",
        "()",
        "-2",
        "d6" + "+1" * 40,
    ],
)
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


@pytest.mark.parametrize(
    ("formula", "written", "faces", "total"),
    [
        ("2d6+1d4+4", "2d6+1d4+4", [6, 5, 4], 19),
        ("5d10x2", "5d10×2", [1, 2, 3, 4, 9], 38),
        ("5D10 × 2", "5d10×2", [1, 2, 3, 4, 9], 38),
        ("2d6*3+1", "2d6×3+1", [1, 2], 10),
        ("2d6+3+1", "2d6+4", [1, 2], 7),
        ("3d8–1", "3d8−1", [1, 2, 3], 5),
        ("(2d10+3)x2", "2d10×2+6", [1, 2], 12),
        ("2d10+3x2", "2d10×2+6", [1, 2], 12),
        ("2+d8-d4", "1d8−1d4+2", [8, 3], 7),
    ],
)
def test_sums_and_multipliers_are_thrown_as_written(formula, written, faces, total):
    dice, constant = read_formula(formula)
    assert write_formula(dice, constant) == written
    assert read_formula(written) == (dice, constant)
    assert sum(dice.worth(dice.read(" ".join(map(str, faces))))) + constant == total
    assert not dice.wants_more(faces)
    assert dice.wants_more(faces[:-1])


def test_each_die_of_a_sum_keeps_its_sides():
    dice, _constant = read_formula("2d6+1d4")
    assert dice.throw(lambda sides: sides) == [6, 6, 4]
    with pytest.raises(Refusal):
        dice.read("5", [6, 6])
