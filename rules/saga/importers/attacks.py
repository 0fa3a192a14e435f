"""The Melee and Ranged lines of a stat block, as weapons and full attacks."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rules.engine.importers.reader import Draft
from rules.engine.values.fields import Json
from rules.engine.values.text import _
from rules.engine.values.words import capitalised, fold, outside_brackets, tidy
from rules.saga.importers import labels
from rules.saga.importers.blocks import Block
from rules.saga.importers.damage import DICE, FORMULA
from rules.saga.importers.systems import damage_of, systems_of
from rules.saga.importers.weapons import Attack, add_weapon, class_guessed, is_thrown

MAX_BLOWS = 12
MAX_FULL_ATTACKS = 8
_ATTACK = re.compile(
    r"(?:(?<![a-z0-9])[-?]|\+) ?(?P<bonus>[0-9]{1,3})(?![0-9]|d[0-9]|-?[a-z]{2})[a-z]?"
    r"(?P<more>(?: ?/ ?[-+][0-9]{1,3})*)(?: ?(?:melee|ranged))?,? ?"
    r"(?:\((?P<damage>_*)\)(?P<times>x[0-9]{1,2})?(?: ?\((?P<aside>_*)\))?(?: x ?(?P<count>[2-9])\b)?)?"
)
_UNSIGNED = re.compile(rf"(?<=[a-z)] )(?=[0-9]{{1,2}} ?\( ?{DICE})")
_AND = r"\b(?:and|et)\b|&"
_JOINS = (re.compile(rf"({_AND})|\b(?:or|ou)\b"), re.compile(r"()[;,]"))
_NUMBERS = {"two": 2, "deux": 2, "three": 3, "trois": 3, "four": 4, "quatre": 4, "six": 6}
_COUNT_BEFORE = re.compile(rf"([2-9]|1[0-2]|{'|'.join(_NUMBERS)})(?: ?x)? (?!hand|mains)")
_COUNT_AFTER = re.compile(r" ?(?:\( ?x? ?([0-9]{1,3}) ?x? ?\)|(?<= )x ?([0-9]{1,2})$)")


def read_attacks(block: Block, after: int, draft: Draft) -> None:
    weapons: dict[str, Json] = {}
    chains, systems = _chains(block, after, draft), systems_of(block)
    for attack in (each for chain in chains for each in chain if not FORMULA.match(fold(each.damage))):
        if below := damage_of(attack.name, attack.bonuses[0], systems):
            attack.damage, attack.mounted = below, True
    # Single attacks come first, so that a weapon is named after its plain use.
    for chain in chains:
        if len(chain) == 1 or not any(len(each) == 1 and each[0].name == chain[0].name for each in chains):
            add_weapon(chain[0], weapons, draft, alone=len(chain) == 1)
    _full_attacks(chains, weapons, draft)
    draft.sheet["weapons"] = list(weapons.values())
    if not weapons:
        draft.warn(_("No attack was found: it fights with bare hands."))
    for name, weapon in weapons.items():
        if weapon["range"] != "melee" and not any(name.startswith(f"{other} (") for other in weapons):
            draft.warn(class_guessed(name, weapon["range"]))


def _chains(block: Block, after: int, draft: Draft) -> list[list[Attack]]:
    """A line that ends with "and" goes on under the next label."""
    chains, goes_on = list[list[Attack]](), False
    # Where other figures have their plus, a bonus with no sign has lost a minus.
    sign = "-" if re.search(r"(?<![0-9)])\+[0-9]", block.folded) else "+"
    for melee, line in _lines(block, after):
        found = list(chains_of(_signed(line, sign, draft), melee, draft))
        if found and chains and (goes_on or re.match(rf"\W*?(?:{_AND})", fold(line))):
            chains[-1] += found.pop(0)
        chains += found
        goes_on = bool(re.search(rf"(?:{_AND})\W*$", fold(line)))
    return chains


def _signed(line: str, sign: str, draft: Draft) -> str:
    for gap in reversed(list(_UNSIGNED.finditer(fold(line)))):
        name = re.split(r"(?i)\b(?:or|ou|and|et)\b|\n", line[: gap.start()])[-1]
        line = f"{line[: gap.start()]}{sign}{line[gap.start() :]}"
        bonus = int(line[gap.start() :].partition("(")[0])
        draft.warn(
            _("{name}: its bonus has no sign, and is taken as {n:+}.", name=capitalised(tidy(name)), n=bonus)
        )
    return line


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
            if ":" in mark[0] or _ATTACK.search(outside_brackets(fold(line))) or _is_damage_line(line):
                yield bool(mark["melee"]), line


def _is_damage_line(line: str) -> bool:
    return bool(re.search(rf"^[^.\n]{{1,60}}\( ?{DICE}", fold(line)))


def _with_bonuses(line: str, draft: Draft) -> str:
    """Without the choices that have damage and no bonus, which would run into their neighbours' names."""
    outline = outside_brackets(fold(line))
    cuts = [0, *(join.start() for join in _JOINS[0].finditer(outline)), len(line)]
    kept = ""
    for start, end in pairwise(cuts):
        if _is_damage_line(line[start:end]) and not _ATTACK.search(outline[start:end]):
            draft.warn(_("This attack could not be read: “{text}”.", text=_name(line[start:end])))
        else:
            kept += line[start:end]
    return kept


