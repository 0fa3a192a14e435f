from playwright.sync_api import expect

from tests.support.axe import assert_accessible


def choose_password(page, name):
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("New password", exact=True).fill("seven silver rats")
    page.get_by_label("New password, again").fill("seven silver rats")


def test_the_owner_invites_a_gm_who_joins_from_a_phone(server, new_page):
    owner = new_page()
    owner.goto(server.sign_in_link)
    owner.locator(".masthead summary").click()
    owner.get_by_role("link", name="Game masters").click()
    owner.get_by_label("Who is it for?").fill("Jo")
    owner.get_by_role("button", name="Invite a GM").click()
    assert_accessible(owner)

    assert owner.evaluate("navigator.clipboard") is None
    owner.get_by_role("button", name="Copy").click()
    expect(owner.get_by_text("Copied.")).to_be_visible()
    owner.get_by_label("Who is it for?").press("ControlOrMeta+V")
    link = owner.get_by_label("Invitation link").input_value()
    expect(owner.get_by_label("Who is it for?")).to_have_value(link[:40])

    guest = new_page(390, 844, touch=True)
    guest.goto(link)
    choose_password(guest, "gm")
    guest.get_by_role("button", name="Create my account").tap()
    expect(guest.get_by_label("Name", exact=True)).to_have_accessible_description(
        "You sign in with it. Another GM has this name."
    )
    assert_accessible(guest)
    choose_password(guest, "Jo")
    guest.get_by_role("button", name="Create my account").tap()
    expect(guest.locator(".masthead")).to_contain_text("Jo")


def test_the_menu_switches_theme_and_language(server, new_page):
    page = new_page(locale="fr-FR", color_scheme="light")
    page.goto(server.url)
    page.get_by_label("Nom").fill("Jo")
    page.locator(".masthead summary").press("Enter")
    assert_accessible(page)

    page.get_by_role("button", name="Sombre").click()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    expect(page.get_by_label("Nom")).to_have_value("Jo")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Sombre")).to_be_hidden()
    expect(page.locator(".masthead summary")).to_be_focused()

    page.keyboard.press("Enter")
    page.get_by_role("button", name="English").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    assert_accessible(page)


def test_htmx_sends_the_csrf_token_and_inline_styles_are_blocked(server, new_page):
    page = new_page(tolerate=["CSP violation: style-src", "inline style"])
    page.goto(server.url)
    with page.expect_response("**/preferences/language/") as posted:
        page.evaluate("htmx.ajax('POST', '/preferences/language/', {source: 'h1', swap: 'none'})")
    assert posted.value.status != 403
    page.evaluate("document.body.setAttribute('style', 'display: none')")
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
