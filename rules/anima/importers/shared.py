"""What both Anima formats need done to their figures."""

from rules.anima.importers.nodes import Node
from rules.anima.sheet import DEFENCES
from rules.engine.importers.reader import Draft
from rules.engine.values.fields import Json
from rules.engine.values.text import Refusal, Text, _
from rules.engine.values.words import capitalised, tidy, unused

UNARMED_INITIATIVE = 20
"""Both formats count it in a character's initiative. Here it belongs to the weapon."""
FISTS = {"name": "Fists", "damage": 10, "type": "impact", "initiative": UNARMED_INITIATIVE}
TITLES = {
    "hp": _("Life points"),
    "initiative": _("Initiative"),
    "attack": _("Attack"),
    "parry": _("Parry"),
    "dodge": _("Dodge"),
    "physical_resistance": _("Physical resistance"),
    "fatigue": _("Fatigue points"),
    "strength": _("Strength"),
    "dexterity": _("Dexterity"),
    "agility": _("Agility"),
    "constitution": _("Constitution"),
    "power": _("Power"),
    "intelligence": _("Intelligence"),
    "willpower": _("Willpower"),
    "perception": _("Perception"),
}


def missing(figure: Text) -> Text:
    return _("{figure}: not given, so the sheet’s default applies.", figure=figure)


def number(node: Node, draft: Draft) -> int | None:
    """A figure, or nothing and a warning where a spreadsheet left rubbish."""
    try:
        return node.number
    except Refusal as refusal:
        draft.warn(_("{reason} It is left out.", reason=refusal.reason))
        return None


def put(draft: Draft, name: str, value: int | None, *, least: int | None = None) -> None:
    if value is None or (least is not None and value < least):
        draft.warn(missing(TITLES[name]))
    else:
        draft.sheet[name] = value


def put_characteristic(draft: Draft, name: str, value: int | None) -> None:
    if value is not None and value > 20:
        draft.warn(_("{figure}: {n} is past the scale, so it is taken as 20.", figure=TITLES[name], n=value))
    put(draft, name, value and min(value, 20), least=1)


def add_weapon(draft: Draft, weapon: dict[str, Json]) -> None:
    weapons = draft.sheet.setdefault("weapons", [])
    if len(weapons) > 100:
        raise Refusal(_("“{name}” has more than 100 weapons.", name=tidy(draft.name)))
    name = tidy(weapon["name"]) or "?"
    weapon["name"] = name = unused(
        capitalised(name) if name in DEFENCES else name, [each["name"] for each in weapons]
    )
    if not weapon.get("type"):
        weapon["type"] = "impact"
        draft.warn(_("{name}: its damage type is not given, so it is taken as impact.", name=name))
    if weapon.get("kind", "melee") != "melee" and not weapon.get("range"):
        draft.warn(_("{name}: its range is not given. Add it before shooting.", name=name))
    weapons.append(weapon)


def add_fists_if_unarmed(draft: Draft) -> None:
    if not draft.sheet.get("weapons"):
        draft.sheet["weapons"] = [dict(FISTS)]
        draft.warn(_("It has no weapon, so it fights with its fists."))
