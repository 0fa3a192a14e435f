"""An ability built from lists, tried, and played."""

import re

from playwright.sync_api import expect

from tests.browser import table
from tests.support.axe import assert_accessible


def test_the_gm_builds_an_ability_tries_it_and_the_fight_takes_it(server, new_page):
    gm = table.open_sample(server, new_page(), "yuimen")
    fight, campaign = gm.url, gm.locator("hgroup a").get_attribute("href")
    gm.goto(re.sub(r"/fights/.*", campaign, fight))
    gm.get_by_role("link", name="Abilities").click()
    gm.get_by_role("link", name="New ability").click()
    gm.get_by_label("Name", exact=True).last.fill("Berserk")
    table.by_keyboard(gm.get_by_role("button", name="Bonus or penalty"))
    table.by_keyboard(gm.get_by_role("button", name="Condition"))
    gm.get_by_role("combobox", name="Condition").select_option("half_hp")
    gm.get_by_label("Statistic").select_option("force")
    gm.get_by_label("Amount").fill("+3")
    expect(gm.locator(".trial")).to_contain_text("When its owner is at half life or less, +3 Force.")
    gm.get_by_label("Attacker’s life").select_option("half")
    expect(gm.locator(".trial__changed").first).to_have_text("3.71")
    gm.get_by_role("checkbox", name="Phil").check()
    assert_accessible(gm)
    gm.get_by_role("button", name="Save").click()
    expect(gm.locator(".ability__holders")).to_have_text("Phil")
    assert_accessible(gm)
    gm.goto(fight)
    expect(table.log(gm)).to_contain_text("The GM changes the abilities")
