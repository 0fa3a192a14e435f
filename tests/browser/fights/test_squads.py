"""What twelve more like enemies cost the GM in a round, counted in the browser."""

import pytest
from playwright.sync_api import expect

from tests.browser import table
from tests.browser.fights.test_clicks import counted, move_on, play_until, taps
from tests.support.axe import assert_accessible

MOOKS = {"yuimen": "Bandit", "anima": "Toll guard", "saga": "Sentry droid", "pegasus": "Pirate"}


@pytest.mark.parametrize("system", MOOKS)
def test_twelve_like_enemies_add_at_most_three_clicks_to_a_round(server, new_page, system):
    gm, name = table.open_sample(server, counted(new_page()), system), MOOKS[system]
    table.add_enemies(gm, name, 12)
    expect(gm.locator(".unit", has_text=f"{name} 12")).not_to_have_count(0)
    theirs = gm.locator("#stage .squad__order").or_(
        gm.locator("#stage .duel__side:first-child", has_text=name)
    )
    rounds, spent = table.log(gm).locator("h3"), 0
    if (option := gm.get_by_role("button", name="One initiative per squad")).count():
        table.press(gm, option.first)
        spent += 1
    first_round = None
    while first_round is None or (rounds.count() == first_round and not gm.locator("#card-over").count()):
        before, is_theirs = taps(gm), theirs.count()
        first_round = first_round or (rounds.count() if is_theirs else None)
        move_on(gm)
        spent += taps(gm) - before if is_theirs else 0
    assert 1 <= spent <= 3
    expect(table.log(gm).locator("summary", has_text=f"{name} ×").first).to_be_visible()


def test_a_squads_card_and_a_defenders_prompt_work_by_keyboard(server, new_page):
    gm = table.open_sample(server, new_page(), "anima")
    table.add_enemies(gm, "Toll guard", 7)
    table.press(gm, gm.get_by_role("button", name="One initiative per squad"))
    phone = table.join(gm, new_page(**table.PHONE), "Sam", "Ysolde")
    play_until(gm, gm.locator(".squad__row"))
    expect(phone.locator("#defend-all")).to_be_visible()
    assert_accessible(phone)

    row = gm.locator(".squad__row").last
    table.by_keyboard(row.locator("> summary"))
    table.by_keyboard(row.get_by_role("button", name="Skip"))
    expect(row).to_contain_text("Skipped")
    expect(row.get_by_role("button", name="Skip")).to_be_focused()
    assert_accessible(gm)
    table.by_keyboard(phone.locator("#defend-all"))
    expect(gm.locator(".queue")).not_to_contain_text("Defence")


def test_a_player_unfolds_a_squads_entry_that_was_pushed(server, new_page):
    gm = table.open_sample(server, new_page(), "yuimen")
    table.add_enemies(gm, "Bandit", 4)
    player = table.join(gm, new_page(), "Sam", "Phil")
    play_until(gm, table.log(gm).locator("summary", has_text="Bandit ×"))
    table.log(player).locator("summary", has_text="Bandit ×").first.click()
    expect(table.log(player).locator(".entry__rows > li")).to_have_count(4)
    chevrons = table.log(player).locator(".entry__rows summary")
    assert "225deg" not in chevrons.evaluate_all(
        "all => all.map(each => getComputedStyle(each, '::after').rotate)"
    )
