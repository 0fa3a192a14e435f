"""The battle map, between a GM at a desk and a player on a phone."""

import io

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from tests.browser import table
from tests.encounters.maps.exports import vault
from tests.support.axe import assert_accessible

DORN, CAPTAIN = "Dorn Kessik", "Captain Orrug"


def token(page, name):
    return page.locator(f'#map-tokens [data-name="{name}"]')


def place_of(page, name):
    return tuple(int(token(page, name).get_attribute(axis)) for axis in "xy")


def expect_at(page, name, x, y):
    expect(page.locator(f'#map-tokens [data-name="{name}"][x="{x}"][y="{y}"]')).to_have_count(1)


def spot(page, x, y):
    """Where the middle of a cell is on the screen."""
    return page.evaluate(
        """([x, y]) => {
            const toScreen = document.getElementById("map-view").getScreenCTM();
            const point = new DOMPoint(x + .5, y + .5).matrixTransform(toScreen);
            return [point.x, point.y];
        }""",
        [x, y],
    )


def drag(page, start, end):
    page.mouse.move(*spot(page, *start))
    page.mouse.down()
    page.mouse.move(*spot(page, *end), steps=4)
    page.mouse.up()


def put(gm, name, x, y):
    drag(gm, place_of(gm, name), (x, y))
    expect_at(gm, name, x, y)


