"""Characters who carry things."""

from rules.engine.state import ammunition

TRINKETS = {
    "yuimen": {"mastery": "ranged"},
    "anima": {"kind": "thrown", "range": 30},
    "saga": {"range": "thrown", "printed_attack": 7},
    "pegasus": {"skill": "Hurling", "damage": "1d6", "area": True},
}


def coins(game):
    return next(iter(game.gear.coins))


def equip(character, money=101):
    """A purse, some rope, and three darts, which are its first weapon."""
    game, sheet = character.campaign.game, character.sheet
    sheet |= {coins(game): money, "possessions": [{"name": "Rope", "quantity": 2, "note": "Silk"}]}
    sheet["weapons"] = [{"name": "Dart", "ammunition": 3, **TRINKETS[game.id]}, *sheet.get("weapons", [])]
    if game.id == "pegasus":
        sheet["skills"] = sheet.get("skills", {}) | {"Hurling": 5}
    character.save()


def key_of(table, who, name, kind=None):
    things = table.game.gear.things(table.fight[who])
    return next(each.key for each in things if each.name == name and kind in {None, each.kind})


def stored(character):
    character.refresh_from_db()
    return character.read_sheet()


def shots(table, who):
    return ammunition.remaining(table.fight[who]).get("Dart")
