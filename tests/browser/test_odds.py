"""Odds under a form, and a simulation from its button to its comparison."""

from playwright.sync_api import expect

from tests.browser import table
from tests.support.axe import assert_accessible


def test_the_gm_sees_odds_follow_the_form_and_a_player_only_their_own_share(server, new_page):
    gm = table.open_sample(server, new_page(), "yuimen")
    phil = table.join(gm, new_page(**table.PHONE), "Ana", "Phil")
    expect(phil.locator(".odds")).to_contain_text("Needs 44 on the die")
    expect(phil.locator(".odds")).not_to_contain_text("%")

    gm.get_by_role("button", name="Answer for them").click()
    figures = gm.locator("#dialog .odds dd")
    expect(figures).to_have_text(["53%", "2.12", "0%"])
    assert_accessible(gm)
    gm.locator("#dialog summary:visible").first.click()
    modifier = gm.locator("#dialog").get_by_label("GM’s modifier").first
    modifier.fill("20")
    modifier.blur()
    expect(figures).to_have_text(["73%", "2.92", "0%"])


def test_the_gm_simulates_cancels_and_compares(server, new_page):
    gm = table.open_sample(server, new_page(), "anima")
    gm.locator(".topbar .menu summary").click()
    gm.get_by_role("link", name="Simulate this fight").click()
    gm.get_by_label("Fights to play").select_option("20000")
    gm.get_by_role("button", name="Simulate").click()
    expect(gm.locator("#wins")).to_contain_text("The party", timeout=60_000)
    expect(gm.locator("#progress")).to_be_visible()
    gm.get_by_role("button", name="Cancel").click()
    expect(gm.locator("#run")).to_contain_text("Cancelled.")

    gm.get_by_label("Fights to play").select_option("200")
    for place, number in enumerate(gm.locator(".lineup input").all()):
        number.fill("0" if place else "1")
    gm.get_by_role("button", name="Simulate again").click()
    expect(gm.locator("#run-title")).to_have_text("Who wins", timeout=60_000)
    expect(gm.locator("#terms dd").first).to_contain_text("×1 · from round 1 · 200 fights")
    expect(gm.locator("#wins")).to_contain_text("Previous run:")
    assert_accessible(gm)
