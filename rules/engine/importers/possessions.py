"""Possessions as they are written in a list: "Frag Grenade (1), 2 medpacs, rope x3, 250 credits"."""

import re
from collections.abc import Iterator

from rules.engine.importers.reader import Draft
from rules.engine.values.gear import MAX_POSSESSION_NOTE_LENGTH, MAX_POSSESSIONS, Possession
from rules.engine.values.schema import MAX_NUMBER
from rules.engine.values.text import _
from rules.engine.values.words import capitalised, fold, key, outside_brackets, tidy

_NUMBER = r"[0-9]{1,3}(?:[,. ][0-9]{3}){1,2}(?![0-9])|[0-9]{1,7}"
_WORDS = {"two": 2, "deux": 2, "three": 3, "trois": 3, "four": 4, "quatre": 4, "five": 5, "cinq": 5, "six": 6}
_MEASURE = r"(?:m|met(?:er|re)s?|ft|feet|foot|kg|squares?|days?|jours?)\b"
_BEFORE = re.compile(rf"({_NUMBER}|{'|'.join(_WORDS)})(?: ?x)? (?!{_MEASURE})")
_AFTER = re.compile(rf" x ?({_NUMBER})$")
_INSIDE = re.compile(rf"x? ?({_NUMBER}) ?x?(?:$|[,;] ?)")
_SEPARATOR = re.compile(r";|,(?![0-9]{3}(?![0-9]))|(?<![0-9]),")
_THROWN = re.compile(r"grenade|detonat|shuriken|javel|throwing|de (?:jet|lancer)")
_NOTHING = {"", "none", "nothing", "aucun", "aucune", "rien", "neant"}


def entries(text: str) -> Iterator[tuple[Possession, bool]]:
    """Each, and whether its quantity was written."""
    cuts = [each.start() for each in _SEPARATOR.finditer(outside_brackets(text))]
    for start, end in zip([-1, *cuts], [*cuts, len(text)], strict=True):
        if found := entry(text[start + 1 : end]):
            yield found


def entry(text: str) -> tuple[Possession, bool] | None:
    words = re.sub(r"(?i)^(?:[-–—•+ ]|and |et )+", "", " ".join(text.split())).strip(" .")
    count = None
    if written := _BEFORE.match(fold(words)) or _AFTER.search(fold(words)):
        count, words = written[1], words[: written.start()] + words[written.end() :]
    brackets = list(re.finditer(r"\((_*)\)", outside_brackets(words)))
    notes = [words[slice(*each.span(1))].strip() for each in brackets]
    for each in reversed(brackets):
        words = words[: each.start()] + words[each.end() :]
    for place, note in enumerate(notes):
        if count is None and (written := _INSIDE.match(fold(note))):
            count, notes[place] = written[1], note[written.end() :]
    if key(words) in _NOTHING:
        return None
    quantity = 1 if count is None else _WORDS.get(count) or min(MAX_NUMBER, int(re.sub(r"\D", "", count)))
    note = tidy(", ".join(filter(None, notes)), MAX_POSSESSION_NOTE_LENGTH)
    return Possession(capitalised(tidy(words)), quantity, note), count is not None


def alike(one: str, other: str) -> bool:
    """Whether two names are one thing's, in the singular or the plural."""
    return re.sub(r"(?<=\w\w)s\b", "", key(one)) == re.sub(r"(?<=\w\w)s\b", "", key(other))


def add(draft: Draft, possession: Possession) -> None:
    held = draft.sheet.setdefault("possessions", [])
    if len(held) == MAX_POSSESSIONS:
        draft.warn(_("Only its first {n} possessions are kept.", n=MAX_POSSESSIONS))
        return
    quantity = {} if possession.quantity == 1 else {"quantity": possession.quantity}
    held.append(
        {"name": possession.name, **quantity, **({"note": possession.note} if possession.note else {})}
    )


def add_money(draft: Draft, coins: str, amount: int) -> None:
    draft.sheet[coins] = min(MAX_NUMBER, draft.sheet.get(coins, 0) + amount)


def split_lists(draft: Draft) -> None:
    """In a table, one cell may list them all. Counted, a thrown weapon's name gives its ammunition."""
    for cell in draft.sheet.pop("possessions", ()):
        if cell.keys() != {"name"}:
            draft.sheet.setdefault("possessions", []).append(cell)
            continue
        for possession, is_counted in entries(cell["name"]):
            weapons = (
                each for each in draft.sheet.get("weapons", ()) if alike(each["name"], possession.name)
            )
            if is_counted and _THROWN.search(fold(possession.name)) and (weapon := next(weapons, None)):
                weapon.setdefault("ammunition", possession.quantity)
            else:
                add(draft, possession)
