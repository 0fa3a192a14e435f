"""What a stat block prints in an attack's brackets: a formula, and perhaps another for stun or ion."""

import re
from dataclasses import dataclass

from rules.engine.importers.reader import Draft
from rules.engine.values.dice import read_formula, write_formula
from rules.engine.values.text import Refusal, _
from rules.engine.values.words import fold, tidy

DICE = r"(?<![a-z])[0-9]{0,3}d[0-9]{1,3}"
_TIMES = r"(?: ?x ?[0-9]{1,2}(?![0-9]))?"
_TERM = rf"(?:{DICE}|[0-9]{{1,3}}(?![0-9]|d[0-9]|[- ](?:sq|case))){_TIMES}"
_MORE = rf"(?: ?[-+?] ?{_TERM}){{0,9}}"
FORMULA = re.compile(rf"[(\[] ?{_TERM}{_MORE} ?[)\]]{_TIMES}{_MORE}|{_TERM}{_MORE}")

KINDS = {"stun": r"\bstun\b|etourdi\w*|paralys\w*", "ion": r"\bion(?:s|ique)?\b"}
AUTOFIRE = r"auto-? ?fire|tir automatique|rafale"
_KIND = "|".join(KINDS.values())
_OR = re.compile(rf"\b(?:or|ou)\b|[/,;(](?=[^/,;(]*(?:{DICE}|setting|\bmode\b))|/(?= ?(?:{_KIND}))")
_UNDERSTOOD = re.compile(
    rf"[0-9]+[- ]squares?(?= (?:burst|{AUTOFIRE}))|burst|{AUTOFIRE}|{_KIND}"
    r"|setting|mode|energy|slashing|piercing|bludgeoning|damage|\W"
)
_RUN_TOGETHER = re.compile(r"(?<=d)(?!(?:100|20)\b)(10|12|[3468])([1-9])\b(?![-+])")
"""No die has 61 sides: 1d6−1 has lost its minus."""


@dataclass(frozen=True)
class Damage:
    formula: str
    notes: str
    """The words that go with it, folded."""
    setting: str = ""
    """Its other choice: "stun" or "ion"."""
    setting_formula: str = ""

    @property
    def dice(self) -> str:
        dice, constant = read_formula(self.formula)
        return write_formula(dice, 0 if dice.count else constant).replace("×", "x").replace("−", "-")


def read_damage(name: str, printed: str, draft: Draft) -> Damage | None:
    printed = printed[:300]
    folded = fold(printed)
    cuts = [0, *(end for mark in _OR.finditer(folded, 1) for end in mark.span()), len(folded)]
    choices = [printed[start:end].strip() for start, end in zip(cuts[::2], cuts[1::2], strict=True)]
    wounds = next((each for each in choices if not _kind(each) and FORMULA.match(fold(each))), "")
    other = next((each for each in choices if _kind(each)), "")
    if not (wounds and other):
        formula, notes = _read(name, printed, draft)
        return Damage(formula, notes) if formula else None
    for choice in choices:
        if choice not in {wounds, other}:
            _warn_if_unread(name, choice, draft)
    formula, notes = _read(name, wounds, draft)
    second, more = _read(name, re.sub(r"^[^0-9]*(?=[0-9]+[dD])", "", other), draft)
    notes += " " + re.sub(_KIND, "", more or fold(other))
    return Damage(formula, notes, _kind(other), "" if second == formula else second) if formula else None


def _kind(words: str) -> str:
    return next(
        (kind for kind, pattern in KINDS.items() if re.search(pattern, _without_extra_dice(fold(words)))), ""
    )


def _without_extra_dice(notes: str) -> str:
    """In "1d6 plus 2d6 stun", it is not the weapon's own damage that stuns."""
    return re.sub(rf"\b(?:plus|and|et) {DICE}[^,;]*", "", notes)


def _read(name: str, printed: str, draft: Draft) -> tuple[str, str]:
    folded = fold(printed)
    if not (match := FORMULA.match(folded)):
        return "", ""
    written = re.sub(r"(?<![0-9])d", "1d", match[0].replace(" ", "").replace("[", "(").replace("]", ")"))
    written = re.sub(r"^\(([^()]*)\)$", r"\1", written)
    formula = _RUN_TOGETHER.sub(r"\1-\2", written).replace("?", "-")
    try:
        dice, constant = read_formula(formula)
    except Refusal:
        return "", ""
    if formula != written:
        draft.warn(
            _("{name}: “{text}” is rolled as {damage}.", name=name, text=tidy(match[0]), damage=formula)
        )
    _warn_if_unread(name, printed[match.end() :], draft)
    return formula if dice.count else str(max(1, constant)), _without_extra_dice(folded[match.end() :])


def _warn_if_unread(name: str, words: str, draft: Draft) -> None:
    if _UNDERSTOOD.sub("", fold(words)):
        draft.warn(_("{name}: “{text}” is left to the GM.", name=name, text=tidy(words.strip(" ,;"))))
