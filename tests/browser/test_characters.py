"""Loot, gear and a player's own sheet, from a phone."""

from playwright.sync_api import expect

from tests.browser.table import PHONE, by_keyboard, join, log, open_sample, unit, wait_until_live
from tests.support.axe import assert_accessible


def test_a_hero_is_rewarded_hands_something_over_and_goes_up_a_level(server, new_page):
    gm = open_sample(server, new_page(), "saga")
    phone = join(gm, new_page(**PHONE), "Ravi", "Ilsa Venn")
    unit(gm, "Captain Orrug").locator(".name").click()
    gm.locator('#dialog [name="state"]').select_option("dead")
    gm.get_by_role("button", name="Apply").click()
    expect(unit(gm, "Captain Orrug")).to_contain_text("Dead")
    gm.locator("header .menu summary").click()
    gm.locator(".menu__panel").get_by_text("End the fight", exact=True).click()
    gm.locator("#loot").get_by_label("vibro-axe").select_option(label="Ilsa Venn")
    assert_accessible(gm)
    by_keyboard(gm.get_by_role("button", name="Give the loot"))
    expect(log(phone)).to_contain_text("Ilsa Venn receives vibro-axe")
    gm.get_by_role("link", name="Back to the table").click()
    wait_until_live(gm)

    phone.locator(".me__name").tap()
    by_keyboard(phone.locator("#gear summary"))
    phone.locator('#gear [name="thing"]').select_option(label="vibro-axe (1)")
    phone.locator('#gear [name="to"]').select_option(label="Hand to Dorn Kessik")
    assert_accessible(phone)
    by_keyboard(phone.get_by_role("button", name="Do it"))
    expect(log(gm)).to_contain_text("Ilsa Venn hands vibro-axe to Dorn Kessik")

    phone.locator(".me__name").tap()
    phone.get_by_role("link", name="Edit my character").tap()
    phone.wait_for_url("**/characters/**")
    phone.locator('[name="sheet-level"]').fill("5")
    expect(phone.locator(".advance")).to_contain_text("17 → 18")
    assert phone.evaluate("[innerWidth, document.documentElement.scrollWidth]") == [PHONE["width"]] * 2
    assert_accessible(phone)
    phone.get_by_role("button", name="Send to the GM").tap()
    gm.get_by_role("link", name="Review").click()
    expect(gm.locator(".differences").first).to_contain_text("4 → 5")
    assert_accessible(gm)
    by_keyboard(gm.get_by_role("button", name="Accept"))
    wait_until_live(gm)
    expect(gm.locator("#submitters")).to_have_count(0)
