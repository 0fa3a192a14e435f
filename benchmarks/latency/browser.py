"""What only a browser can tell: click to paint, and the weight of a first load."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.latency.party import Party, next_move
from benchmarks.latency.server import Server
from benchmarks.latency.tables import Table
from encounters.access import GM, Viewer

SETTLE_MS = 100

# A task queued in an animation frame runs once that frame has been painted.
CLICK_TO_PAINT = """() => new Promise((resolve) => {
  const started = performance.now();
  new MutationObserver((_changes, observer) => {
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - started)));
  }).observe(document.getElementById("entries"), { childList: true });
  document.getElementById("confirm").click();
})"""

BYTES_LOADED = """() => ["navigation", "resource"]
  .flatMap((type) => performance.getEntriesByType(type))
  .reduce((sum, entry) => sum + entry.encodedBodySize, 0)"""


@contextmanager
def launched(chromium: Path) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
        yield browser
        browser.close()


def first_load_kb(browser: Browser, server: Server, table: Table) -> float:
    """Every body that a player's page fetches with an empty cache, the icons included."""
    with _opened(browser, server, table, next(viewer for viewer in table.cookies if viewer.seat)) as page:
        return int(page.evaluate(BYTES_LOADED)) / 1000


def click_to_paint_ms(browser: Browser, server: Server, table: Table, confirms: int) -> list[float]:
    """From a click on the GM's Confirm, to the frame that shows its outcome."""
    times: list[float] = []
    # Playwright runs an event loop in this thread, and Django then refuses to query from it.
    with (
        ThreadPoolExecutor(1) as aside,
        closing(Party(server, table)) as party,
        _opened(browser, server, table, GM) as page,
    ):
        while len(times) < confirms:
            move = aside.submit(next_move, table).result()
            if move.command == "confirm":
                page.wait_for_selector(f'#confirm[hx-vals*="{move.form["card"]}"]')
                page.wait_for_timeout(SETTLE_MS)
                times.append(page.evaluate(CLICK_TO_PAINT))
            else:
                aside.submit(party.make, move).result()
    return times


@contextmanager
def _opened(browser: Browser, server: Server, table: Table, viewer: Viewer) -> Iterator[Page]:
    with browser.new_context(viewport={"width": 1440, "height": 900}, locale="en-GB") as context:
        cookies = table.cookies[viewer].items()
        context.add_cookies([{"name": name, "value": value, "url": server.url} for name, value in cookies])
        page = context.new_page()
        page.goto(f"{server.url}/fights/{table.encounter_id}/{viewer.role}/", wait_until="networkidle")
        yield page
