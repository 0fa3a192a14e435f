"""A player on a poor link, and the page that turns notifications on."""

import json

from playwright.sync_api import expect

from tests.browser import table
from tests.support.axe import assert_accessible
from tests.support.servers import LOOPBACK


def test_a_tap_shows_at_once_and_arrives_once_though_requests_and_answers_are_lost(server, new_page):
    gm = table.open_sample(server, new_page(), "yuimen")
    phone = table.join(gm, new_page(**table.PHONE), "Ana", "Phil")
    tries = []

    def poor_link(route):
        tries.append(route.request.headers["x-command-id"])
        if len(tries) == 2:
            route.fetch(
                url=route.request.url.replace(server.url, server.direct_url),
                headers=route.request.all_headers(),
            )
        route.abort() if len(tries) < 3 else route.continue_()

    phone.route("**/do/say/", poor_link)
    phone.locator("#show-log").click()
    phone.locator(".say .field").fill("Anyone there?")
    phone.locator(".say .btn--icon").click()
    expect(phone.locator(".say")).to_have_attribute("aria-busy", "true")
    expect(phone.locator(".say .field")).to_have_value("")
    assert len(tries) == 3
    assert len(set(tries)) == 1
    expect(table.log(gm).get_by_text("Anyone there?")).to_have_count(1)

    phone.locator(".status .menu summary").click()
    phone.get_by_role("link", name="Notifications").click()
    expect(phone.locator("#notices")).to_contain_text("only at an https address", use_inner_text=True)
    expect(phone.get_by_role("switch")).to_be_disabled()
    assert_accessible(phone)


# A browser with no network has no push service, so the test stands in for its subscription.
SUBSCRIBES = """
Notification.requestPermission = async () => "granted";
Object.defineProperty(Notification, "permission", { value: "default" });
const made = () => ({
  endpoint: "https://fcm.googleapis.com/fcm/send/device",
  options: { applicationServerKey: JSON.parse(localStorage.key_) },
  toJSON() { return { endpoint: this.endpoint, keys: %s }; },
});
PushManager.prototype.getSubscription = async () => (localStorage.key_ ? made() : null);
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  localStorage.key_ = JSON.stringify([...applicationServerKey]);
  return made();
};
"""


def test_a_device_opts_in_and_out(server, new_page):
    gm = table.open_sample(server, new_page(), "yuimen")
    address = gm.get_by_role("link", name="Notifications", include_hidden=True).get_attribute("href")
    gm.goto(server.url + address)
    keys = {"p256dh": gm.locator("#notices").get_attribute("data-key"), "auth": "A" * 22}
    assert_accessible(gm)

    # Only loopback counts as secure without https.
    cookies = [each | {"domain": LOOPBACK} for each in gm.context.cookies()]
    page = new_page(tolerate=[LOOPBACK])
    page.context.add_cookies(cookies)
    page.add_init_script(SUBSCRIBES % json.dumps(keys))
    for state in ("true", "false"):
        page.goto(server.direct_url + address)
        expect(page.get_by_role("switch")).to_be_enabled()
        table.by_keyboard(page.get_by_role("switch", name="Notify me"), "Space")
        expect(page.get_by_role("switch")).to_have_attribute("aria-checked", state)
        page.reload()
        expect(page.get_by_role("switch")).to_be_enabled()
        expect(page.get_by_role("switch")).to_have_attribute("aria-checked", state)
