import pytest

from rules.anima.combat.dice import OPEN
from rules.engine.odds.charts import bars, percentage
from rules.engine.odds.distributions import difference, quantile, throws
from rules.engine.values.dice import NO_DICE, Dice


def test_two_open_rolls_are_followed_until_less_than_a_billionth_is_left():
    assert 0 < 1 - sum(chance for _faces, chance in throws(OPEN)) ** 2 < 1e-9
    assert not any(OPEN.wants_more(faces) for faces, _chance in throws(OPEN))


def test_a_handful_falls_one_way_for_each_sum():
    assert {sum(faces): chance * 36 for faces, chance in throws(Dice(2, 6))} == pytest.approx(
        {total: 6 - abs(total - 7) for total in range(2, 13)}
    )
    assert throws(NO_DICE) == [((), 1)]


def test_a_difference_keeps_gaps_and_negative_values():
    assert difference({-2: 0.25, 3: 0.75}, {0: 0.5, 1: 0.5}) == pytest.approx(
        {-3: 0.125, -2: 0.125, 2: 0.375, 3: 0.375}
    )


def test_the_median_of_a_d10_is_5():
    assert quantile(dict.fromkeys(range(1, 11), 0.1), 0.5) == 5


@pytest.mark.parametrize(
    ("chance", "words"),
    [(0, "0%"), (1e-6, "<0.1%"), (0.5349, "53.5%"), (0.99999, ">99.9%"), (1 - 1e-12, "100%")],
)
def test_only_the_impossible_and_the_certain_read_as_such(chance, words):
    text = percentage(chance)
    assert text.key.format(**text.values).replace(".0%", "%") == words


def test_a_chart_keeps_zero_apart_and_folds_a_long_tail_into_its_last_bar():
    chances = {0: 0.5, 900: 0.001} | dict.fromkeys(range(1, 50), 0.499 / 49)
    assert [bar.label for bar in bars(chances, 6)] == ["0", "1–10", "11–20", "21–30", "31–40", "41+"]
