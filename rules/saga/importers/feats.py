"""The feats, talents, Force powers and skills that a stat block or a table names."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from rules.engine.abilities.definitions import Ability, id_of
from rules.engine.importers.reader import Draft
from rules.engine.values.text import _, name_of
from rules.engine.values.words import capitalised, fold, outside_brackets, tidy
from rules.saga import names
from rules.saga.abilities.catalogue import CATALOGUE
from rules.saga.importers import labels
from rules.saga.importers.blocks import Block
from rules.saga.names import Written
from rules.saga.sheet import SKILLS
from rules.saga.tables import MAX_ABILITIES
from rules.saga.weapons import GROUPS

PLAYED = {name: each for name, each in CATALOGUE.items() if not each.everyone}

_MAX_LIST_LENGTH = 2500
_MAX_NAME_WORDS = 6
_RANKS = ("i", "ii", "iii")
_ALSO = {
    "improved_defences": "improved_defenses",
    "armoured_defence": "armored_defense",
    "triple_critical": "triple_crit",
    "martial_arts": "martial_arts_i",
    "dual_weapon_mastery": "dual_weapon_mastery_i",
    "inspire_fear": "inspire_fear_i",
    "parade": "block",
    "blocage": "block",
    "deviation": "deflect",
    # What a French attack line may say that it includes. Lists are translated later, from the catalogue.
    "tir_ajuste": "careful_shot",
    "œil_de_lynx": "deadeye",
    "charge_puissante": "powerful_charge",
    "double_attaque": "double_attack",
    "triple_attaque": "triple_attack",
    "tir_rapide": "rapid_shot",
    "defense_au_corps_a_corps": "melee_defense",
    "frappe_rapide": "rapid_strike",
    "attaque_en_puissance": "power_attack",
    "frappe_acrobatique": "acrobatic_strike",
    "coup_puissant": "mighty_swing",
    "tir_en_rafale": "burst_fire",
    "deluge_de_coups": "flurry",
    "puissance_du_cote_obscur": "power_of_the_dark_side",
}
_TIMES = re.compile(
    r" ?(?:\+ ?([0-9]{1,2})(?:d6)?|\bx ?([0-9]{1,2})|\b([0-9]{1,2}) ?/ ?(?:day|enc\w*|jour))$"
)
_OVER = re.compile(r"\b(?:droid )?systems\b|\bavailability\b|\bcontents\b|\. ")
_WRAPPED = re.compile(r"(?<=[,;])\n|\n(?=\()|\n(?=[^\n:]{1,40}[,;])")
_ANY_PLAYED = re.compile(
    r"(?:(?<=[;,(\n])|(?<=\bwith)|(?<=\band)) ?("
    + "|".join(name.replace("_", "[-' ]") for name in sorted(PLAYED, key=len, reverse=True))
    + r")(?![a-z-])(?: ?\([^()]{1,40}\))?(?: ?\+[0-9]{1,2}d6)?"
)
_AFTER_A_NAME = re.compile(r" ?(?:[,;:.()\n]|$|(?:and|or)\b)")
_SKILL = re.compile(
    r"([a-z]+(?: [a-z]+){0,2}(?: ?\([a-z ]{1,30}\))?) ?:? ?([-+] ?[0-9]{1,2})(?![0-9]|d[0-9])"
)


def read_feats(block: Block, figures: int, draft: Draft) -> None:
    """A name that is printed in several places counts once."""
    places = [_entries(text) for text in _lists(block)]
    places += [[each] for each in _beside_figures(block, figures)]
    found = Counter[Written]()
    for entries in places:
        found |= _counted(entries)
    _keep(found, draft)
    _read_skills(block, draft)


def tidy_feats(draft: Draft) -> None:
    """Those of a table's cells, which may be written as in a stat block."""
    if listed := draft.sheet.get("abilities"):
        _keep(_counted(listed), draft)
    if skills := draft.sheet.get("skills"):
        draft.sheet["skills"] = {id_of(name): value for name, value in skills.items()}


def _keep(found: Counter[Written], draft: Draft) -> None:
    chosen = {each.name for each in found if each.choice}
    kept = [
        tidy(names.write(each.name, each.choice, times), 200)
        for each, times in found.items()
        if each.choice or each.name not in chosen
    ]
    kept.sort(key=lambda text: names.read(text).id not in PLAYED)
    if kept[MAX_ABILITIES:]:
        draft.warn(_("Only {n} feats, talents and powers are kept.", n=MAX_ABILITIES))
    if kept:
        draft.sheet["abilities"] = kept[:MAX_ABILITIES]


def _lists(block: Block) -> Iterator[str]:
    for label in (labels.TALENTS, labels.FEATS, labels.POWERS, labels.OPTIONS):
        for place, found in enumerate(label.finditer(outside_brackets(block.folded))):
            # Further down, the word may be in a description.
            is_label = ":" in found[0] or not place or label is labels.OPTIONS
            if is_label and (text := _list_at(block, found.end())):
                yield text


