"""Coming back to a fight, on a phone that is as strict as an iPhone."""

from playwright.sync_api import expect

from tests.browser.table import PHONE, join, log, open_sample, wait_until_live
from tests.support.axe import assert_accessible

AS_AN_OLD_IPHONE = """
delete Navigator.prototype.vibrate;
delete AbortSignal.timeout;
window.AudioContext = class extends AudioContext {
  constructor() { super(); window.audio = this; this.suspend(); }
};
"""


def say(page, words):
    page.locator('.say [name="message"]').fill(words)
    page.keyboard.press("Enter")
    expect(log(page)).to_contain_text(words)


def test_what_a_player_missed_stays_unread_until_they_open_it(server, new_page):
    gm, phil = open_sample(server, new_page(), "yuimen"), new_page(**PHONE)
    phil.add_init_script(AS_AN_OLD_IPHONE)
    say(gm, "Before you came")
    table = join(gm, phil, "Jo", "Phil").url
    expect(phil.locator("#recap")).to_be_visible()

    phil.locator(".status .menu summary").tap()
    phil.wait_for_function("() => window.audio?.state === 'running'")
    with phil.expect_response("**/refetch/*"):
        phil.evaluate("dispatchEvent(new Event('online'))")
    phil.get_by_role("link", name="Standing orders").tap()
    phil.get_by_role("link", name="Back to the table").tap()
    wait_until_live(phil)
    with phil.expect_response("**/read/"):
        phil.locator("#recap").tap()
    expect(phil.locator("#dialog")).to_contain_text("Before you came")
    phil.reload()
    expect(phil.locator("#recap")).to_have_count(0)

    phil.goto(f"{server.url}/waiting/")
    say(gm, "The rat surrenders")
    gm.evaluate("htmx.ajax('POST', `${document.body.dataset.base}do/end/`, {source: 'h1', swap: 'none'})")
    expect(gm.locator('[hx-post*="do/reopen/"]').first).to_be_attached()
    phil.reload()
    expect(phil.get_by_text("Unread")).to_be_visible()
    assert_accessible(phil)
    phil.get_by_role("link", name="Read").tap()
    expect(phil).to_have_url(table)
    expect(phil.locator("#recap")).to_contain_text("1 new entry")
