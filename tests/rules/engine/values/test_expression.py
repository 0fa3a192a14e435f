import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine.values.dice import Dice
from rules.engine.values.expression import evaluate
from rules.engine.values.text import Refusal
from tests.support.fights import seeded_roller


def total(expression, *faces, **options):
    left = list(faces)
    result = evaluate(expression, lambda _sides: left.pop(0), **options)
    assert left == []
    return result.total


@pytest.mark.parametrize(
    ("expression", "faces", "expected"),
    [
        ("2d6+3", [4, 5], 12),
        ("D% - 10", [73], 63),
        ("2 + 3 * (d4 - 1)", [3], 8),
        ("7/2", [], 3),
        ("-d6 − -2", [5], -3),
        ("4d6kh3", [1, 6, 3, 3], 12),
        ("2D20KL", [15, 4], 4),
        ("4d6dl1", [2, 2, 5, 6], 13),
        ("3d6dh2", [2, 5, 6], 2),
        ("2d6kh5", [2, 5], 7),
        ("2d6!", [6, 2, 6, 1], 15),
        ("2d6!kh1", [6, 2, 3], 6),
        ("d8 # 2d6 is a comment", [7], 7),
        ("1000d1", [1] * 1000, 1000),
    ],
)
def test_an_expression_comes_to_its_total(expression, faces, expected):
    assert total(expression, *faces) == expected


def test_a_game_adds_dice_of_its_own():
    assert total("Open + 40", 94, 37, words={"open": Dice(1, 100, lambda faces: faces[-1] >= 90)}) == 171


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("", "stops short"),
        ("2d6+", "stops short"),
        ("(d6", "not closed"),
        ("d6 d6", "cannot be read"),
        ("d0", "1 to {n} sides"),
        ("d1!", "explode for ever"),
        ("1/(d1-1)", "divides by zero"),
        ("1001d6", "at most {n} dice"),
        ("600d6+600d6", "at most {n} dice"),
        ("1+" * 100 + "1", "characters long"),
        ("(" * 40 + "1" + ")" * 40, "too many brackets"),
        ("9" * 30, "too large"),
    ],
)
def test_a_bad_expression_is_refused_with_its_cause(expression, cause):
    with pytest.raises(Refusal) as refusal:
        evaluate(expression, seeded_roller(0))
    assert cause in refusal.value.reason.key


@settings(derandomize=True, deadline=None)
@given(st.text("0123456789dD%+-*/()khl! #٣", max_size=30))
def test_any_text_gives_a_total_or_a_refusal(expression):
    try:
        outcome = evaluate(expression, seeded_roller(0)).total
    except Refusal as refusal:
        outcome = refusal
    assert isinstance(outcome, int | Refusal)
