"""The JSON that the community's Spanish spreadsheet exports. Each weapon's figures are final ones."""

import re
from collections.abc import Iterator
from statistics import mode

from rules.anima import tables
from rules.anima.importers import shared
from rules.anima.importers.nodes import Node
from rules.engine.importers.reader import Draft
from rules.engine.values.fields import Json
from rules.engine.values.text import _

_TYPES = {
    "fil": "cut",
    "con": "impact",
    "pen": "thrust",
    "cal": "heat",
    "fri": "cold",
    "ele": "electricity",
    "ene": "energy",
}
_CHARACTERISTICS = {
    "strength": "FUE",
    "dexterity": "DES",
    "agility": "AGI",
    "constitution": "CON",
    "power": "POD",
}
_RESISTANCES = {
    "disease_resistance": "RE",
    "poison_resistance": "RV",
    "magic_resistance": "RM",
    "psychic_resistance": "RP",
}
_FIRED = re.compile(r"\b(?:arco|ballesta|arcabuz|pistola|honda|cerbatana|canon|balista|mosquete)\b")
_THROWN = re.compile(r"shuriken|\bdardos?\b|\bbolas\b|boomerang|lanzad[ao]|arrojadiz")


def read_export(document: Json) -> Iterator[Draft]:
    root = Node(document)
    basics = root["datosElementales"]
    if not (basics.is_table or (root["Atributos"].is_table and root["Combate"].is_table)):
        return
    draft = Draft(basics["nombre"].text, portrait=basics["imagen"].text)
    shared.put(draft, "hp", basics["puntosDeVida"].number, least=1)
    shared.put(draft, "fatigue", shared.number(basics["cansancio"], draft), least=1)
    shared.put(draft, "physical_resistance", shared.number(root["Resistencias.RF"], draft))
    for name, short in _CHARACTERISTICS.items():
        shared.put_characteristic(draft, name, shared.number(root[f"Atributos.{short}"], draft))
    draft.sheet["acrobatics"] = shared.number(root["Habilidades.Acrobacias"], draft) or 0
    _read_supernatural(root, draft)
    draft.sheet["damage_resistance"] = basics["acumDanio"].flag
    armour = root["Combate.armadura.armaduraTotal"]
    draft.sheet["armour"] = {
        kind: max(0, shared.number(armour[short], draft) or 0) for short, kind in _TYPES.items()
    }
    if not armour.is_table:
        draft.warn(shared.missing(_("Armour (IP)")))
    arms = [each for each in root["Combate.armas"].entries if each["nombre"].word not in {"", "-", "0"}]
    _read_scores(arms, draft)
    for arm in arms:
        shared.add_weapon(draft, _weapon(arm, draft))
    shared.add_fists_if_unarmed(draft)
    yield draft


def _read_supernatural(root: Node, draft: Draft) -> None:
    """The export holds no pool, spell or technique."""
    figures = {name: root["Resistencias"][short] for name, short in _RESISTANCES.items()}
    figures["withstand_pain"] = root["Habilidades"].member("Res. Dolor")
    draft.sheet |= {name: n for name, node in figures.items() if (n := shared.number(node, draft))}
    for name, short in (("intelligence", "INT"), ("willpower", "VOL"), ("perception", "PER")):
        if score := shared.number(root[f"Atributos.{short}"], draft):
            shared.put_characteristic(draft, name, score)
    shorts = _CHARACTERISTICS | {"willpower": "VOL"}
    gains = {
        name: shared.number(root["Ki.Acumulaciones"][short], draft) or 0 for name, short in shorts.items()
    }
    if gains := {name: n for name, n in gains.items() if n > 0}:
        draft.sheet["ki_accumulation"] = gains


def _power(arm: Node) -> str:
    name = arm["nombre"].word
    if not re.search(r"\bproy", name):
        return ""
    return "psychic" if "psi" in name else "magic" if "mag" in name else ""


def _dodges(arm: Node) -> bool:
    return arm["defensaTipo"].word.startswith("esq")


