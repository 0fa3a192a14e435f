"""The figures of one stat block. What is printed wins, even where the formula disagrees."""

import re
from collections.abc import Iterator

from rules.engine.importers.reader import Draft
from rules.engine.values.text import Refusal, Text, _
from rules.engine.values.words import outside_brackets, tidy
from rules.saga.importers import labels
from rules.saga.importers.attacks import read_attacks
from rules.saga.importers.blocks import Block, blocks
from rules.saga.importers.feats import read_feats
from rules.saga.importers.lines import Alone, settle_lines
from rules.saga.importers.possessions import read_possessions
from rules.saga.importers.traits import read_abilities, read_classes, read_senses, read_speeds, read_talents

_PRINTED = {
    "reflex": (labels.REFLEX, _("Reflex")),
    "flat_footed": (labels.FLAT_FOOTED, _("Flat-footed Reflex")),
    "fortitude": (labels.FORTITUDE, _("Fortitude")),
    "will": (labels.WILL, _("Will")),
    "threshold": (labels.THRESHOLD, _("Damage threshold")),
    "initiative": (labels.INITIATIVE, _("Initiative")),
}


def read_blocks(alone: Alone, text: str) -> Iterator[Draft]:
    return (_read(block, alone) for block in blocks(text))


def _read(block: Block, alone: Alone) -> Draft:
    draft, text = Draft(block.name), block.folded
    if block.guessed and block.name:
        draft.warn(_("Its name runs on from other text: check it."))
    reflex, life = labels.REFLEX.search(text), labels.HIT_POINTS.search(text)
    if not reflex and not life:
        raise Refusal(
            _(
                "“{name}” stops before its defences. If its page has columns, copy one at a time.",
                name=block.name,
            )
        )
    figures = [each.start() for each in (reflex, life, labels.INITIATIVE.search(text)) if each]
    _refuse_mixed_columns(block, min(figures), reflex)
    _read_printed(text, min(figures), draft)
    _read_life(text, life, draft)
    read_classes(block, min(figures), draft)
    read_abilities(text, draft)
    read_senses(text, draft)
    read_speeds(text, min(figures), draft)
    read_attacks(block, min(figures), draft)
    read_talents(text, reflex.end() if reflex else 0, draft)
    _read_force(text, max(figures), draft)
    if base_attack := labels.BASE_ATTACK.search(text):
        draft.sheet["base_attack"] = _number(base_attack, draft)
    else:
        draft.warn(_missing(_("Base attack")))
    read_feats(block, min(figures), draft)
    settle_lines(text, draft, alone)
    read_possessions(block, min(figures), draft)
    return draft


def _refuse_mixed_columns(block: Block, first: int, reflex: re.Match[str] | None) -> None:
    """Copied across a page of two columns, a block has another's lines between its own."""
    between = block.folded[first : reflex.start() if reflex else first]
    if (
        len(labels.INITIATIVE.findall(between)) > 1
        or (
            labels.BASE_ATTACK.search(between)
            and labels.BASE_ATTACK.search(block.folded, first + len(between))
        )
        or re.search(r"\bmelee\b[^()]{1,40}\([0-9]+d[0-9].*\blanguages\b", between, re.DOTALL)
    ):
        raise Refusal(_("“{name}” is mixed with another block. Copy one column at a time.", name=block.name))


def _missing(figure: Text) -> Text:
    return _("{figure}: not found, so the sheet’s default applies.", figure=figure)


def _number(match: re.Match[str], draft: Draft) -> int:
    if "?" in match[1]:
        draft.warn(_("A “?” before a number was read as a minus sign."))
    return int(re.sub(r"[\s,.']", "", match[1]).replace("?", "-"))


def _read_printed(text: str, first: int, draft: Draft) -> None:
    printed = draft.sheet["printed"] = {}
    # A figure in brackets is a special case, such as "Ref 18 (Fort 20 against poison)".
    outline = outside_brackets(text)
    for name, (label, title) in _PRINTED.items():
        start = max(0, first - 60) if name in {"fortitude", "will"} else first
        if match := label.search(outline, start) or label.search(text, start):
            printed[name] = _number(match, draft)
            if name == "initiative" and match[1].strip().isdigit() and printed[name] and "+" in text:
                draft.warn(_("Its initiative has no sign: check that no minus was lost."))
        else:
            draft.warn(_("{figure}: not found, so it is worked out from the sheet.", figure=title))


def _read_life(text: str, life: re.Match[str] | None, draft: Draft) -> None:
    line = ""
    if life:
        draft.sheet["hp"] = _number(life, draft)
        if most := re.match(f" ?/ ?{labels.THOUSANDS}", text[life.end() :]):
            draft.sheet["hp"] = _number(most, draft)
            draft.warn(_("Of two figures for hit points, the second is taken as the maximum."))
        end = labels.SPEED.search(text, life.end()) or labels.ATTACKS.search(text, life.end())
        line = text[max(0, life.start() - 60) : end.start() if end else life.end() + 200]
    else:
        draft.warn(_missing(_("Hit points")))
    if reduction := labels.REDUCTION.search(line):
        draft.sheet["damage_reduction"] = _number(reduction, draft)
    elif reduction := labels.REDUCTION.search(text):
        draft.warn(
            _("“{text}” is not beside its hit points, so it is left out.", text=tidy(reduction[0].upper()))
        )
    if shields := labels.SHIELDS.search(line) or labels.SHIELDS.search(text):
        draft.sheet["shield_rating"] = rating = _number(shields, draft)
        if not labels.SHIELDS.search(line):
            draft.warn(_("Shields of {n} are taken from its gear.", n=rating))


def _read_force(text: str, defences: int, draft: Draft) -> None:
    # The books print "Force 4", which further down a French block would be Strength.
    bare = None if re.search(r"\bdex", text[:defences]) else labels.BARE_FORCE.search(text, 0, defences)
    if points := labels.FORCE_POINTS.search(text) or bare:
        draft.sheet["force_points"] = _number(points, draft)
    if check := labels.USE_THE_FORCE.search(text):
        draft.sheet["use_the_force"] = _number(check, draft)
    elif draft.sheet.get("talents") or labels.POWERS.search(text):
        draft.warn(_missing(_("Use the Force")))
