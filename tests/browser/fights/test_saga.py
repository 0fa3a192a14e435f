"""Saga's sample fight, between a GM and a player on a phone, with real dice."""

from playwright.sync_api import expect

from tests.browser import table
from tests.support.axe import assert_accessible

DORN = "Dorn Kessik"


def aim_at_dorn(gm):
    gm.locator("#adjust").click()
    gm.locator("#stage").get_by_role("button", name="Change").first.click()
    table.pick(gm, DORN)
    table.declare(gm)
    expect(gm.locator("#stage-status")).to_contain_text(f"attacks {DORN}")


def ambush_with_a_grenade(gm, dorn):
    expect(gm.locator(".outcome__word")).to_have_text("Surprise")
    table.confirm(gm)
    table.type_dice(dorn, 10)
    table.type_dice(gm, 2, "Ilsa")
    table.type_dice(gm, 1, "Bren")
    expect(table.unit(gm, DORN)).to_contain_text("One action only")
    expect(table.unit(gm, "Captain Orrug")).to_contain_text("Flat-footed")

    table.pick(dorn, "Area attack")
    for number in (1, 2, 3):
        table.pick(dorn, f"Pirate {number}")
    expect(dorn.locator(".dock")).to_contain_text("Attack +7, damage 4d6+2")
    assert_accessible(dorn)
    table.declare(dorn)
    table.type_dice(dorn, 6)
    table.type_dice(dorn, "3 3 2 2")
    # 13 hits only because the pirates are flat-footed, and 12 is past their threshold.
    expect(gm.locator("#stage")).to_contain_text("Pirate 3 is hit for 12.")
    gm.locator(".ruling .chip", has_text="Pirate 3").click()
    expect(gm.locator("#stage")).to_contain_text("Pirate 3 escapes unharmed.")
    assert_accessible(gm)
    table.confirm(gm)
    for number in (1, 2):
        expect(table.unit(gm, f"Pirate {number}")).to_contain_text("2 / 14")
        expect(table.unit(gm, f"Pirate {number}")).to_contain_text("Condition −1")
    expect(table.unit(gm, "Pirate 3")).to_contain_text("14 / 14")
    for hero in ("Ilsa", "Bren"):
        expect(gm.locator("#stage")).to_contain_text(hero)
        table.pick(gm, "End turn")
        table.declare(gm)


def take_a_blow_and_a_second_wind(gm, dorn):
    table.type_dice(gm, 20, "Captain Orrug")
    table.type_dice(gm, 3, "Pirate 1")
    table.type_dice(gm, 14, "Pirate 3")
    aim_at_dorn(gm)
    table.type_dice(gm, 15)
    table.type_dice(gm, "8 8")
    expect(gm.locator(".outcome__word")).to_have_text("Hit for 24")
    table.confirm(gm)

    table.pick(dorn, "Second wind")
    table.declare(dorn)
    table.confirm(gm)
    expect(table.unit(gm, DORN)).to_contain_text("34 / 44")
    expect(dorn.locator(".sheet")).to_contain_text("Left: standard and move")
    expect(dorn.locator(".pick", has_text="Second wind")).to_have_count(0)
    table.pick(dorn, "End turn")
    table.declare(dorn)


def survive_a_mortal_shot(gm, dorn):
    aim_at_dorn(gm)
    table.type_dice(gm, 20)
    table.type_dice(gm, "8 8 8")
    expect(dorn.locator(".threat")).to_contain_text("deals a mortal blow")
    assert_accessible(dorn)
    dorn.get_by_role("button", name="Spend a Force Point").click()
    table.confirm(gm)
    expect(table.unit(gm, DORN)).to_contain_text("Unconscious")
    expect(table.log(dorn)).to_contain_text(f"{DORN} spends a Force Point, and survives.")


def test_a_surprise_round_a_grenade_a_second_wind_and_a_force_point_rescue(server, new_page):
    gm = table.open_sample(server, new_page(), "saga")
    table.use_real_dice(gm)
    dorn = table.join(gm, new_page(**table.PHONE), "Sam", DORN)
    ambush_with_a_grenade(gm, dorn)
    take_a_blow_and_a_second_wind(gm, dorn)
    survive_a_mortal_shot(gm, dorn)
