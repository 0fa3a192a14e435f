"""The steps that every browser test of a fight takes."""

import re

from playwright.sync_api import expect

PHONE = {"width": 390, "height": 844, "touch": True}


def wait_until_live(page):
    expect(page.locator("#connection")).not_to_have_class(re.compile("live--lost"))


def open_sample(server, page, system):
    """Sign in, and start a game's sample fight."""
    page.goto(server.sign_in_link)
    page.locator(f'[formaction="/samples/{system}/"]').click()
    wait_until_live(page)
    return page


def invitation(gm, kind="join"):
    """The link that the GM gives to players (join) or to a TV (watch)."""
    gm.locator(".topbar__tools > button").click()
    link = gm.locator(f'#dialog input[value*="/{kind}/"]').input_value()
    gm.keyboard.press("Escape")
    return link


def join(gm, page, name, character):
    page.goto(invitation(gm))
    page.locator('input[name="name"]').fill(name)
    page.locator("label", has_text=character).first.check()
    page.locator(".joining .btn--primary").click()
    wait_until_live(page)
    return page


def watch(gm, page):
    page.goto(invitation(gm, "watch"))
    wait_until_live(page)
    return page


def add_enemies(gm, name, copies):
    gm.get_by_role("button", name="Add", exact=True).click()
    gm.get_by_label(name, exact=True).fill(str(copies))
    gm.keyboard.press("Enter")


def use_real_dice(gm):
    """Have the players and the GM type their dice."""
    table = gm.url
    campaign = gm.locator("hgroup a").get_attribute("href")
    gm.goto(re.sub(r"/fights/.*", f"{campaign}settings/", table))
    gm.locator('[name="own_dice"]').select_option("everyone")
    gm.locator(".savebar .btn--primary").click()
    gm.wait_for_url(f"**{campaign}")
    gm.goto(table)
    wait_until_live(gm)


def pick(page, words):
    """Tap a tile, a target or a chip of the form that is showing."""
    page.locator(".sheet label:visible").filter(has_text=words).first.click()


def declare(page):
    form = page.locator(".sheet:visible").last
    identity = form.get_attribute("id")
    form.locator(".dock .btn--primary").click()
    expect(page.locator(f"#{identity}")).to_have_count(0)


def type_dice(page, faces, roll=""):
    """Type real dice into the first roll awaited, or the first whose words include `roll`."""
    form = page.locator("form.throw").filter(has_text=roll).first
    identity = form.get_attribute("id")
    form.locator('[name="faces"]').fill(str(faces))
    form.locator('[name="faces"]').press("Enter")
    expect(page.locator(f"#{identity}")).to_have_count(0)


def press(gm, button):
    """Click Confirm, Reveal or Undo, given as an id or a locator, and wait for the dashboard to move on."""
    # Not the dashboard's text, which also changes as the odds and deferred parts arrive.
    state = """() => [...document.querySelectorAll("#stage [hx-post*='/do/']:not([data-deferred] *)")]
        .map((each) => each.getAttribute("hx-post") + each.getAttribute("hx-vals")).join()"""
    shown = gm.evaluate(state)
    (gm.locator(f"#{button}") if isinstance(button, str) else button).click()
    for _ in range(300):
        if gm.evaluate(state) != shown:
            return
        gm.wait_for_timeout(50)
    raise AssertionError(f"{button} changed nothing")


def confirm(gm):
    expect(gm.locator("#confirm")).to_be_visible()
    press(gm, "confirm")


def by_keyboard(control, key="Enter"):
    """Tab to a control, which must show that it has the focus, and press a key on it."""
    control.wait_for()
    for _ in range(120):
        if control.evaluate("(each) => each.matches(':focus-visible')"):
            return control.page.keyboard.press(key)
        control.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {control}")


def unit(page, name):
    return page.locator(".unit").filter(
        has=page.locator(".name", has_text=re.compile(f"^{re.escape(name)}$"))
    )


def log(page):
    return page.locator("#entries")
