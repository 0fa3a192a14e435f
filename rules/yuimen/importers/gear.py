"""Items with their bonuses in brackets, such as "Arc (for +2)"."""

import re
from collections.abc import Iterator

from rules.engine.importers import possessions
from rules.engine.importers.reader import Draft
from rules.engine.values.fields import Json
from rules.engine.values.text import Refusal, _
from rules.engine.values.words import capitalised, fold, outside_brackets, tidy, unused
from rules.yuimen.importers import labels
from rules.yuimen.sheet import MASTERIES

_MAX_ENTRIES = 100
_AFTER = re.compile(r"([^\d+,;/-]+?) ?:? ?([+-] ?[0-9]{1,6})")
_BEFORE = re.compile(r"([+-] ?[0-9]{1,6}) ?(?:en |de |a la |a l')?([^\d+,;/-]+)")
_WEAPONS = {
    "ranged": r"arcs?|arbalete|fronde|javelots?|sarbacane|shurikens?|de (?:jet|lancer)|bow",
    "unarmed": r"griffes?|cestes?|poings?|gants de combat",
    "armed": r"epees?|baton|dagues?|haches?|hachette|lance|masse|marteau|sabre|couteau|poignard"
    r"|glaive|gourdin|fleau|faux|rapiere|katana|lames?|hallebarde|sceptre|baguette|fouet|cimeterre|massue"
    r"|trident|sword|staff",
}
_MISSILES = re.compile(r"^(?:[0-9]+ )?(?:fleches|carreaux|arrows|bolts)\b(?!.*\+)")
_LAUNCHERS = {"fleche|arrow": r"\barcs?\b|\bbow", "carreau|bolt": "arbalete|crossbow"}
BONUS = re.compile(r"\((?=[^()]{0,200}[^\W\d])[^()]{0,200}[+-] ?[0-9][^()]{0,200}\)")


def add_items(text: str, heading: str, draft: Draft) -> None:
    for name, notes in _items(text):
        if heading == "potions" or (heading == "bag" and "potion" in fold(name)):
            _add_potion(name, notes, draft)
        elif heading in {"bag", "money"} or _MISSILES.search(fold(f"{name} {notes}")):
            _add_possession(f"{name} {notes}", heading, draft)
            if re.search("[+-] ?[0-9]", notes):
                draft.warn(_("{name}: it is in the bag, so its bonuses do not count.", name=name))
        elif heading in {"spells", "techniques"}:
            level = re.search(r"(?:niv\w*|lvl)\.? ?([1-9][0-9]?)", fold(f"{name} {notes}"))
            _append(
                draft,
                heading,
                {"name": name, **({"level": int(level[1])} if level and heading == "spells" else {})},
            )
            draft.warn(_("{name}: fill in what it costs and does.", name=name))
        else:
            _add_item(name, _bonuses(name, notes, draft), heading, draft)


def _add_possession(text: str, heading: str, draft: Draft) -> None:
    if found := possessions.entry(f"{text} yus" if heading == "money" and "yu" not in fold(text) else text):
        possession, is_counted = found
        if is_counted and fold(possession.name) in {"yu", "yus"}:
            possessions.add_money(draft, "money", possession.quantity)
        else:
            possessions.add(draft, possession)


def load_weapons(draft: Draft) -> None:
    """Counted arrows are the ammunition of the bow, wherever each was listed."""
    for missile, launcher in _LAUNCHERS.items():
        weapon = next(
            (w for w in draft.sheet.get("weapons", ()) if re.search(launcher, fold(w["name"]))), None
        )
        for each in list(draft.sheet.get("possessions", ())) if weapon else ():
            if weapon and "quantity" in each and re.match(missile, fold(each["name"])):
                weapon["ammunition"] = weapon.get("ammunition", 0) + each["quantity"]
                draft.sheet["possessions"].remove(each)


