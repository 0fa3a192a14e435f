"""Anima's sample fight, cut down to a duel, with real dice and the player on a phone."""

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

YSOLDE, DRAVEC = "Ysolde Marrec", "Captain Dravec"


def remove(gm, name):
    unit(gm, name).get_by_role("button").click()
    gm.locator("#dialog").get_by_role("button", name="Remove").click()
    expect(unit(gm, name)).to_have_count(0)


def roll_initiative(gm, phone, *, ysolde, dravec):
    expect(gm.locator(".declarers .ok")).to_have_count(1)
    press(gm, "reveal")
    type_dice(phone, ysolde, "Initiative")
    expect(gm.locator("form.throw")).to_have_count(1)
    type_dice(gm, dravec, DRAVEC)


def choose(phone, words):
    phone.locator(".choice", has_text=words).click()


def play_the_texts_example(gm, phone):
    """Attack 130, Agility 9 and Dexterity 7: a move of 15 m, then two attacks at 80."""
    pick(phone, "Move")
    phone.get_by_label("Distance (m)").first.fill("15")
    pick(phone, "2 −25")
    expect(phone.locator(".dock")).to_contain_text("Longsword: 80 + d100")
    expect(phone.locator(".dock")).to_contain_text("Actions: 2 of 3")
    declare(phone)
    roll_initiative(gm, phone, ysolde=80, dravec=20)

    # 165 against a parry of 125, at IP 3: 10% of 55.
    type_dice(phone, 85, "Attack roll")
    type_dice(gm, 10, "Defence roll")
    expect(gm.locator(".outcome__word")).to_have_text("Hit for 5")
    confirm(gm)
    expect(unit(gm, DRAVEC)).to_contain_text("Action lost")

    # 150 against a second parry of 90: 30%.
    type_dice(phone, 70, "Attack roll")
    type_dice(gm, 5, "Defence roll")
    expect(gm.locator(".outcome__word")).to_have_text("Hit for 16")
    confirm(gm)
    expect(log(gm)).to_contain_text(f"{DRAVEC} was forced on the defensive")


def parry_and_counter(gm, phone):
    """145 against a parry of 208: six full tens give the counter +30."""
    expect(phone.get_by_role("button", name="Repeat last")).to_be_visible()
    declare(phone)
    roll_initiative(gm, phone, ysolde=10, dravec=80)
    type_dice(gm, 20, "Attack roll")
    expect(phone.locator(".threat")).to_contain_text("145")
    expect(phone.locator(".choice b")).to_have_text(["120 + d100", "120 + d100", "60 + d100", "d100 alone"])
    choose(phone, "Parry (Longsword)")
    type_dice(phone, 88, "Defence roll")
    expect(phone.locator(".choice", has_text="Counter-attack")).to_contain_text("160 + d100")
    choose(phone, "Counter-attack")
    expect(gm.locator(".outcome__word")).to_have_text("Parried")
    confirm(gm)


def land_a_critical(gm, phone):
    """An open roll makes 291 against 125, for 71 of 139. A level of 131 against 70 fails by 61."""
    type_dice(phone, 94, "Attack roll")
    type_dice(phone, 37, "So far: 94")
    type_dice(gm, 10, "Defence roll")
    type_dice(phone, 60, "Critical level")
    type_dice(gm, 20, "Resistance")
    type_dice(phone, 72, "Location")
    expect(gm.locator(".outcome")).to_contain_text("Location: right thigh.")
    expect(gm.locator(".outcome__word")).to_have_text("Critical for 71")
    confirm(gm)


def test_the_texts_example_then_a_counter_attack_and_a_located_critical(server, new_page):
    gm = open_sample(server, new_page(), "anima")
    use_real_dice(gm)
    for name in ("Tobiah Quill", "Brother Wren", "Toll guard 1", "Toll guard 2"):
        remove(gm, name)
    phone = join(gm, new_page(**PHONE), "Jo", YSOLDE)

    play_the_texts_example(gm, phone)
    parry_and_counter(gm, phone)
    land_a_critical(gm, phone)

    expect(unit(gm, DRAVEC)).to_contain_text("68 / 160")
    expect(unit(gm, DRAVEC)).to_contain_text("Critical −56, fades to −30")
    expect(log(phone)).to_contain_text(f"{YSOLDE} hits {DRAVEC} for 71: a critical")
    expect(unit(phone, DRAVEC)).not_to_contain_text("68")


def test_a_wizard_casts_a_shield_from_a_phone_and_its_points_show_on_the_row(server, new_page):
    gm = open_sample(server, new_page(), "anima")
    for name in (YSOLDE, "Tobiah Quill", "Toll guard 1", "Toll guard 2"):
        remove(gm, name)
    use_real_dice(gm)
    phone = join(gm, new_page(**PHONE), "Jo", "Brother Wren")
    expect(phone.locator("#me")).to_contain_text("Zeon at hand 50")
    pick(phone, "Other spell")
    pick(phone, "Candle ward")
    declare(phone)
    roll_initiative(gm, phone, ysolde=80, dravec=20)
    expect(gm.get_by_role("button", name="Add an effect on Brother Wren")).to_be_visible()
    confirm(gm)
    expect(unit(gm, "Brother Wren")).to_contain_text("Shield: Candle ward (150), 5 a round")
    type_dice(gm, 20, "Attack roll")
    expect(phone.locator(".choice--best")).to_contain_text("Candle ward")
    choose(phone, "Candle ward")
    type_dice(phone, 60, "Defence roll")
    expect(gm.locator(".outcome__word")).to_have_text("Stopped")
