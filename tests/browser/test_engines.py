"""One short fight on a map, in the two engines that the other tests do not use."""

import pytest

from tests.browser.engines import Firefox, WebKit

DORN, CAPTAIN = "Dorn Kessik", "Captain Orrug"

ON_SCREEN = """([x, y]) => {
    const toScreen = document.getElementById("map-view").getScreenCTM();
    const point = new DOMPoint(x + .5, y + .5).matrixTransform(toScreen);
    return [point.x, point.y];
}"""


def token(name, x=None, y=None):
    return f'#map-tokens [data-name="{name}"]' + ("" if x is None else f'[x="{x}"][y="{y}"]')


def drag(window, name, x, y):
    cell = window.run(
        "(token) => [...'xy'].map((axis) => Number(document.querySelector(token).getAttribute(axis)))",
        token(name),
    )
    window.stroke([window.run(ON_SCREEN, each) for each in (cell, [x, cell[1]], [x, y])])


def arrive(window):
    window.shows("#connection:not(.live--lost)")
    window.watch_for_errors()


@pytest.mark.parametrize("engine", [Firefox, WebKit])
def test_a_player_moves_and_shoots_and_the_gm_confirms(server, engine):
    with engine(1440, 900) as gm, engine(390, 844) as dorn:
        gm.visit(server.sign_in_link.replace(server.url, server.direct_url))
        gm.click('[formaction="/samples/saga/"]')
        arrive(gm)
        gm.click(".topbar__tools > button")
        dorn.visit(gm.until("""() => document.querySelector('#dialog [value*="/join/"]')?.value"""))
        gm.click("#dialog .dialog__close")
        dorn.click('[name="name"]')
        dorn.type("Ravi")
        dorn.click("label", DORN)
        dorn.click(".joining .btn--primary")
        arrive(dorn)

        gm.click("#map-button")
        gm.click("#dialog button", "Use a blank grid")
        for window in (gm, dorn):
            window.shows("#map[data-using]")
        drag(gm, DORN, 4, 12)
        dorn.shows(token(DORN, 4, 12))

        gm.click("#confirm")
        dorn.shows(".sheet")
        dorn.click('[aria-label="Show the whole map"]')
        drag(dorn, DORN, 7, 12)
        dorn.shows("#map-caption", "3 squares")
        dorn.click(".dock .btn--primary")
        gm.shows("#stage-status", f"{DORN} moves 3 squares")
        gm.click("#confirm")
        dorn.shows(token(DORN, 7, 12))

        gm.shows(token(DORN, 7, 12))
        gm.click("#undo")
        dorn.shows(token(DORN, 4, 12))
        gm.shows("#stage-status", f"{DORN} moves 3 squares")
        gm.click("#adjust")
        gm.click("button", "Send back")
        dorn.shows(".sheet")
        dorn.click('[data-pane="form"]')
        dorn.click(".picks--three label", "Attack")
        dorn.click(".picks--targets label", CAPTAIN)
        dorn.click(".dock .btn--primary")
        gm.shows("#stage:has(#confirm) .duel", DORN)
        gm.click("#confirm")
        dorn.until(
            "(names) => new RegExp(names).test(document.getElementById('entries').textContent)",
            f"{DORN}.*{CAPTAIN}",
        )

        dorn.click('[data-pane="log"]')
        dorn.click(".say .field")
        dorn.type("Stay down\n")
        gm.shows("#entries", "Stay down")
        assert dorn.run("() => document.documentElement.scrollWidth <= innerWidth")
        assert (gm.errors, dorn.errors) == ("", "")
