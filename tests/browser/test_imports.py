"""From a pasted stat block to a forum post, and a portrait from the editor to the table."""

import io
import re

from PIL import Image
from playwright.sync_api import expect

from tests.browser import table
from tests.browser.test_exports import pasted
from tests.encounters.imports.samples import FOLDER, text_of
from tests.support.axe import assert_accessible

WARDEN = "Dock Warden"


def paste_and_correct(gm):
    gm.get_by_role("link", name="Import characters").click()
    gm.locator("#text").fill("Dear diary")
    gm.get_by_role("button", name="Preview").click()
    expect(gm.locator("#refusal")).to_contain_text("No character was recognised")
    expect(gm.locator("#text")).to_have_value("Dear diary")
    assert_accessible(gm)

    gm.locator("#text").fill(text_of("saga-wiki.txt") + text_of("saga-book.txt"))
    gm.get_by_role("button", name="Preview").click()
    expect(gm.locator(".candidates")).to_contain_text("Blaster Carbine: its class is guessed")
    assert_accessible(gm)
    gm.locator("#kind").select_option("player")
    gm.get_by_role("button", name="Leave out Tally Droid").click()
    gm.get_by_role("link", name=f"Correct {WARDEN}").click()
    gm.locator('[name="sheet-hp"]').fill("50")
    gm.get_by_role("button", name="Save").click()
    expect(gm.locator("#kind")).to_have_value("player")
    gm.locator("#kind").select_option("enemy")
    gm.get_by_role("button", name="Save 1 character").click()
    expect(gm.get_by_role("status")).to_contain_text("1 character imported")


def add_a_portrait(gm):
    picture = io.BytesIO()
    Image.radial_gradient("L").save(picture, "JPEG")
    gm.get_by_role("link", name=WARDEN).first.click()
    gm.locator("#picture").set_input_files(
        {"name": "warden.jpg", "mimeType": "image/jpeg", "buffer": picture.getvalue()}
    )
    expect(gm.locator("#likeness img")).to_have_js_property("naturalWidth", 256)
    assert_accessible(gm)
    gm.get_by_role("link", name="Cancel").click()


def bring_a_hero(gm):
    gm.get_by_role("link", name="Import characters").click()
    gm.locator("#files").set_input_files(FOLDER / "saga-omnibus.txt")
    gm.get_by_role("button", name="Preview").click()
    gm.locator("#kind").select_option("player")
    gm.get_by_role("button", name="Save 1 character").click()


def test_a_pasted_stat_block_fights_and_its_round_is_copied_as_bbcode(server, new_page):
    gm = new_page(tolerate=["422"])
    gm.goto(server.sign_in_link)
    gm.locator('main [name="name"]').fill("Cinder Moons")
    gm.locator('main [name="system"]').select_option("saga")
    gm.get_by_role("button", name="Create the campaign").click()
    paste_and_correct(gm)
    add_a_portrait(gm)
    bring_a_hero(gm)

    gm.get_by_role("link", name="Settings").click()
    gm.locator('[name="own_dice"]').select_option("everyone")
    gm.locator(".savebar .btn--primary").click()
    gm.get_by_role("link", name="New fight").click()
    gm.get_by_role("spinbutton", name=WARDEN).fill("1")
    gm.get_by_role("button", name="Start").click()
    table.wait_until_live(gm)
    expect(table.unit(gm, WARDEN)).to_contain_text("50 / 50")
    expect(table.unit(gm, WARDEN).locator("img")).to_have_js_property("naturalWidth", 256)
    table.confirm(gm)
    table.type_dice(gm, 20, WARDEN)
    table.type_dice(gm, 1)
    table.type_dice(gm, 17)
    dice = re.search(r"([0-9])d[0-9]", gm.locator("form.throw").inner_text())
    table.type_dice(gm, "2 " * int(dice[1]))
    table.confirm(gm)
    expect(table.unit(gm, "Ash Strider")).not_to_contain_text("92 / 92")

    gm.get_by_role("button", name="Copy round 1 as a forum post").click()
    expect(gm.locator(".copy-round").first).to_contain_text("Copied")
    post = pasted(gm)
    assert post.startswith("[b][u]Round 1[/u][/b]")
    assert f"[b]{WARDEN}[/b][/color] hits" in post
