"""A check from the GM's call to its card, and one that a player taps."""

from playwright.sync_api import expect

from tests.browser.table import PHONE, by_keyboard, join, log, open_sample
from tests.support.axe import assert_accessible


def test_the_gm_asks_and_a_phone_answers_with_one_button(server, new_page):
    gm = open_sample(server, new_page(), "yuimen")
    phone = join(gm, new_page(**PHONE), "Ana", "Phil")
    by_keyboard(gm.locator("#ask-check"))
    gm.locator('#dialog [name="trait"]').select_option("endurance")
    assert_accessible(gm)
    by_keyboard(gm.locator("#dialog .btn--primary"))
    expect(gm.locator(".call")).to_contain_text("Waiting")
    assert_accessible(gm)

    asked = phone.locator("#called").get_by_role("button", name="Endurance")
    phone.set_viewport_size({"width": 844, "height": 390})
    expect(asked).to_be_in_viewport(ratio=1)
    assert_accessible(phone)
    by_keyboard(asked)
    expect(gm.locator(".call")).not_to_contain_text("Waiting")
    expect(phone.locator("#called")).to_be_empty()

    phone.locator(".me__name").click()
    phone.locator("#dialog").get_by_role("button", name="Force").click()
    expect(phone.locator("#panel")).to_contain_text("Check: Force")
    expect(log(gm)).to_contain_text("a check: Endurance")
