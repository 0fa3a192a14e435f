"""The line above Declare and the odds follow the form and the fight, and a phone can always reach Declare."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import PHONE, join, open_sample, pick, unit


def mask(gm, name, words):
    unit(gm, name).locator(".life").click(force=True)
    gm.get_by_text("Hide, mask or change side").click()
    gm.locator('#dialog [name="mask"]').fill(words)
    gm.locator('#dialog [name="mask"]').press("Enter")


@pytest.fixture
def screens(server, new_page):
    gm = open_sample(server, new_page(), "yuimen")
    return gm, join(gm, new_page(**PHONE), "Ana", "Phil")


def test_the_line_above_declare_describes_what_declare_sends(screens):
    gm, phone = screens
    line = phone.locator(".dock__preview")
    expect(line).to_contain_text("Attack Rat")
    mask(gm, "Rat", "Shadow")
    expect(line).to_contain_text("Attack Shadow")

    phone.route("**/dialogs/preview/", lambda route: route.abort())
    pick(phone, "Flee")
    expect(line).to_be_empty()
    phone.unroute("**/dialogs/preview/")
    expect(line).to_contain_text("Flee")

    gm.keyboard.press("u")
    expect(gm.locator("#dialog")).to_contain_text("Players will see the true name of Rat.")
    gm.get_by_role("button", name="Undo anyway").click()
    expect(unit(phone, "Rat")).to_be_visible()

    gm.evaluate(
        """() => htmx.ajax("POST", `${document.body.dataset.base}do/map-blank/`,
            { source: document.body, values: { columns: 12, rows: 8 } })"""
    )
    expect(phone.locator("#map")).to_be_visible()
    for width, height in [(844, 390), (667, 375), (375, 553), (320, 480), (390, 844)]:
        phone.set_viewport_size({"width": width, "height": height})
        expect(phone.locator(".dock .btn--primary")).to_be_in_viewport(ratio=1)
        assert phone.locator(".sheet__body").bounding_box()["height"] > 150
