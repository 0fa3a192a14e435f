"""A real browser against a real server."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.servers import LOOPBACK, SharedRiposte, require
from tooling.programs import CHROMIUM

# Browsers trust loopback as they do HTTPS. Under another name, pages get only what they would on a LAN.
HOST = "riposte.test"

# Refusals and lost connections are logged as errors too, and tests provoke both on purpose.
NETWORK_NOISE = ("Failed to load resource", "WebSocket connection to", "htmx:ws:error")

REPORT_CSP_VIOLATIONS = """
document.addEventListener("securitypolicyviolation", (event) =>
  console.error(`CSP violation: ${event.violatedDirective} ${event.blockedURI}`));
"""

expect.set_options(timeout=10_000)


# Playwright keeps an event loop running in this thread, which Django's ORM and asyncio.run() both
# refuse. So it must have stopped before the tests of any other folder begin.
@pytest.fixture(scope="package")
def browser():
    executable = require(CHROMIUM)
    arguments = [
        f"--host-resolver-rules=MAP {HOST} {LOOPBACK}, MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}",
        "--no-proxy-server",
    ]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable, args=arguments)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    server = SharedRiposte(tmp_path_factory.mktemp("data"), host=HOST).start()
    yield server
    server.kill()


@pytest.fixture
def server(shared_server):
    """An empty server with seeded dice. The test fails if it logs a traceback."""
    earlier = len(shared_server.log)
    shared_server.start_afresh()
    yield shared_server
    assert "Traceback" not in shared_server.log[earlier:], shared_server.log[earlier:]


@pytest.fixture
def new_page(browser):
    """Open a page on a device of its own. Further keyword arguments go to Playwright's `new_context`.

    The test fails on any script error, CSP violation or request to another host, unless its text
    contains one of the strings in `tolerate`.
    """
    contexts = []
    problems = []

    def open_page(width=1440, height=900, *, locale="en-GB", touch=False, tolerate=(), **options):
        def report(problem):
            if not any(text in problem for text in (*NETWORK_NOISE, *tolerate)):
                problems.append(problem)

        def check_host(request):
            if urlsplit(request.url).hostname not in {HOST, None}:
                report(f"Request to another host: {request.url}")

        context = browser.new_context(
            viewport={"width": width, "height": height},
            locale=locale,
            has_touch=touch,
            is_mobile=touch,
            # Drawing animations, and waiting for them before a click, takes a tenth of the time.
            reduced_motion="reduce",
            **options,
        )
        contexts.append(context)
        context.set_default_timeout(15_000)
        context.add_init_script(REPORT_CSP_VIOLATIONS)
        context.on("weberror", lambda failure: report(f"Script error: {failure.error}"))
        context.on("console", lambda message: report(message.text) if message.type == "error" else None)
        context.on("request", check_host)
        page = context.new_page()
        page.on("websocket", check_host)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not problems, "\n".join(problems)