def chains_of(line: str, melee: bool, draft: Draft) -> Iterator[list[Attack]]:
    """Attacks joined by "and" are made together; "or" starts another choice."""
    line, name = _with_bonuses(line, draft), "?"
    outline = outside_brackets(fold(line))
    flat, chain, position = outline.replace("\n", " "), list[Attack](), 0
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
        name = _name(line[position : match.start()]) or name
        chain.append(_attack(name, match, line, melee, draft))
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


def _name(words: str) -> str:
    bare = re.sub(r"(?i)^\W*?(?:(?:or|ou|and|et)\b|&)", "", words).strip(" \n:,;")
    return tidy(bare, 60).replace("( ", "(").replace(" )", ")")


def _attack(name: str, match: re.Match[str], line: str, melee: bool, draft: Draft) -> Attack:
    if "?" in match[0][:1]:
        draft.warn(_("A “?” before a number was read as a minus sign."))
    bonuses = [int(match["bonus"]) * (1 if match[0][0] == "+" else -1)]
    bonuses += map(int, re.findall(r"[-+][0-9]+", match["more"]))
    brackets = [
        " ".join(line[slice(*match.span(each))].split()) for each in ("damage", "aside") if match[each]
    ]
    if match["times"] and brackets:
        brackets[0] = f"({brackets[0]}){match['times']}"
    if brackets[1:] and brackets[0].isdigit() and re.match(DICE, fold(brackets[1])):
        name += f" ({brackets.pop(0)})"
    name, blows, carried = _counted(f"{name} ({match['count']})" if match["count"] else name, melee, draft)
    damage = ", ".join(sorted(brackets, key=lambda words: not FORMULA.match(fold(words))))
    return Attack(name, bonuses * blows, damage, melee, carried=carried)


def _counted(name: str, melee: bool, draft: Draft) -> tuple[str, int, int | None]:
    """Both "2 claws" and "Claws (2)" strike twice. Of grenades or knives, it is how many are carried."""
    before, after = _COUNT_BEFORE.match(fold(name)), _COUNT_AFTER.search(fold(name))
    if not (count := before or after):
        return capitalised(name), 1, None
    name = capitalised((name[: count.start()] + name[count.end() :]).strip()) or "?"
    written = next(filter(None, count.groups()))
    number = _NUMBERS.get(written) or int(written)
    if is_thrown(name) and not (before and melee):
        return name, 1, None if melee else number
    if not before and not melee:
        draft.warn(_("{name}: “{text}” is left to the GM.", name=name, text=tidy(count[0])))
        return name, 1, None
    return name, max(1, min(MAX_BLOWS, number)), None


def _full_attacks(chains: list[list[Attack]], weapons: dict[str, Json], draft: Draft) -> None:
    routines: list[list[dict[str, Json]]] = []
    for chain in (each for each in chains if sum(len(attack.bonuses) for attack in each) > 1):
        lines = [
            {"weapon": weapon["name"], "modifier": bonus - weapon["printed_attack"]}
            for attack in chain
            if (weapon := add_weapon(attack, weapons, draft, alone=False)) and not weapon.get("autofire")
            for bonus in attack.bonuses
        ]
        if len(lines) > 1 and lines not in routines:
            routines.append(lines)
    if len(routines) > MAX_FULL_ATTACKS or any(len(lines) > MAX_BLOWS for lines in routines):
        draft.warn(_("Only {n} full attacks of {blows} blows are kept.", n=MAX_FULL_ATTACKS, blows=MAX_BLOWS))
    if routines:
        draft.sheet["full_attack"] = [
            line | ({"routine": number} if number > 1 else {})
            for number, lines in enumerate(routines[:MAX_FULL_ATTACKS], 1)
            for line in lines[:MAX_BLOWS]
        ]
