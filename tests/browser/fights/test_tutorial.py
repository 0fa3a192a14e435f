"""The main job: a GM invites two players, and they play the tutorial and then a group fight to the end."""

import re

from playwright.sync_api import expect

from tests.browser import table
from tests.support.axe import assert_accessible


def test_the_tutorial_ends_on_phil_19_and_the_rat_6(server, new_page):
    gm = table.open_sample(server, new_page(), "yuimen")
    table.use_real_dice(gm)
    phil = table.join(gm, new_page(**table.PHONE), "Sam", "Phil")
    tv = table.watch(gm, new_page())

    expect(phil).to_have_title(re.compile("Your move"))
    table.pick(phil, "Attack")
    table.pick(phil, "Rat")
    phil.get_by_label("Narration").fill("I raise my staff.")
    assert_accessible(phil)
    table.declare(phil)
    expect(phil).not_to_have_title(re.compile("Your move"))
    expect(table.unit(tv, "Phil")).to_contain_text("ready")
    table.press(gm, "reveal")

    table.type_dice(gm, 43)
    expect(gm.locator(".outcome__word")).to_have_text("Miss")
    table.confirm(gm)
    phil.locator('[name="faces"]').fill("101")
    phil.locator('[name="faces"]').press("Enter")
    expect(phil.locator(".throw .error")).to_have_text("A d100 shows 1 to 100, not 101.")
    expect(phil.locator('[name="faces"]')).to_have_value("101")
    table.type_dice(phil, 49)
    expect(gm.locator(".outcome__word")).to_have_text("Hit for 4")
    expect(gm.locator(".card q")).to_have_text("I raise my staff.")
    assert_accessible(gm)
    gm.keyboard.press("Enter")

    phil.get_by_role("button", name="Repeat last").click()
    expect(table.unit(gm, "Phil")).to_contain_text("ready")
    table.press(gm, "reveal")
    table.type_dice(gm, 68)
    table.confirm(gm)
    table.type_dice(phil, 2)
    gm.get_by_role("button", name="Phil falls").click()
    expect(gm.locator(".outcome")).to_contain_text("Phil falls, and cannot attack next round.")
    table.confirm(gm)

    for page in (gm, phil, tv):
        expect(table.log(page)).to_contain_text("Round 3")
        expect(table.log(page)).to_contain_text("Phil hits Rat for 4")
        expect(table.log(page)).to_contain_text("Real dice")
        expect(table.unit(page, "Phil")).to_contain_text("19 / 20")
    expect(table.unit(gm, "Rat")).to_contain_text("6 / 10")
    for page in (phil, tv):
        expect(table.unit(page, "Rat")).to_contain_text("Wounded")
        assert not re.search(r"\d", table.unit(page, "Rat").inner_text())
    expect(phil.locator(".pick", has_text="Attack")).to_have_count(0)
    assert_accessible(tv)


def test_two_players_follow_the_gm_into_a_group_fight_and_play_it_to_the_end(server, new_page):
    gm = table.open_sample(server, new_page(), "yuimen")
    phil = table.join(gm, new_page(**table.PHONE), "Sam", "Phil")
    maelis = table.join(gm, new_page(**table.PHONE, locale="fr-FR"), "Jo", "Maëlis")
    gm.locator(".topbar .menu summary").click()
    gm.get_by_role("button", name="End the fight").click()
    gm.get_by_role("link", name="Back to the campaign").click()
    gm.get_by_role("link", name="New fight").first.click()
    gm.get_by_label("Rat", exact=True).fill("0")
    gm.get_by_label("Bandit", exact=True).fill("3")
    gm.get_by_label("Bandit chief", exact=True).fill("0")
    gm.get_by_role("button", name="Start").click()

    expect(table.unit(maelis, "Bandit 3")).to_be_visible()
    table.pick(maelis, "Ember")
    table.pick(maelis, "Bandit 2")
    expect(maelis.locator(".dock")).to_contain_text("Ember sur Bandit 2")
    table.declare(maelis)
    table.pick(phil, "Bandit 1")
    table.declare(phil)
    gm.locator(".declarers li", has_text="Bandit 3").get_by_role("button", name="Change").click()
    table.pick(gm, "Phil")
    assert_accessible(gm)
    table.declare(gm)
    for number in (1, 2, 3):
        expect(table.unit(gm, f"Bandit {number}")).to_contain_text("Attack Phil")

    for number in (1, 2, 3):
        table.unit(gm, f"Bandit {number}").get_by_role("button").click()
        gm.get_by_role("textbox", name="Hit points").fill("-8")
        gm.keyboard.press("Enter")
        expect(table.unit(gm, f"Bandit {number}")).to_contain_text("1 / 9")
    while gm.locator("#confirm, #reveal").count():
        table.press(gm, gm.locator("#confirm, #reveal").get_attribute("id"))
    expect(phil.locator("#panel")).to_contain_text("The fight is over")
    expect(maelis.locator("#panel")).to_contain_text("Le combat est fini")
