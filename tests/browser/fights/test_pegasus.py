from playwright.sync_api import expect

from tests.browser.table import (
    PHONE,
    confirm,
    declare,
    join,
    log,
    open_sample,
    pick,
    press,
    type_dice,
    unit,
    use_real_dice,
)
from tests.support.axe import assert_accessible


def test_a_seven_point_wager_and_a_laser_of_25_against_plating_of_20(server, new_page):
    gm = open_sample(server, new_page(), "pegasus")
    use_real_dice(gm)
    pilot = join(gm, new_page(**PHONE), "Sam", "Ilka")
    expect(gm.locator("#stage")).to_contain_text("Riposte’s own stand-in")
    expect(pilot.locator(".sheet")).to_contain_text("2 actions, no dodge")
    declare(pilot)
    press(gm, "reveal")

    type_dice(gm, 99, "Interceptor")
    confirm(gm)

    # The interceptor has acted, so Ilka has the initiative over the raider alone.
    wager = pilot.get_by_label("Wager").locator("visible=true")
    pick(pilot, "Interceptor")
    expect(wager).to_have_count(0)
    pick(pilot, "Raider")
    for _point in range(7):
        pilot.get_by_role("button", name="Less").tap()
    expect(wager).to_have_value("-7")
    preview = pilot.locator(".dock__preview")
    expect(preview).to_contain_text("To hit: 70% → 35%")
    expect(preview).to_contain_text("−7 to the dodge of Raider")
    expect(preview).not_to_contain_text("15%")
    assert_accessible(pilot)
    declare(pilot)
    type_dice(pilot, 35)
    type_dice(gm, 16, "Dodge")
    type_dice(pilot, "3 + 3 + 1")
    expect(gm.locator("#stage")).to_contain_text("3 points, by our stand-in table")
    confirm(gm)
    expect(log(pilot)).to_contain_text("Ilka hits Raider for 7")

    type_dice(gm, 30, "Raider")
    type_dice(gm, "10 + 10 + 5", "Damage")
    expect(gm.locator("#stage")).to_contain_text("plating")
    confirm(gm)
    expect(log(pilot)).to_contain_text("Raider hits Pégasus for 5")
    expect(unit(gm, "Pégasus")).to_contain_text("95 / 100")


def test_the_gm_pastes_a_success_table_in_place_of_the_stand_in(server, new_page):
    gm = open_sample(server, new_page(), "pegasus")
    fight = gm.url
    gm.goto(f"{server.url.rstrip('/')}{gm.locator('hgroup a').get_attribute('href')}settings/")
    table, save = gm.get_by_label("Success table"), gm.locator(".savebar .btn--primary")
    mistyped = "Points\tChance\n0\t2%\n1\t110%"
    table.fill(mistyped)
    save.click()
    expect(gm.locator("main")).to_contain_text("Row 3: a percentage runs from 0 to 100, not 110.")
    expect(table).to_have_value(mistyped)

    table.fill("Points\tChance\n0\t2%\n1\t11%")
    gm.get_by_label("Quality bands").fill("Remarkable\t\t\t+2")
    save.click()
    expect(save).to_have_count(0)
    gm.goto(fight)
    press(gm, "reveal")
    stage = gm.locator("#stage")
    expect(stage).to_contain_text("10 points, by the GM’s table")
    expect(stage).to_contain_text("Interceptor: Remarkable, +2 to the next roll.")
    expect(stage).not_to_contain_text("stand-in")