def slide(page, start, end):
    """Drag with a finger."""
    screen = page.context.new_cdp_session(page)
    for kind, cells in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        points = [dict(zip("xy", spot(page, *cell), strict=True)) for cell in cells]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def spread_two_fingers(page):
    """To twice as far apart."""
    box, screen = page.locator("#map-view").bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for kind, offsets in (("touchStart", [-40, 40]), ("touchMove", [-80, 80]), ("touchEnd", [])):
        points = [{"id": finger, "x": x + offset, "y": y} for finger, offset in enumerate(offsets)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def width_in_cells(page):
    return float(page.locator("#map-view").get_attribute("viewBox").split()[2])


def is_in_plain_sight(locator):
    """Whether nothing hides its top or its foot."""
    return locator.evaluate(
        """(element) => {
            const { left, width, top, bottom } = element.getBoundingClientRect();
            const shows = (y) => element.contains(document.elementFromPoint(left + width / 2, y));
            return [top + 3, bottom - 3].every(shows);
        }"""
    )


def reach_dorns_full_turn(gm, dorn):
    table.confirm(gm)
    table.type_dice(dorn, 20)
    table.type_dice(gm, 2, "Ilsa")
    table.type_dice(gm, 1, "Bren")
    for page, hero in ((dorn, "Dorn"), (gm, "Ilsa"), (gm, "Bren")):
        expect(gm.locator("#stage")).to_contain_text(hero)
        table.pick(page, "End turn")
        table.declare(page)
    table.type_dice(gm, 15, CAPTAIN)
    table.type_dice(gm, 2, "Pirate")
    expect(dorn.locator(".sheet")).to_contain_text("Left: standard, move and swift")


def test_a_player_moves_by_touch_shoots_at_the_maps_range_and_the_gm_undoes_both(server, new_page):
    gm = table.open_sample(server, new_page(color_scheme="dark"), "saga")
    table.use_real_dice(gm)
    dorn = table.join(gm, new_page(**table.PHONE, color_scheme="dark"), "Ravi", DORN)
    fetched = dorn.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    assert not [address for address in fetched if "maps" in address]

    gm.locator("#map-button").click()
    gm.get_by_role("button", name="Use a blank grid").click()
    expect(gm.locator("#map[data-using]")).to_be_visible()
    put(gm, DORN, 1, 12)
    put(gm, CAPTAIN, 20, 4)
    dorn.locator('[data-pane="form"]').tap()
    reach_dorns_full_turn(gm, dorn)
    dorn.locator('[data-pane="map"]').tap()

    expect(token(dorn, DORN)).to_be_in_viewport(ratio=0.9)
    cells_across = width_in_cells(dorn)
    spread_two_fingers(dorn)
    assert width_in_cells(dorn) == pytest.approx(cells_across / 2)
    dorn.get_by_role("button", name="Show the whole map").tap()
    slide(dorn, (1, 12), (4, 10))
    expect(dorn.locator("#map-caption")).to_have_text("5 squares · 7.5 m · Move action · Speed 6")
    expect(dorn.locator(".dock")).to_contain_text("Leaves: standard and swift")
    assert_accessible(dorn)
    table.declare(dorn)
    expect(gm.locator("#stage-status")).to_contain_text(f"{DORN} moves 5 squares")
    expect(gm.locator("#map-marks .sketch__route")).to_have_count(1)
    assert place_of(gm, DORN) == (1, 12)
    table.confirm(gm)
    expect_at(dorn, DORN, 4, 10)

    expect(dorn.locator(".sheet")).to_contain_text("Left: standard and swift")
    dorn.touchscreen.tap(*spot(dorn, 20.8, 4))
    expect(dorn.locator("#map-caption")).to_have_text("22 squares · 33 m · Short range −2")
    expect(dorn.get_by_label("Distance in squares").first).to_have_value("22")
    table.declare(dorn)
    table.type_dice(dorn, 19)
    table.type_dice(dorn, "2 2 2")
    expect(gm.locator(".duel")).to_contain_text("Short range")
    assert_accessible(gm)
    for width, height in ((768, 1024), (390, 844), (1440, 900)):
        gm.set_viewport_size({"width": width, "height": height})
        assert is_in_plain_sight(gm.locator(".outcome"))
        assert is_in_plain_sight(gm.locator("#confirm"))
    table.confirm(gm)
    expect(table.unit(gm, CAPTAIN)).to_contain_text("34 / 42")

    table.press(gm, "undo")
    expect(table.unit(gm, CAPTAIN)).to_contain_text("42 / 42")
    table.press(gm, "undo")
    expect_at(dorn, DORN, 1, 12)


def press_keys(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def squared_paper():
    """Squares of 40 pixels, the first of them cut short."""
    paper, file = Image.new("RGB", (500, 400), "tan"), io.BytesIO()
    for at in range(30, 500, 40):
        ImageDraw.Draw(paper).line((at, 0, at, 400), "black")
        ImageDraw.Draw(paper).line((0, at, 500, at), "black")
    paper.save(file, "PNG")
    return file.getvalue()


def test_the_gm_lifts_the_fog_opens_a_door_moves_a_token_by_keyboard_and_lines_up_a_picture(server, new_page):
    gm = table.open_sample(server, new_page(), "yuimen")
    screen = table.watch(gm, new_page())
    gm.locator("#map-button").click()
    file = gm.locator('#dialog [name="file"]')
    file.set_input_files({"name": "vault.dd2vtt", "mimeType": "text/plain", "buffer": vault()[:200]})
    gm.get_by_role("button", name="Use this file").click()
    expect(gm.locator("#dialog .error")).to_contain_text("damaged or cut short")
    assert_accessible(gm)
    file.set_input_files({"name": "vault.dd2vtt", "mimeType": "text/plain", "buffer": vault()})
    gm.locator('#dialog form [name="sight"]').uncheck()
    gm.get_by_role("button", name="Use this file").click()
    expect(screen.locator("#map-tray")).to_contain_text("yet to lift the fog")
    expect(screen.locator("#map .token, #map image")).to_have_count(0)

    expect(gm.locator("#map[data-using]")).to_be_visible()
    gm.locator('[data-tool="fog"]').click()
    drag(gm, (0, 0), (7, 7))
    expect(token(screen, "Phil")).to_be_visible()
    gm.locator('[data-tool="move"]').click()
    gm.mouse.click(*spot(gm, 7.5, 3))
    expect(screen.locator(".door--open")).to_have_count(1)

    put(gm, "Phil", 0, 0)
    press_keys(gm, *["ArrowLeft"] * 12, *["ArrowUp"] * 8)
    expect(gm.locator("#map-voice")).to_contain_text("Phil · Ally · Unhurt")
    press_keys(gm, "Space", "ArrowRight", "ArrowRight", "ArrowDown", "Space")
    expect_at(screen, "Phil", 2, 1)
    gm.keyboard.press("p")
    expect(screen.locator(".ping")).to_contain_text("GM")
    assert_accessible(screen)

    gm.locator('[data-tool="walls"]').press("Space")
    assert_accessible(gm)
    table.by_keyboard(gm.locator("#map-view"), "ArrowRight")
    press_keys(gm, "ArrowDown", "Space", "ArrowRight", "ArrowRight", "Space")
    expect(gm.locator("#undo-what")).to_contain_text("wall", ignore_case=True)

    gm.locator("#map-button").click()
    file.set_input_files({"name": "yard.png", "mimeType": "image/png", "buffer": squared_paper()})
    with gm.expect_response("**/map/tiles/*") as tile:
        gm.get_by_role("button", name="Use this file").click()
    tile.value.finished()
    gm.locator('[data-tool="grid"]').click()
    gm.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
    # The guess is of 10 squares, so this box is a few pixels off the lines at 70 and 190.
    drag(gm, (0.95, 0.85), (3.25, 3.2))
    figures = [float(each.input_value()) for each in gm.locator("#map-grid-options input").all()]
    assert figures == [pytest.approx(12.5, abs=0.1), pytest.approx(25, abs=4), pytest.approx(25, abs=4)]
