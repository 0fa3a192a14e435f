"""The table's manners that only a browser can show: lost connections, pushes mid-typing, double clicks."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import table
from tests.support.axe import assert_accessible


@pytest.fixture
def gm(server, new_page):
    return table.open_sample(server, new_page(), "yuimen")


def say(page, words):
    page.locator(".say .field").fill(words)
    page.locator(".say .field").press("Enter")
    expect(page.locator(".say .field")).to_have_value("")


def entries(page):
    return table.log(page).locator("> li").evaluate_all("entries => entries.map(entry => entry.id)")


def test_open_pages_carry_on_when_the_server_restarts_in_mid_action(server, new_page, gm):
    phil = table.join(gm, new_page(**table.PHONE), "Sam", "Phil")
    table.declare(phil)
    table.press(gm, "reveal")
    headline = gm.locator(".outcome p:not(.outcome__word)").first.inner_text()
    phil.locator(".say .field").fill("Half a sen")

    server.kill()
    expect(phil.locator("#connection")).to_have_text("Reconnecting…")
    gm.locator("#confirm").click()
    expect(gm.locator("#toast")).to_contain_text("did not answer")
    server.start()
    table.wait_until_live(gm)
    # The Confirm is sent again by itself, and finds the same card.
    expect(table.log(phil).locator(".entry", has_text=headline)).to_have_count(1, timeout=30_000)
    expect(phil.locator(".say .field")).to_have_value("Half a sen")


def test_a_page_that_misses_pushes_catches_up_with_no_gap_and_no_double(new_page, gm):
    tv, dropping = new_page(), []

    def relay(socket):
        server_side = socket.connect_to_server()
        server_side.on_message(lambda message: None if dropping else socket.send(message))

    tv.route_web_socket(re.compile("/live/"), relay)
    table.watch(gm, tv)
    dropping.append(True)
    table.press(gm, "reveal")
    say(gm, "Lost on the way")
    tv.wait_for_timeout(200)
    dropping.clear()
    say(gm, "Heard")
    expect(table.log(tv)).to_contain_text("Heard")
    assert entries(tv) == entries(gm)


def test_a_double_click_confirms_once_and_a_second_tab_follows(gm):
    other = gm.context.new_page()
    other.goto(gm.url)
    table.wait_until_live(other)
    table.press(gm, "reveal")
    gm.locator("#confirm").dblclick(delay=150)
    say(gm, "Done")
    for tab in (gm, other):
        expect(table.log(tab)).to_contain_text("Done")
        expect(tab.locator(".steps")).to_contain_text("2 of 2")


def test_a_push_leaves_text_choices_focus_and_scroll_alone(new_page, gm):
    phil = table.join(gm, new_page(), "Sam", "Phil")
    for number in range(6):
        say(gm, f"Line {number} " + "and so on " * 60)
    log, narration = phil.locator(".log"), phil.get_by_label("Narration")
    expect(table.log(phil)).to_contain_text("Line 5")
    first = table.log(phil).locator("> li").first
    log.evaluate("log => log.scrollTo(0, -log.scrollHeight)")
    place = first.bounding_box()["y"]
    table.pick(phil, "Flee")
    narration.fill("I back away")

    say(gm, "Interrupting")
    gm.keyboard.press("Escape")
    table.unit(gm, "Rat").get_by_role("button").click()
    gm.get_by_role("textbox", name="Hit points").fill("-7")
    gm.keyboard.press("Enter")
    expect(table.unit(phil, "Rat")).to_contain_text("Badly wounded")
    expect(narration).to_be_focused()
    expect(narration).to_have_value("I back away")
    expect(phil.get_by_label("Flee")).to_be_checked()
    assert first.bounding_box()["y"] == pytest.approx(place, abs=1)

    log.evaluate("log => log.scrollTo(0, 0)")
    say(gm, "Following")
    expect(table.log(phil).get_by_text("Following")).to_be_in_viewport()

    table.press(gm, "reveal")
    table.press(gm, "undo")
    expect(narration).to_have_value("I back away")


def test_the_gm_plays_by_keyboard_and_a_nudge_reaches_its_player(new_page, gm):
    phil = table.join(gm, new_page(**table.PHONE, color_scheme="dark"), "Sam", "Phil")
    expect(gm.locator("#online")).to_have_text("1")
    gm.get_by_role("button", name="Nudge").click()
    expect(phil.locator("#toast")).to_have_text("The GM is waiting for you.")
    table.declare(phil)
    expect(gm.locator("#reveal")).to_contain_text("Enter")
    gm.keyboard.press("Enter")
    expect(gm.locator("#confirm")).to_be_visible()
    gm.keyboard.press("g")
    gm.get_by_label("Effect", exact=True).fill("Dazed")
    assert_accessible(gm)
    gm.keyboard.press("Enter")
    expect(table.unit(gm, "Rat")).to_contain_text("Dazed")
    expect(gm.locator("#dialog")).to_be_hidden()
    gm.keyboard.press("u")
    expect(table.unit(gm, "Rat")).not_to_contain_text("Dazed")
    gm.keyboard.press("a")
    expect(gm.get_by_role("button", name="Reroll")).to_be_visible()
    assert_accessible(gm)
    assert_accessible(phil)
