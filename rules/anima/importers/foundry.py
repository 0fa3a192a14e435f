"""An actor of Foundry's Anima system. Its stored `final` values are often stale, so none is read."""

from collections.abc import Iterator

from rules.anima import tables
from rules.anima.importers import shared, supernatural
from rules.anima.importers.armour import read_armour
from rules.anima.importers.nodes import Node
from rules.anima.importers.skills import read_skills
from rules.anima.terms import DAMAGE_TYPES
from rules.engine.importers import possessions
from rules.engine.importers.reader import Draft
from rules.engine.values.fields import Json
from rules.engine.values.gear import Possession
from rules.engine.values.text import _
from rules.engine.values.words import key, tidy

_SCORES = {
    "attack": "combat.attack",
    "parry": "combat.block",
    "dodge": "combat.dodge",
    "physical_resistance": "characteristics.secondaries.resistances.physical",
}
_PROJECTIONS = {"magic": "mystic.magicProjection", "psychic": "psychic.psychicProjection"}
_WEALTH = {
    "gold": "money.gold",
    "silver": "money.silver",
    "copper": "money.cooper",
    "experience": "experience.current",
}
_SIZES = {"small": "small", "big": "large"}
_UNFAMILIAR = {"similar": -20, "mixed": -40, "different": -60}
_ONLY_THROWN = ("shuriken", "dardo", "bolas", "boomerang", "bumeran", "chakram")


def read_actor(document: Json) -> Iterator[Draft]:
    actor = Node(document)
    system = _system(actor)
    if not (system["combat"].is_table and system["characteristics"].is_table):
        return
    draft = Draft(actor["name"].text)
    if actor["img"].text.startswith("data:"):
        draft.portrait = actor["img"].text
    _read_body(system, draft)
    for name, path in _SCORES.items():
        shared.put(draft, name, system[path].score)
    draft.sheet["acrobatics"] = system["secondaries.athletics.acrobatics"].score or 0
    read_skills(system, draft)
    supernatural.read_pools(system, draft)
    for kind, stored in supernatural.ITEMS.items():
        for item in _items(actor, kind, stored):
            supernatural.add_item(kind, item, draft)
    _read_projections(system, draft)
    read_armour(system, [_system(each) for each in _items(actor, "armor", "combat.armors")], draft)
    _read_weapons(actor, draft)
    _read_possessions(actor, draft)
    supernatural.tell_apart(draft)
    defence = system["general.settings.defenseType"].word
    draft.sheet["damage_resistance"] = defence == "resistance"
    if defence == "mass":
        draft.warn(_("It is a mass of enemies in Foundry: give its number of members on the sheet."))
    if any(system[f"general.modifiers.{name}"].score for name in ("allActions", "physicalActions")):
        draft.warn(_("Its modifier to actions is left out: add it as an effect in the fight."))
    yield draft


def _system(document: Node) -> Node:
    return document["system"] or document["data"]


def _items(actor: Node, kind: str, stored: str) -> list[Node]:
    """Older actors keep their items inside `system`."""
    items = [each for each in actor["items"].entries if key(each["type"].text) == kind]
    return items or _system(actor)[stored].entries


def _read_body(system: Node, draft: Draft) -> None:
    for name in ("strength", "dexterity", "agility", "constitution", "power"):
        shared.put_characteristic(draft, name, system[f"characteristics.primaries.{name}"].score)
    body = system["characteristics.secondaries"]
    for name, pool in (("hp", body["lifePoints"]), ("fatigue", body["fatigue"])):
        most, left = pool["max"].number, pool["value"].number
        shared.put(draft, name, most or left, least=1)
        if most and left is not None and left < most:
            draft.warn(
                _(
                    "{figure}: it has {left} of {most}, and starts full.",
                    figure=shared.TITLES[name],
                    left=left,
                    most=most,
                )
            )
    initiative = body["initiative"].score
    shared.put(draft, "initiative", None if initiative is None else initiative - shared.UNARMED_INITIATIVE)


def _read_projections(system: Node, draft: Draft) -> None:
    best = max(draft.sheet.get("parry", 0), draft.sheet.get("dodge", 0))
    known = [*draft.sheet.get("spells", ()), *draft.sheet.get("powers", ())]
    for power, path in _PROJECTIONS.items():
        whole = system[path].score or 0
        offensive = system[f"{path}.imbalance.offensive"].score or whole
        defensive = system[f"{path}.imbalance.defensive"].score or whole
        draft.sheet[f"{power}_projection"] = offensive or defensive
        if offensive and defensive != offensive:
            draft.sheet[f"{power}_defence"] = defensive
        if max(offensive, defensive) > best and not known:
            draft.warn(_("It comes with no spell or power: add some from a pack, on its sheet."))
        if defensive > best and not any(each["kind"] == "defence" for each in known):
            best, draft.sheet["supernatural_shield"] = defensive, {"projection": power}
            draft.warn(_("Its projection is its best defence, so it is given a supernatural shield."))


def _read_possessions(actor: Node, draft: Draft) -> None:
    general = _system(actor)["general"]
    for name, path in _WEALTH.items():
        if (amount := shared.number(general[path], draft) or 0) > 0:
            draft.sheet[name] = amount
    for item in _items(actor, "inventoryitem", "general.inventory"):
        if name := tidy(item["name"].text):
            # Foundry's count starts at 0, and most tables leave it there for a single item.
            amount = shared.number(_system(item)["amount"], draft) or 1
            possessions.add(draft, Possession(name, max(1, amount), tidy(_system(item)["location"].text)))


