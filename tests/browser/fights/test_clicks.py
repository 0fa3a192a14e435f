"""How many taps and clicks the common things take, counted in the browser, in every game."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from rules.registry import GAMES
from tests.browser import table

COUNT_TAPS = (
    "addEventListener('pointerdown', () => sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1, true)"
)

# A face that makes an attack land, in the games that let its target answer.
LANDS = {"anima": 60, "saga": 19, "pegasus": 5}


def first_hero(system):
    return GAMES[system].sample.characters[0].name


def counted(page):
    page.add_init_script(COUNT_TAPS)
    return page


def taps(page):
    return int(page.evaluate("sessionStorage.taps ?? 0"))


@contextmanager
def at_most(most, page):
    before = taps(page)
    yield
    assert 1 <= taps(page) - before <= most


def move_on(gm):
    """Press whatever takes the fight a step further."""
    button = gm.locator("#confirm, #reveal, #defaults, #stage .dock .btn--primary").first
    table.press(gm, button)


def play_until(gm, reached, lands=None):
    for _ in range(80):
        # The dashboard says whom the table waits for; the phone's own push may be a moment behind it.
        if gm.locator("#stage [data-seat]").count():
            gm.wait_for_timeout(300)
        if reached.count():
            return
        if lands and gm.locator("form.throw", has_text="Attack").count():
            table.type_dice(gm, lands, "Attack")
        else:
            move_on(gm)
    raise AssertionError("it never happened")


@pytest.mark.parametrize("system", GAMES)
def test_the_common_things_take_few_taps(server, new_page, system):
    gm = table.open_sample(server, counted(new_page()), system)
    play_until(gm, gm.locator("#stage:has(#confirm) .duel"))
    table.confirm(gm)
    assert taps(gm) <= 8

    with at_most(1, gm):
        table.press(gm, "undo")
    with at_most(1, gm):
        table.confirm(gm)

    phone = table.join(gm, counted(new_page(**table.PHONE)), "Sam", first_hero(system))
    targets = phone.locator(".sheet .picks--targets .pick:visible")
    play_until(gm, targets)
    with at_most(3, phone):
        phone.locator(".picks--three .pick").first.click()
        targets.first.click()
        table.declare(phone)

    repeat = phone.locator(".sheet:has(.picks--targets:visible)").get_by_role("button", name="Repeat last")
    play_until(gm, repeat)
    form = phone.locator(".sheet").get_attribute("id")
    with at_most(1, phone):
        repeat.click()
        expect(phone.locator(f"#{form}")).to_have_count(0)


@pytest.mark.parametrize("system", LANDS)
def test_a_defence_takes_one_tap(server, new_page, system):
    gm = table.open_sample(server, new_page(), system)
    table.use_real_dice(gm)
    phone = table.join(gm, counted(new_page(**table.PHONE)), "Sam", first_hero(system))
    play_until(gm, phone.locator(".threat"), LANDS[system])
    form = phone.locator(".sheet").get_attribute("id")
    with at_most(1, phone):
        phone.locator(".choice").first.click()
        expect(phone.locator(f"#{form}")).to_have_count(0)


def test_eight_like_enemies_are_added_in_one_action_and_ordered_in_one(server, new_page):
    gm = table.open_sample(server, counted(new_page()), "yuimen")
    table.add_enemies(gm, "Bandit", 8)
    group = gm.locator(".declarers li", has_text="×8")
    with at_most(1, gm):
        group.get_by_role("button", name="Declare").click()
        expect(gm.locator(".unit", has_text="Bandit").filter(has_text="ready")).to_have_count(8)
