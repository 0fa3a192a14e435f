"""A whole evening, with the player on a phone."""

import re

from playwright.sync_api import expect

from tests.browser.table import (
    PHONE,
    by_keyboard,
    confirm,
    declare,
    join,
    log,
    open_sample,
    press,
    unit,
    wait_until_live,
)
from tests.support.axe import assert_accessible
from tests.support.maps import rooms_with_a_door


def say(page, words):
    page.locator('.say [name="message"]').fill(words)
    page.locator('.say [name="message"]').press("Enter")


def from_the_menu(page, name):
    page.locator("header .menu summary").click()
    page.locator(".menu__panel").get_by_text(name, exact=True).click()


def on_screen(page, x, y):
    script = """([x, y]) => {
        const toScreen = document.getElementById("map-tokens").getScreenCTM();
        const point = new DOMPoint(x, y).matrixTransform(toScreen);
        return [point.x, point.y];
    }"""
    return page.evaluate(script, [x, y])


def walk(phone, x, y):
    token = phone.locator(f"#map-token-{phone.locator('#me [data-who]').get_attribute('data-who')}")
    phone.mouse.move(*on_screen(phone, *(int(token.get_attribute(axis)) + 0.5 for axis in "xy")))
    phone.mouse.down()
    phone.mouse.move(*on_screen(phone, x + 0.5, y + 0.5), steps=3)
    phone.mouse.up()
    expect(token).to_have_attribute("x", str(x))
    expect(phone.locator(".token--ghost")).to_have_count(0)


def end_the_fight(gm):
    from_the_menu(gm, "End the fight")
    gm.get_by_role("link", name="Back to the table").click()
    wait_until_live(gm)


def arrives(page, title):
    expect(page.locator("#progress .title")).to_have_text(title)
    wait_until_live(page)


def test_an_evening(server, new_page):
    gm = open_sample(server, new_page(), "yuimen")
    end_the_fight(gm)
    gm.get_by_role("button", name="Dismiss the enemies").click()
    phone = join(gm, new_page(**PHONE), "Ravi", "Phil")

    gm.locator('.say [name="speaker"]').fill("Innkeeper")
    say(gm, "Something is *scratching* in my cellar.")
    say(phone, "Show us the way.")
    expect(log(gm)).to_contain_text("Phil Show us the way.")
    expect(log(phone).locator("em")).to_have_text("scratching")
    assert_accessible(gm)
    assert_accessible(phone)

    by_keyboard(gm.locator("#notes"))
    by_keyboard(gm.get_by_role("link", name="New note or picture"))
    gm.get_by_label("Title").fill("A notice")
    gm.get_by_label("Text").fill("# Reward\n\n**Ten crowns** for each tail.\n\n- No fire\n- No questions")
    assert_accessible(gm)
    by_keyboard(gm.get_by_role("button", name="Save"))
    wait_until_live(gm)
    gm.locator("#notes").click()
    by_keyboard(gm.get_by_role("button", name="Open · A notice"))
    by_keyboard(gm.get_by_role("button", name="Show to all"))
    expect(phone.locator("#handout strong")).to_have_text("Ten crowns")
    assert_accessible(phone)
    phone.locator("#handout .dialog__close").tap()
    from_the_menu(phone, "Handouts")
    expect(phone.locator("#dialog")).to_contain_text("A notice")
    phone.locator("#dialog .dialog__close").tap()
    expect(phone.locator(".menu__panel")).to_be_hidden()

    gm.get_by_role("link", name="Prepare a fight").click()
    gm.get_by_label("Name", exact=True).fill("The nest")
    gm.locator('[data-step="1"]').first.click()
    gm.get_by_role("button", name="Set up first").click()
    from_the_menu(gm, "Back to the table")
    wait_until_live(gm)

    gm.locator("#map-button").click()
    file = {"name": "Cellar.dd2vtt", "mimeType": "application/json", "buffer": rooms_with_a_door()}
    gm.locator('#dialog [name="file"]').set_input_files(file)
    gm.get_by_label("Start under fog").uncheck()
    gm.get_by_role("button", name="Use this file").click()
    expect(phone.locator("#map[data-using]")).to_be_visible()
    walk(phone, 7, 3)
    phone.touchscreen.tap(*on_screen(phone, 8.1, 3.5))
    expect(phone.locator(".door--open")).to_have_count(1)
    walk(phone, 9, 3)

    gm.locator("#add-enemies").click()
    gm.locator('#dialog [name^="copies-"]').first.fill("1")
    gm.locator("#dialog .btn--primary").click()
    phone.locator('[data-pane="log"]').tap()
    phone.locator(".say .field").fill("Did you hear")
    gm.locator("#initiative").click()
    arrives(gm, re.compile("1"))
    arrives(phone, re.compile("1"))
    expect(phone.locator(".say .field")).to_have_value("Did you hear")
    phone.locator('[data-pane="map"]').tap()
    declare(phone)
    press(gm, gm.locator('#stage [hx-post$="/defaults/"]'))
    gm.locator("#narrate").click()
    gm.locator('[name="prose"]').fill("The torch gutters.")

    confirm(gm)
    expect(log(phone)).to_contain_text("The torch gutters.")
    expect(gm.locator('[name="prose"]')).to_have_value("")
    from_the_menu(gm, "Pause for a parley")
    arrives(phone, "Parley")
    walk(phone, 10, 2)
    gm.locator("#resume").click()
    arrives(phone, re.compile("1"))
    end_the_fight(gm)
    arrives(phone, "Free play")
    expect(phone.locator(".door--open")).to_have_count(1)

    gm.get_by_role("button", name="Bring in · The nest").click()
    expect(phone.locator("h1")).to_have_text("The nest")
    arrives(gm, re.compile("1"))
    unit(gm, "Phil").locator("button").first.click()
    gm.locator('#dialog [name="damage"]').fill("3")
    gm.locator('#dialog [name="damage"]').press("Enter")
    expect(log(phone)).to_contain_text("The GM adjusts Phil")
    end_the_fight(gm)
    arrives(phone, "Free play")
    life = phone.locator("#me meter")
    assert life.get_attribute("value") != life.get_attribute("max")
    gm.get_by_role("button", name="Rest").click()
    gm.locator("#dialog .btn--primary").click()
    expect(life).to_have_attribute("value", life.get_attribute("max"))

    from_the_menu(phone, "The story so far")
    expect(phone.locator("#log")).to_contain_text(
        re.compile("Show us the way.*torch gutters.*The nest.*Phil rests", re.DOTALL)
    )
