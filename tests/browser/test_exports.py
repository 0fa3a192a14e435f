"""Taking the story out, over plain HTTP, where browsers withhold the clipboard API."""

from playwright.sync_api import expect

from tests.browser.table import open_sample
from tests.support.axe import assert_accessible


def pasted(page):
    page.evaluate("document.body.append(Object.assign(document.createElement('textarea'), {id: 'forum'}))")
    forum = page.locator("#forum")
    forum.press("ControlOrMeta+v")
    text = forum.input_value()
    forum.evaluate("forum => forum.remove()")
    return text


def test_one_click_copies_a_round_as_a_forum_post(server, new_page):
    gm = open_sample(server, new_page(), "yuimen")
    assert not gm.evaluate("isSecureContext")
    gm.locator('.say [name="message"]').fill("/me The cellar reeks.")
    gm.keyboard.press("Enter")
    expect(gm.locator("#entries")).to_contain_text("The cellar reeks.")

    gm.get_by_role("button", name="Copy round 1 as a forum post").click()
    expect(gm.locator(".copy-round")).to_contain_text("Copied")
    post = pasted(gm)
    assert post.startswith("[b][u]Round 1[/u][/b]")
    assert "[i]The cellar reeks.[/i]" in post
    assert "[b]Rat[/b][/color]: Unhurt" in post

    gm.get_by_role("link", name="Export", exact=True).click()
    gm.get_by_label("As seen by").select_option("gm")
    gm.locator("#export-language").select_option("fr")
    gm.get_by_role("button", name="Copy this round as BBCode").click()
    expect(gm.locator(".export")).to_contain_text("Copied")
    assert "[b]Rat[/b][/color]\N{NO-BREAK SPACE}: Points de vie" in pasted(gm)
    assert_accessible(gm)

    with gm.expect_download() as download:
        gm.get_by_role("button", name="Markdown").click()
    assert "> The cellar reeks." in download.value.path().read_text(encoding="utf-8")