def _items(text: str) -> Iterator[tuple[str, str]]:
    for match in re.finditer(r"(?i)([^,;()]+)((?:\(_*\) ?)*)(x ?[0-9]+)?", outside_brackets(text)):
        name = re.sub(r"(?i)^(?:[-–—•+/ ]|et )+", "", text[slice(*match.span(1))]).strip(" .")
        if fold(name) not in {"", "aucun", "aucune", "rien", "neant", "none"}:
            yield capitalised(tidy(name)), text[match.start(2) : match.end()]


def _bonuses(name: str, notes: str, draft: Draft) -> dict[str, Json]:
    bonuses: dict[str, Json] = {}
    rest = re.sub(r"[()]|\bet\b", ",", fold(notes))
    for part in re.split("[,;/]", rest):
        signed_first = part.strip().startswith(("+", "-"))
        pairs = [pair[::-1] for pair in _BEFORE.findall(part)] if signed_first else _AFTER.findall(part)
        known = [(labels.figure(label), int(value.replace(" ", ""))) for label, value in pairs]
        for path, value in known:
            if path and path not in {"level", "hp", "mana", "ki"}:
                group, _dot, leaf = path.rpartition(".")
                table = bonuses.setdefault(group, {}) if group else bonuses
                table[leaf] = table.get(leaf, 0) + value
        counted = [path for path, _value in known if path not in {None, "level", "hp", "mana", "ki"}]
        if len(re.findall("[0-9]+", part)) > len(counted):
            draft.warn(_("{name}: “{text}” is left out.", name=name, text=tidy(part)))
    if not notes and re.search("[+-] ?[0-9]", name):
        draft.warn(_("{name}: a bonus counts only in brackets, as in “Arc (for +2)”.", name=name))
    return bonuses


def _add_item(name: str, bonuses: dict[str, Json], heading: str, draft: Draft) -> None:
    mastery = next(
        (each for each, words in _WEAPONS.items() if re.search(rf"\b(?:{words})\b", fold(name))), ""
    )
    if heading == "weapons" and not mastery and "endurance" not in bonuses:
        mastery = "armed"
    if not mastery or heading == "skills":
        _append(draft, "skills" if heading == "skills" else "equipment", {"name": name, **bonuses})
        if "force" in bonuses and heading != "skills":
            draft.warn(_("{name}: it is not taken as a weapon, so its Force always counts.", name=name))
        return
    own: dict[str, Json] = {stat: bonuses.pop(stat) for stat in ("force", "magic") if stat in bonuses}
    _append(draft, "weapons", {"name": name, "mastery": mastery, **own})
    draft.warn(
        _(
            "{name}: from its name, it is a weapon of the mastery “{mastery}”.",
            name=name,
            mastery=MASTERIES[mastery],
        )
    )
    if bonuses:
        _append(draft, "equipment", {"name": name, **bonuses})


def _add_potion(name: str, notes: str, draft: Draft) -> None:
    words = fold(f"{name} {notes}")
    doses = re.search(r"^([0-9]{1,3}) |\bx ?([0-9]{1,3})|([0-9]{1,3}) doses?", words)
    healing = re.search(r"([0-9]{1,6}) ?pv|pv ?\+ ?([0-9]{1,6})", words)
    potion = {
        "name": capitalised(re.sub(r"(?i)^[0-9]+ (?=.)| x ?[0-9]+$", "", name)),
        "gourd": "gourde" in words,
    }
    for figure, found in (("doses", doses), ("healing", healing)):
        if found:
            potion[figure] = int(next(filter(None, found.groups())))
    _append(draft, "potions", potion)
    if not healing:
        draft.warn(_("{name}: fill in what it costs and does.", name=name))


def _append(draft: Draft, field: str, entry: dict[str, Json]) -> None:
    entries = draft.sheet.setdefault(field, [])
    if len(entries) >= _MAX_ENTRIES:
        raise Refusal(_("A list of “{name}” has more than {n} entries.", name=draft.name, n=_MAX_ENTRIES))
    if field in {"spells", "techniques", "potions"}:
        entry["name"] = unused(entry["name"], [each["name"] for each in entries])
    entries.append(entry)