def _weapon_order(item: Node) -> tuple[bool, ...]:
    """The first weapon of a sheet is the one in hand."""
    stats = _system(item)
    return stats["isShield"].flag, not stats["equipped"].flag, item["name"].word == "desarmado"


def _read_weapons(actor: Node, draft: Draft) -> None:
    extra = _system(actor)["general.modifiers.extraDamage"].score or 0
    items = _items(actor, "weapon", "combat.weapons")
    for item in sorted(items, key=_weapon_order):
        stats = _system(item)
        weapon = _weapon(item["name"].text, stats, draft)
        if stats["isRanged"].flag:
            _make_ranged(weapon, item, _items(actor, "ammo", "combat.ammo"), draft)
        if stats["damage"].number is None and weapon.get("kind") != "fired":
            draft.warn(shared.missing(_("{name}: damage", name=weapon["name"])))
        _add_damage(weapon, extra, draft)
        if weapon["shield"] and stats["equipped"].flag:
            draft.warn(
                _(
                    "{name}: a shield’s own modifiers to defence and initiative are left to the GM.",
                    name=weapon["name"],
                )
            )
        shared.add_weapon(draft, weapon)
    shared.add_fists_if_unarmed(draft)


def _weapon(name: str, stats: Node, draft: Draft) -> dict[str, Json]:
    critic, fortitude = stats["critic.primary"].word, stats["integrity"].score
    weapon: dict[str, Json] = {
        "name": name,
        "type": critic if critic in DAMAGE_TYPES else "",
        "damage": stats["damage"].score or 0,
        "initiative": stats["initiative"].score or 0,
        "breakage": stats["breaking"].score or 0,
        "quality": stats["quality"].number or 0,
        "size": _SIZES.get(stats["size"].word, "medium"),
        "unfamiliar": _UNFAMILIAR.get(stats["knowledgeType"].word, 0),
        "shield": stats["isShield"].flag,
        "two_handed": stats["manageabilityType"].word == "two_hands"
        or (
            stats["manageabilityType"].word == "one_or_two_hands"
            and stats["oneOrTwoHanded"].word == "two-handed"
        ),
        **({} if fortitude is None else {"fortitude": fortitude}),
    }
    proportion = stats["sizeProportion"].word
    weapon["proportion"] = proportion if proportion in tables.PROPORTIONS else "normal"
    required = max(0, stats["strRequired"]["twoHands" if weapon["two_handed"] else "oneHand"].score or 0)
    weapon["strength_required"] = required
    handling = 5 * stats.grade + tables.too_heavy(required, draft.sheet.get("strength", 5))
    if special := stats["attack.special"].number:
        weapon["final_attack"] = draft.sheet.get("attack", 0) + special + handling + weapon["unfamiliar"]
    if special := stats["block.special"].number:
        weapon["final_defence"] = draft.sheet.get("parry", 0) + special + handling
    return weapon


def _make_ranged(weapon: dict[str, Json], item: Node, ammunition: list[Node], draft: Draft) -> None:
    stats, name = _system(item), weapon["name"]
    weapon["range"] = max(0, stats["range"].number or 0)
    if stats["shotType"].word != "shot":
        if any(word in item["name"].word for word in _ONLY_THROWN):
            weapon["kind"] = "thrown"
        else:
            draft.warn(_("{name}: it is taken as a melee weapon, though it can be thrown.", name=name))
        return
    weapon["kind"] = "fired"
    loaded = [each for each in ammunition if each["_id"].text == stats["ammoId"].text]
    if shot := next(iter(loaded or ammunition), None) or stats["ammo"]:
        critic = _system(shot)["critic"].word
        weapon |= {
            "damage": _system(shot)["damage"].score or 0,
            "type": critic if critic in DAMAGE_TYPES else "",
        }
        _load(weapon, stats, shot, draft)
        # A count of 0 is one that nobody has filled in.
        if (amount := shared.number(_system(shot)["amount"], draft) or 0) > 0:
            weapon["ammunition"] = amount
    elif not weapon["damage"]:
        draft.warn(_("{name}: it has no ammunition, so its damage is 0.", name=name))


def _load(weapon: dict[str, Json], launcher: Node, shot: Node, draft: Draft) -> None:
    """The ammunition's quality adds to the damage, and the launcher's does not."""
    bonus = 10 * _system(shot).grade
    if launcher["hasOwnStr"].flag and (strength := launcher["weaponStrength"].score):
        bonus += tables.bonus(max(1, min(20, strength)))
    else:
        draft.warn(
            _(
                "{name}: its damage is that of “{ammunition}”, with no Strength.",
                name=weapon["name"],
                ammunition=shot["name"].text,
            )
        )
    if launcher.grade or weapon["proportion"] != "normal":
        weapon["final_damage"] = max(0, tables.in_proportion(weapon["damage"], weapon["proportion"]) + bonus)
    if weapon["proportion"] == "normal":
        weapon["damage"] += bonus


def _add_damage(weapon: dict[str, Json], extra: int, draft: Draft) -> None:
    """An actor's extra damage comes after a weapon's proportion, which would multiply it."""
    if extra and weapon["proportion"] != "normal" and "final_damage" not in weapon:
        hands = 0 if "kind" in weapon else 1 + weapon["two_handed"]
        weapon["final_damage"] = (
            tables.in_proportion(weapon["damage"], weapon["proportion"])
            + hands * tables.bonus(draft.sheet.get("strength", 5))
            + 10 * int(weapon["quality"] / 5)
        )
    if "final_damage" in weapon:
        weapon["final_damage"] = max(0, weapon["final_damage"] + extra)
    weapon["damage"] = max(0, weapon["damage"] + extra * (weapon["proportion"] == "normal"))
