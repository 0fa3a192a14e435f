import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import invitation, open_sample, use_real_dice, wait_until_live, watch
from tests.support.axe import assert_accessible

DOUBLE_CLICK = "button => { button.click(); setTimeout(() => button.click(), 20); }"

screens = pytest.mark.parametrize(
    "screen",
    [
        {"width": 1440, "color_scheme": "dark", "locale": "en-GB"},
        {"width": 390, "color_scheme": "light", "locale": "fr-FR"},
    ],
    ids=["desk-dark-en", "phone-light-fr"],
)
other_screens = pytest.mark.parametrize(
    "screen",
    [
        {"width": 1440, "color_scheme": "light", "locale": "fr-FR"},
        {"width": 390, "color_scheme": "dark", "locale": "en-GB"},
    ],
    ids=["desk-light-fr", "phone-dark-en"],
)


def campaign_of(gm):
    return gm.locator("hgroup a").get_attribute("href")


def assert_sound(page):
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@screens
def test_a_gm_writes_a_sheet_mends_a_mistake_and_starts_a_fight(server, new_page, screen):
    gm = new_page(**screen)
    gm.goto(server.sign_in_link)
    assert_sound(gm)
    gm.keyboard.press("?")
    expect(gm.get_by_role("dialog")).to_be_visible()
    gm.keyboard.press("Escape")
    gm.locator('[formaction="/samples/yuimen/"]').evaluate(DOUBLE_CLICK)
    gm.wait_for_url("**/fights/*/gm/")
    gm.goto(f"{server.url}{campaign_of(gm)}characters/new/player/")
    force = gm.locator("#figures dd").first
    gm.locator('[name="name"]').fill("Oda")
    gm.locator("#sheet-force").fill("7")
    expect(force).to_have_text("7")

    equipment = gm.locator(".record__list").nth(1)
    for name, bonus in (("ring", "1"), ("belt", "2")):
        equipment.locator("[data-add-row]").click()
        gm.keyboard.type(name)
        gm.keyboard.press("Tab")
        gm.keyboard.type(bonus)
    expect(force).to_have_text("10")
    equipment.locator("[data-raise-row]").last.click()
    equipment.locator("[data-remove-row]").last.click()
    expect(force).to_have_text("9")

    folded = equipment.locator('[name$="-dodges-magic"]')
    equipment.locator("summary").click()
    folded.fill("lots")
    expect(gm.locator("#figures-note")).not_to_be_empty()
    expect(force).to_have_text("9")
    equipment.locator("summary").click()
    gm.locator(".savebar .btn--primary").click()
    expect(folded).to_be_focused()
    expect(folded).to_have_value("lots")
    assert_sound(gm)
    folded.fill("−1")
    folded.press("Enter")

    expect(gm.locator(".item", has_text="Oda")).to_be_visible()
    assert_sound(gm)
    gm.locator('a[href$="/fights/new/"]').click()
    gm.locator('[data-step="1"]').nth(1).dblclick()
    assert_sound(gm)
    gm.locator(".savebar .btn--primary").click()
    wait_until_live(gm)
    expect(gm.locator(".order")).to_contain_text("Oda")
    expect(gm.locator(".order")).to_contain_text("Bandit")


@other_screens
def test_a_player_joins_and_carries_the_seat_to_another_device(server, new_page, screen):
    gm = open_sample(server, new_page(), "yuimen")
    player = new_page(**screen)
    player.goto(invitation(gm))
    player.locator('[name="name"]').fill("Jo")
    player.locator('[name="name"]').press("Enter")
    expect(player.locator("#claim-error")).to_be_visible()
    assert_sound(player)
    player.get_by_label("Phil").check()
    player.locator(".joining .btn--primary").click()
    wait_until_live(player)

    campaign = server.url + campaign_of(gm)
    player.goto(f"{campaign}play/seat/")
    assert_sound(player)
    tablet = new_page()
    tablet.goto(player.locator(".share input").input_value())
    expect(tablet).to_have_url(gm.url.replace("/gm/", "/play/"))

    player.context.add_cookies([each for each in gm.context.cookies() if each["name"] == "riposte_session"])
    gm.goto(campaign)
    sheets = dict.fromkeys(re.findall(r'/(characters/[0-9]+/)"', gm.content()))
    for path in ("seats/", "invite/", "settings/", list(sheets)[2]):
        player.goto(f"{campaign}{path}")
        assert_sound(player)


def test_a_spectator_watches_a_table_that_uses_real_dice(server, new_page):
    gm = open_sample(server, new_page(), "yuimen")
    use_real_dice(gm)
    expect(watch(gm, new_page())).to_have_url(gm.url.replace("/gm/", "/watch/"))


def test_a_menu_stays_open_when_a_tap_in_it_focuses_the_page_as_in_safari(server, new_page):
    gm = new_page()
    gm.goto(server.sign_in_link)
    gm.locator('[formaction="/samples/yuimen/"]').click()
    gm.locator("hgroup a").click()
    gm.locator("main .menu summary").first.click()
    gm.locator("main").focus()
    expect(gm.locator("main .menu[open]")).to_have_count(1)
    gm.locator(".crumb").focus()
    expect(gm.locator("main .menu[open]")).to_have_count(0)