def _read_scores(arms: list[Node], draft: Draft) -> None:
    """No base score is exported. The figure that most weapons share stands for it."""

    def usual(figure: str, among: list[Node]) -> int | None:
        values = [value for arm in among if (value := shared.number(arm[figure], draft)) is not None]
        return mode(values) if values else None

    martial = [arm for arm in arms if not _power(arm)]
    shared.put(draft, "attack", usual("ataque", martial))
    draft.sheet["parry"] = usual("defensa", [arm for arm in martial if not _dodges(arm)]) or 0
    draft.sheet["dodge"] = usual("defensa", [arm for arm in martial if _dodges(arm)]) or 0
    bare = usual("turno", [arm for arm in martial if "desarmado" in arm["nombre"].word + arm["tipo"].word])
    shared.put(
        draft, "initiative", usual("turno", arms) if bare is None else bare - shared.UNARMED_INITIATIVE
    )
    for power in ("magic", "psychic"):
        casts = [arm for arm in arms if _power(arm) == power]
        draft.sheet[f"{power}_projection"] = usual("ataque", casts) or 0
        if (defensive := usual("defensa", casts)) and defensive != draft.sheet[f"{power}_projection"]:
            draft.sheet[f"{power}_defence"] = defensive
        if (defensive or 0) > max(draft.sheet["parry"], draft.sheet["dodge"]):
            draft.sheet["supernatural_shield"] = {"projection": power}
            draft.warn(_("Its projection is its best defence, so it is given a supernatural shield."))
    if arms:
        draft.warn(_("Base scores are not exported, so they are guessed from the weapons’ final figures."))


def _weapon(arm: Node, draft: Draft) -> dict[str, Json]:
    name, folded, sheet = arm["nombre"].text, arm["nombre"].word, draft.sheet
    figures = {
        key: shared.number(arm[key], draft)
        for key in ("turno", "ataque", "defensa", "danio", "calidad", "entereza", "rotura")
    }
    for key in ("turno", "ataque", "defensa", "danio"):
        if figures[key] is None:
            draft.warn(_("{name}: “{key}” is blank, so it is worked out from the sheet.", name=name, key=key))
    kind = "fired" if _FIRED.search(folded) else "thrown" if _THROWN.search(folded) else "melee"
    if kind != "melee":
        draft.warn(_("{name}: from its name, it is taken as a ranged weapon.", name=name))
    quality, strength = figures["calidad"] or 0, sheet.get("strength", 5)
    grade, damage = int(quality / 5), figures["danio"]
    weapon: dict[str, Json] = {
        "name": name,
        "kind": kind,
        "type": _TYPES.get(arm["critPrincipal"].word) or _TYPES.get(arm["critSecundario"].word),
        "supernatural": _power(arm) or None,
        "shield": folded.startswith(("escudo", "rodela")),
        "quality": quality,
        "final_attack": figures["ataque"],
        "final_initiative": figures["turno"],
        "final_damage": None if damage is None else max(0, damage),
        "final_defence": None if _dodges(arm) else figures["defensa"],
    }
    if figures["defensa"] is not None and not arm["defensaTipo"].word.startswith(("par", "esq")):
        draft.warn(_("{name}: its kind of defence is not given, so it is taken as a parry.", name=name))
    if weapon["type"] and arm["critPrincipal"].word not in _TYPES:
        draft.warn(_("{name}: its second damage type stands in for the first.", name=name))
    if _dodges(arm) and not _power(arm) and figures["defensa"] not in {None, sheet["dodge"]}:
        draft.warn(
            _(
                "{name}: its dodge of {own} gives way to the sheet’s {n}.",
                name=name,
                own=figures["defensa"] or 0,
                n=sheet["dodge"],
            )
        )
    # The sheet adds Strength and quality again, so they come off the final figures.
    if damage is not None:
        weapon["damage"] = max(
            0, damage - 10 * grade - tables.bonus(strength) * (kind == "melee" and not _power(arm))
        )
    if figures["turno"] is not None:
        weapon["initiative"] = figures["turno"] - sheet.get("initiative", 0) - 5 * grade
    if figures["entereza"] is not None:
        weapon["fortitude"] = figures["entereza"] - 10 * grade
    if figures["rotura"] is not None:
        weapon["breakage"] = figures["rotura"] - 2 * grade - tables.breakage_bonus(strength)
    return weapon
