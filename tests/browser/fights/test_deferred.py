"""The parts of a long form that a page fetches as they are unfolded."""

from playwright.sync_api import expect

from tests.browser import table

FIELDS = "**/dialogs/fields/**"


def test_fetched_fields_keep_their_ticks_through_a_push_and_declare_does_not_wait_for_them(server, new_page):
    gm = table.open_sample(server, new_page(), "anima")
    phone = table.join(gm, new_page(**table.PHONE), "Sam", "Brother Wren")
    line = phone.locator(".dock__preview")

    table.pick(phone, "Break away")
    table.pick(phone, "Toll guard 2")
    expect(line).to_contain_text("Toll guard 2")
    table.unit(gm, "Captain Dravec").get_by_role("button").click()
    gm.locator("#dialog").get_by_label("Damage", exact=True).fill("60")
    gm.keyboard.press("Enter")
    expect(phone.locator(".sheet .pick:visible", has_text="Captain Dravec")).to_contain_text("Wounded")
    expect(phone.locator(".sheet .pick:visible:has(:checked)", has_text="Toll guard 2")).to_have_count(1)

    phone.route(FIELDS, lambda route: route.abort())
    table.pick(phone, "Other actions")
    expect(phone.locator("[data-missing]:visible")).to_have_text("Loading…")
    expect(line).to_contain_text("Check: ")
    phone.unroute(FIELDS)
    expect(phone.locator("[data-missing]:visible")).to_have_count(0)
    table.declare(phone)
    expect(phone.locator("#panel")).to_contain_text("Declared")