def _list_at(block: Block, start: int) -> str:
    """As far as the next label, or the end of its paragraph."""
    start += len(re.match(r"(?:\([^()]{0,60}\))? ?:? ?\n?", block.text[start:])[0])  # type: ignore[index]
    text = _WRAPPED.sub(" ", block.text[start : start + _MAX_LIST_LENGTH])
    line, _break, below = text.partition("\n")
    if _played(names.read(f"{line} {below}".partition("\n")[0].rpartition(",")[2]).name):
        text = f"{line} {below}"
    outline = outside_brackets(fold(text))
    ends = (each.search(outline) for each in (labels.SECTION, labels.SKILLS, _OVER, re.compile("\n")))
    return text[: min((each.start() for each in ends if each), default=len(text))]


def _entries(text: str) -> list[str]:
    cuts = [-1, *(each.start() for each in re.finditer("[,;]", outside_brackets(text))), len(text)]
    entries = (text[start + 1 : end].strip(" .:") for start, end in pairwise(cuts))
    return [each for each in entries if _is_a_name(each)]


def _is_a_name(entry: str) -> bool:
    head = fold(entry.partition("(")[0])
    is_other_matter = re.match(r"autofire|none\b|aucun|tir auto", head) or ":" in head
    return head[:1].isalpha() and len(head.split()) <= _MAX_NAME_WORDS and not is_other_matter


def _beside_figures(block: Block, start: int) -> Iterator[str]:
    """Blocks also print a talent beside the figure that it bears on, as in "Will 19; Deflect"."""
    scores = labels.ABILITIES["dexterity"].search(block.folded, start)
    text = block.folded[: scores.start() if scores else start + _MAX_LIST_LENGTH]
    for found in _ANY_PLAYED.finditer(text, start):
        following = (_AFTER_A_NAME, labels.SECTION, labels.HIT_POINTS, labels.ATTACKS, labels.SPEED)
        is_whole = any(
            each.match(text, found.end() + gap)
            for each in following
            for gap in (0, 1)
            if text[found.end() : found.end() + gap].strip() == ""
        )
        if is_whole and not labels.REDUCTION.match(found[1]):
            yield block.text[found.start(1) : found.end()]


def _counted(entries: Iterable[str]) -> Counter[Written]:
    found = Counter[Written]()
    for entry in entries:
        for each in meanings(entry):
            found[Written(each.name, each.choice)] += each.times or 1
    return found


def _played(name: str) -> Ability | None:
    """A footnote's letter may be stuck to a name."""
    spellings = (id_of(name), id_of(re.sub(r"(?<=[a-z])[A-Z]$", "", name)))
    return next((PLAYED[found] for each in spellings if (found := _ALSO.get(each, each)) in PLAYED), None)


def meanings(entry: str) -> Iterator[Written]:
    """ "Weapon Proficiency (pistols, rifles)" is two abilities, each under its usual spelling."""
    entry, times = _without_times(" ".join(entry.split()).replace("( ", "(").replace(" )", ")"))
    written = Written(entry) if _played(entry) else names.read(entry)
    times = written.times or times
    if (ability := _played(written.name)) is None:
        yield Written(capitalised(written.name or entry), written.choice, times)
        return
    name = name_of(ability.name)
    for listed in _entries_in(written.choice) or [""]:
        choice, more = _without_times(listed)
        if fold(choice) in _RANKS and (
            ranked := PLAYED.get(f"{ability.id.removesuffix('_i')}_{fold(choice)}")
        ):
            yield Written(name_of(ranked.name))
        elif ability.choice in {"weapon", "skill"}:
            yield Written(name, _spelt(choice), more or times)
        else:
            yield Written(name, "", more or times)
            return


def _entries_in(choice: str) -> list[str]:
    cuts = [-1, *(each.start() for each in re.finditer(",", outside_brackets(choice))), len(choice)]
    return list(filter(None, (choice[start + 1 : end].strip() for start, end in pairwise(cuts))))


def _without_times(text: str) -> tuple[str, int | None]:
    if found := _TIMES.search(fold(text)):
        return text[: found.start()], int(next(filter(None, found.groups())))
    return text, None


def _spelt(choice: str) -> str:
    known = names.choice_id(re.sub(r"(?i)^adv\.", "advanced", choice.replace("[", "(").replace("]", ")")))
    label = GROUPS.get(known) or SKILLS.get(known)
    return label.key if label else choice


def _read_skills(block: Block, draft: Draft) -> None:
    text = block.folded
    listed = fold(_list_at(block, label.end())) if (label := labels.SKILLS.search(text)) else ""
    beside = re.findall(
        r"\b(perception|use the force) ?:? ?([-+] ?[0-9]{1,2})(?![0-9])",
        text[: label.start()] if label else text,
    )
    found = [
        *reversed(beside),
        *(each.groups() for entry in _entries_in(listed) if (each := _SKILL.match(entry))),
    ]
    skills = {id_of(name): int(value.replace(" ", "")) for name, value in found}
    if skills := {name: value for name, value in skills.items() if name in SKILLS and name != "initiative"}:
        draft.sheet["skills"] = skills
