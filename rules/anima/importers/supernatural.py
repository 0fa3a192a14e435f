"""A Foundry actor's pools, and its spells, psychic powers and Ki techniques, which may also come loose."""

from msgspec.structs import replace

from rules.anima.importers import shared, wording
from rules.anima.importers.nodes import Node
from rules.anima.sheet import DEFENCES, Sheet
from rules.anima.spells import MAX_SPELLS
from rules.anima.supernatural import pools
from rules.anima.terms import DAMAGE_TYPES, GRADES
from rules.engine.importers.reader import Draft, ItemReader
from rules.engine.values.fields import Json
from rules.engine.values.text import Refusal, _
from rules.engine.values.words import capitalised, key, tidy, unused

ITEMS = {"spell": "mystic.spells", "psychicpower": "psychic.psychicPowers", "technique": "domine.techniques"}
"""Each type of item, and where older actors keep it."""

_LISTS = {"spell": "spells", "psychicpower": "powers", "technique": "techniques"}
_DIFFICULTIES = (20, 40, 80, 120, 140, 180, 240, 280, 320, 440)
_KINDS = {"attack": "attack", "defense": "defence", "animatic": "spiritual"}
_KI = ("strength", "dexterity", "agility", "constitution", "willpower", "power")
_SCORES = {
    f"{name}_resistance": f"characteristics.secondaries.resistances.{name}"
    for name in ("disease", "poison", "magic", "psychic")
} | {"withstand_pain": "secondaries.vigor.withstandPain", "psychic_potential": "psychic.psychicPotential"}
_COUNTS = {
    "zeon": "mystic.zeon.max",
    "magic_accumulation": "mystic.act.main",
    "psychic_points": "psychic.psychicPoints.max",
    "innate_slots": "psychic.innatePsychicPower.amount",
    "ki": "domine.kiAccumulation.generic.max",
}
_NEEDED = {"attack": "damage", "defence": "shield", "spiritual": "resistance"}


def read_pools(system: Node, draft: Draft) -> None:
    sheet = draft.sheet
    if intelligence := system["characteristics.primaries.intelligence"].score:
        shared.put_characteristic(draft, "intelligence", intelligence)
    sheet |= {name: n for name, path in _SCORES.items() if (n := system[path].score)}
    sheet |= {name: n for name, path in _COUNTS.items() if (n := system[path].score or 0) > 0}
    if gains := _ki(system["domine.kiAccumulation"]):
        sheet["ki_accumulation"] = gains
    innate = system["mystic.innateMagic.main"]
    if figure := innate.score:
        table = pools.innate_magic(replace(Sheet(), magic_accumulation=sheet.get("magic_accumulation", 0)))
        sheet["innate_magic"] = max(0, figure + (table if innate["base"] else 0))


def _ki(node: Node) -> dict[str, int]:
    return {name: n for name in _KI if (n := node[name].score or 0) > 0}


def add_item(kind: str, item: Node, draft: Draft) -> None:
    entries = draft.sheet.setdefault(_LISTS[kind], [])
    if len(entries) >= MAX_SPELLS:
        raise Refusal(
            _("“{name}” has more than {n} spells, powers or techniques.", name=tidy(draft.name), n=MAX_SPELLS)
        )
    stats, name = item["system"] or item["data"], tidy(item["name"].text) or "?"
    entry: dict[str, Json] = {"name": capitalised(name) if name in DEFENCES else name}
    if text := wording.plain(stats["description"].text):
        entry["text"] = text
    entries.append(entry)
    if kind == "technique":
        entry["cost"] = _ki(stats)
        draft.warn(_("{name}: a technique’s effects are not read. Add its bonuses on the sheet.", name=name))
        return
    critic = stats["critic"].word
    entry |= {
        "type": critic if critic in DAMAGE_TYPES else "energy",
        "passive": stats["actionType"].word == "passive",
    }
    entry |= _spell(stats) if kind == "spell" else _power(stats)
    if not entry["grades"]:
        entry["grades"] = [{} if kind == "spell" else {"difficulty": _DIFFICULTIES[0]}]
        draft.warn(_("{name}: it has no grade, so it is given an empty one.", name=name))
    elif (needed := _NEEDED.get(entry["kind"])) and any(
        not (e.get(needed) or e.get("fatigue")) for e in entry["grades"]
    ):
        figure = {"damage": _("Damage"), "shield": _("Shield points")}.get(needed, _("Resistance to beat"))
        draft.warn(
            _(
                "{name}: a grade has no figure for “{figure}”. Its text is kept, for the GM to rule on.",
                name=name,
                figure=figure,
            )
        )


def _outcome(kind: str, text: str, stored: Node) -> dict[str, Json]:
    figures: dict[str, Json] = {"text": text, "area": wording.area(text)}
    if kind == "attack":
        figures["damage"] = wording.damage(text) or wording.whole(stored["damage"].text)
    if kind == "defence":
        figures["shield"] = wording.shield(text) or wording.whole(stored["shieldPoints"].text)
    else:
        figures["resistance"], figures["against"] = wording.resistance(text)
    return {name: value for name, value in figures.items() if value}


def _spell(stats: Node) -> dict[str, Json]:
    kind = _KINDS.get(stats["spellType"].word, "effect")
    grades = [
        {
            "cost": wording.whole(grade["zeon"].text),
            "intelligence": wording.whole(grade["intRequired"].text),
            "maintenance": wording.whole(grade["maintenanceCost"].text),
        }
        | _outcome(kind, wording.plain(grade["description"].text), grade)
        for name in GRADES
        if (grade := stats["grades"][name]).is_table
    ]
    # Foundry gives every spell four grades. Blank ones would be free castings.
    while grades and not any(grades[-1].values()):
        grades.pop()
    return {"kind": kind, "daily": stats["hasDailyMaintenance"].flag, "grades": grades}


def _power(stats: Node) -> dict[str, Json]:
    effects = {each: stats["effects"][str(each)] for each in _DIFFICULTIES}
    texts = {each: wording.plain(effect.text) for each, effect in effects.items() if effect}
    kind = {"attack": "attack", "defense": "defence"}.get(stats["combatType"].word, "effect")
    if kind == "attack" and not any(map(wording.damage, texts.values())):
        kind = "spiritual" if any(wording.resistance(text)[0] for text in texts.values()) else kind
    grades = []
    for difficulty, text in texts.items():
        fatigue = wording.fatigue(text)
        outcome = {"fatigue": fatigue} if fatigue else _outcome(kind, text, effects[difficulty])
        if outcome:
            grades.append({"difficulty": difficulty} | outcome)
    potential = stats["bonus"].number or 0
    return {
        "kind": kind,
        "maintained": stats["hasMaintenance"].flag,
        "potential": potential,
        "grades": grades,
    }


def tell_apart(draft: Draft) -> None:
    """No two weapons, spells, powers or techniques may share a name."""
    taken = [each["name"] for each in draft.sheet.get("weapons", ())]
    for entry in (each for name in _LISTS.values() for each in draft.sheet.get(name, ())):
        entry["name"] = unused(entry["name"], taken)
        taken.append(entry["name"])


def _read_item(document: Json) -> Draft | None:
    item = Node(document)
    if (kind := key(item["type"].text)) not in ITEMS:
        return None
    add_item(kind, item, draft := Draft(item["name"].text))
    return draft


ITEM_READER = ItemReader(_("Add spells, powers or techniques from Foundry"), _read_item)
