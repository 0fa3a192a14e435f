"""The Melee and Ranged lines of a stat block, as weapons and a full attack."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from rules.engine.fields import Json
from rules.engine.reading import Draft
from rules.engine.reading.words import capitalised, fold, outside_brackets, tidy, unused
from rules.engine.text import _
from rules.saga.arms import RANGES, UNARMED
from rules.saga.readers import labels
from rules.saga.readers.blocks import Block

_MOST_LINES = 12
_ATTACK = re.compile(
    r"(?:(?<![a-z0-9])[-?]|\+) ?(?P<bonus>[0-9]{1,3})(?![0-9]|d[0-9]|-?[a-z]{2})[a-z]?"
    r"(?P<more>(?: ?/ ?[-+][0-9]{1,3})*)(?: ?(?:melee|ranged))?,? ?"
    r"(?:\((?P<damage>_*)\)(?: ?\((?P<aside>_*)\))?)?"
)
_JOINS = (re.compile(r"\b(?:(and|et)|or|ou)\b"), re.compile(r"()[;,]"))
_DAMAGE = re.compile(
    r" ?\(?(?:(?P<count>[0-9]{0,3})d(?P<sides>[0-9]{1,3})|(?P<flat>[0-9]{1,3})(?![0-9]|[- ]sq))"
    r"(?: ?(?P<sign>[-+?]) ?(?P<plus>[0-9]{1,3})(?![0-9]|d[0-9]))?\)?(?: ?x ?(?P<times>[0-9]{1,2}))?"
)
_RANGES = {
    "heavy": r"cann?on|launcher|lance-|missile|torp|e-web|heavy repeat|mortar|batter|turbolaser|flame",
    "thrown": r"grenade|detonat|thrown|lancee?\b|spear|javel|knife|dagger|\bnet\b|cesta|discblade|boomerang",
    "rifle": r"rifle|carbine|fusil|carabine|repeat|bowcaster|arbalete",
    "pistol": r"pistol|hold-?out|blaster",
    "simple": r"bow|\barc\b|sling|fronde|atlatl|dart|spit",
}
_FLAGS = {
    "lightsaber": r"light ?(?:saber|sabre|foil|whip)|shoto|sabres?[- ]laser",
    "area": r"burst|grenade|detonat|\bcone\b|radius|explosion|rayon de|\bzone\b",
    "stun": r"\bstun\b|etourdi|paralys",
    "ion": r"\bion(?:s|ique)?\b",
}
_UNDERSTOOD = re.compile(
    r"[0-9]+[- ]squares?(?= burst)|burst|stun|ion|energy|slashing|piercing|bludgeoning|damage|\W"
)


@dataclass
class _Attack:
    name: str
    bonuses: list[int]
    """One for each blow, as in "2 claws +11" or "+11/+6"."""
    damage: str
    melee: bool
    manner: str = ""
    """What follows it, such as "with Rapid Strike"."""


def read_attacks(block: Block, after: int, draft: Draft) -> None:
    weapons: dict[str, Json] = {}
    chains = [chain for melee, line in _lines(block, after) for chain in _chains(line, melee, draft)]
    # Single attacks come first, so that a weapon is named after its plain use.
    for chain in chains:
        if len(chain) == 1 or not any(len(each) == 1 and each[0].name == chain[0].name for each in chains):
            _enlist(chain[0], weapons, draft, alone=len(chain) == 1)
    for chain in chains:
        if sum(len(attack.bonuses) for attack in chain) > 1:
            _full_attack(chain, weapons, draft)
    draft.sheet["weapons"] = list(weapons.values())
    if not weapons:
        draft.warn(_("No attack was found: it fights with bare hands."))
    for name, weapon in weapons.items():
        if weapon["range"] != "melee" and not any(name.startswith(f"{other} (") for other in weapons):
            draft.warn(
                _("{name}: its class is guessed to be “{range}”.", name=name, range=RANGES[weapon["range"]])
            )


def _lines(block: Block, after: int) -> Iterator[tuple[bool, str]]:
    outline = outside_brackets(block.folded)
    close = labels.BASE_ATTACK.search(outline, after) or labels.OPTIONS.search(outline, after)
    marks = [
        mark
        for mark in labels.ATTACKS.finditer(outline, after)
        if ":" in mark[0] or not close or mark.start() < close.start() or outline[mark.start() - 1] == "\n"
    ]
    for mark, following in pairwise([*marks, None]):
        if mark:
            end = following.start() if following else len(outline)
            ends = (labels.SECTION, labels.SPEED, labels.ABILITIES["strength"], labels.HIT_POINTS)
            found = (label.search(block.folded, mark.end(), end) for label in ends)
            end = min((each.start() for each in found if each), default=end)
            line = block.text[mark.end() : end]
            if ":" in mark[0] or _ATTACK.search(outside_brackets(fold(line))):
                yield bool(mark["melee"]), line


def _chains(line: str, melee: bool, draft: Draft) -> Iterator[list[_Attack]]:
    """Attacks joined by "and" are made together; "or" starts another choice."""
    outline = outside_brackets(fold(line))
    flat, chain, position = outline.replace("\n", " "), list[_Attack](), 0
    for match in _ATTACK.finditer(flat):
        if chain:
            join = _last_join(flat, position, match.start())
            # With no word between two attacks, a line break or nothing parts them.
            cut = (
                join.span()
                if join
                else (max(position, outline.rfind("\n", position, match.start() - 1)),) * 2
            )
            chain[-1].manner, position = _manner(line[position : cut[0]]), cut[1]
            if not (join and join[1]):
                yield chain
                chain = []
        chain.append(_attack(line[position : match.start()], match, line, melee, draft))
        position = match.end()
    if chain:
        chain[-1].manner = _manner(line[position:].partition("\n")[0])
        yield chain
    elif re.search(r"\w", line):
        draft.warn(_("This attack could not be read: “{text}”.", text=tidy(line)))


def _last_join(outline: str, start: int, end: int) -> re.Match[str] | None:
    return next((found[-1] for join in _JOINS if (found := list(join.finditer(outline, start, end)))), None)


def _manner(words: str) -> str:
    return tidy(re.sub(r"(?i)^\W*(?:with|avec)\b|\b(?:or|ou|and|et)\W*$", "", words).strip(" ,;.\n"), 40)


def _attack(name: str, match: re.Match[str], line: str, melee: bool, draft: Draft) -> _Attack:
    if "?" in match[0][:1]:
        draft.warn(_("A “?” before a number was read as a minus sign."))
    bonuses = [int(match["bonus"]) * (1 if match[0][0] == "+" else -1)]
    bonuses += map(int, re.findall(r"[-+][0-9]+", match["more"]))
    name = tidy(re.sub(r"\( ?[0-9]+ ?\)", "", name).strip(" \n:,;"), 60).replace("( ", "(").replace(" )", ")")
    if several := re.fullmatch(r"([2-9]) (.+)", name):
        name, bonuses = several[2], bonuses * int(several[1])
    brackets = [
        " ".join(line[slice(*match.span(each))].split()) for each in ("damage", "aside") if match[each]
    ]
    damage = ", ".join(sorted(brackets, key=lambda words: not _DAMAGE.match(fold(words))))
    return _Attack(capitalised(name) or "?", bonuses, damage, melee)


def _enlist(attack: _Attack, weapons: dict[str, Json], draft: Draft, *, alone: bool) -> Json:
    """The weapon that makes this attack. Within a full attack, it may have another bonus."""
    if not (damage := _damage(attack, draft)):
        return None
    own = UNARMED if fold(attack.name) in {UNARMED, "mains nues", "a mains nues"} else attack.name
    for name, weapon in weapons.items():
        namesake = name == own or name.startswith(f"{attack.name} (")
        alike = weapon["printed_damage"] == damage and (weapon["range"] == "melee") == attack.melee
        if namesake and alike and (not alone or weapon["printed_attack"] == attack.bonuses[0]):
            return weapon
    name = unused(
        tidy(f"{attack.name} ({attack.manner})") if attack.manner and own in weapons else own, weapons
    )
    if attack.manner and name == own and alone:
        draft.warn(_("{name}: “{text}” is left to the GM.", name=attack.name, text=attack.manner))
    weapons[name] = {
        "name": name,
        "damage": re.split("[-+]", damage)[0],
        "printed_attack": attack.bonuses[0],
        "printed_damage": damage,
        **_traits(attack, draft),
    }
    return weapons[name]


def _traits(attack: _Attack, draft: Draft) -> dict[str, Json]:
    name, words = fold(attack.name), fold(f"{attack.name} {attack.damage}")
    reach = next((each for each, pattern in _RANGES.items() if re.search(pattern, name)), "pistol")
    traits: dict[str, Json] = {flag: True for flag, pattern in _FLAGS.items() if re.search(pattern, words)}
    if traits.get("lightsaber"):
        reach = "thrown"
    if traits.keys() & {"lightsaber", "stun", "ion"} and not re.search("stun|ion", fold(attack.damage)):
        draft.warn(_("{name}: its kind of damage is guessed from its name.", name=attack.name))
    if "blaster" in name and reach in {"pistol", "rifle"} and not traits:
        traits["stun_setting"] = True
    return {"range": "melee" if attack.melee else reach, **traits}


def _damage(attack: _Attack, draft: Draft) -> str:
    folded = fold(attack.damage)
    if not (match := _DAMAGE.match(folded)) or (
        match["sides"] and 0 in {int(match["sides"]), int(match["count"] or 1)}
    ):
        draft.warn(_("{name}: no damage is printed, so it is left out.", name=attack.name))
        return ""
    times = max(1, int(match["times"] or 1))
    plus = int(match["plus"] or 0) * (1 if match["sign"] == "+" else -1) * times
    if match["flat"]:
        damage = str(max(1, int(match["flat"]) * times + plus))
    else:
        damage = f"{int(match['count'] or 1) * times}d{int(match['sides'])}" + (f"{plus:+}" if plus else "")
    if times > 1 or match["sign"] == "?":
        draft.warn(
            _("{name}: “{text}” is rolled as {damage}.", name=attack.name, text=tidy(match[0]), damage=damage)
        )
    if _UNDERSTOOD.sub("", folded[match.end() :]):
        rest = tidy(attack.damage[match.end() :].strip(" ,;"))
        draft.warn(_("{name}: “{text}” is left to the GM.", name=attack.name, text=rest))
    return damage


def _full_attack(chain: list[_Attack], weapons: dict[str, Json], draft: Draft) -> None:
    lines = [
        {"weapon": weapon["name"], "modifier": bonus - weapon["printed_attack"]}
        for attack in chain
        if (weapon := _enlist(attack, weapons, draft, alone=False))
        for bonus in attack.bonuses
    ]
    if len(lines) > 1 and draft.sheet.setdefault("full_attack", lines[:_MOST_LINES]) != lines:
        draft.warn(_("A sheet has one full attack: the first that is printed."))
