"""Finds each stat block of a text, and its name, amid whatever else was on the page."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise

from rules.engine.importers.reader import MAX_SHEETS, check_count
from rules.engine.values.words import fold, plain, tidy
from rules.saga.importers import labels
from rules.saga.importers.grids import side_by_side

_MAX_BLOCK_LENGTH = 8000
_MAX_TITLE_LENGTH = 300
_WIKI_LEFTOVERS = re.compile(r"(?i)\[ ?(?:edit|edit source|modifier|[0-9]{1,2})? ?\]|\bedit\b")
_END_OF_OTHER_MATTER = re.compile(
    r"(?<!\b\w)(?<!\bMk)(?<!\b[DMSJ]r)(?<!\bLt)[.!?] |[:;|] ?|(?:\+| -)[0-9]+\)? "
    r"|\)(?= \w+ \w)|(?i:\bcha\w* [0-9]+ )"
)
_CITATION = re.compile(r"\bpage [0-9]|\bp\. ?[0-9]|^\W*$")


@dataclass(frozen=True)
class Block:
    name: str
    guessed: bool
    """Nothing marked where its name begins."""
    text: str

    @cached_property
    def folded(self) -> str:
        return fold(self.text)


def blocks(source: str) -> Iterator[Block]:
    text = re.sub(" {2,}", " ", _WIKI_LEFTOVERS.sub("\n", plain(source)))
    text = side_by_side(re.sub(r" ?\n\s*", "\n", text))
    openings = list(islice(_openings(text), MAX_SHEETS + 1))
    check_count(len(openings))
    for opening, following in pairwise([*openings, None]):
        if opening:
            end = min(following.start if following else len(text), opening.body + _MAX_BLOCK_LENGTH)
            yield Block(opening.name, opening.guessed, text[opening.body : end])


@dataclass(frozen=True)
class _Opening:
    name: str
    guessed: bool
    start: int
    body: int


def _openings(text: str) -> Iterator[_Opening]:
    """A heading with no figures under it, as in a table of contents, opens nothing."""
    folded = fold(text)
    for heading, following in pairwise([None, *labels.HEADING.finditer(folded), None]):
        start, end = heading.end() if heading else 0, following.start() if following else len(text)
        defences = list(islice(_defences(folded, start, end), MAX_SHEETS + 1))
        check_count(len(defences))
        defences[1:] = [
            later for earlier, later in pairwise(defences) if _stands_alone(folded, earlier, later, end)
        ]
        if heading and (defences or _has_figures(folded, start, end)):
            name, guessed, begins = _name_before(text, heading.start(), heading[0])
            first = _first_figure(folded, start, defences[0] + 1 if defences else end)
            yield _Opening(name, guessed, begins, max(start, first - _MAX_BLOCK_LENGTH // 4))
        elif defences:
            yield _untitled(text, folded, start, _first_figure(folded, start, defences[0] + 1))
        if len(defences) > 1:
            # A writer keeps to one order, so each block opens with the same label as the first.
            lead = _leading_label(folded, start, defences[0])
            for earlier, later in pairwise(defences):
                found = [match.start() for match in lead.finditer(folded, earlier + 1, later)]
                yield _untitled(text, folded, earlier, found[-1] if found else later)


def _defences(folded: str, start: int, end: int) -> Iterator[int]:
    """Where each line of defences begins, in whatever order it has them."""
    seen = -_MAX_BLOCK_LENGTH
    for reflex in labels.REFLEX.finditer(folded, start, end):
        near = max(start, reflex.start() - 60), min(end, reflex.end() + 200)
        if reflex.start() - seen > 40 and (
            labels.FORTITUDE.search(folded, *near) or labels.WILL.search(folded, *near)
        ):
            seen = reflex.start()
            yield seen


def _stands_alone(folded: str, earlier: int, later: int, end: int) -> bool:
    """Defences with no hit points or initiative of their own are a variant, such as those of a rage."""
    before = max(earlier + (later - earlier) // 2, later - _MAX_TITLE_LENGTH)
    around = before, min(end, later + _MAX_TITLE_LENGTH)
    return any(label.search(folded, *around) for label in (labels.HIT_POINTS, labels.INITIATIVE))


def _has_figures(folded: str, start: int, end: int) -> bool:
    found = (
        label.search(folded, start, end) for label in (labels.INITIATIVE, labels.HIT_POINTS, labels.REFLEX)
    )
    return any(found)


def _leading_label(folded: str, start: int, defences: int) -> re.Pattern[str]:
    start = max(start, defences - 2 * _MAX_TITLE_LENGTH)
    matches = (label.search(folded, start, defences) for label in (labels.INITIATIVE, labels.HIT_POINTS))
    first = min((match for match in matches if match), key=lambda match: match.start(), default=None)
    return first.re if first else labels.REFLEX


def _first_figure(folded: str, start: int, end: int) -> int:
    lead = _leading_label(folded, start, end - 1).search(folded, max(start, end - 1 - 2 * _MAX_TITLE_LENGTH))
    return min(lead.start(), end) if lead else start


def _untitled(text: str, folded: str, floor: int, figure: int) -> _Opening:
    """With no challenge level, the name is the nearest line above that is no part of the block."""
    floor, end = max(floor, figure - 2 * _MAX_TITLE_LENGTH), figure
    while end > floor:
        start = max(floor, folded.rfind("\n", floor, end - 1) + 1)
        line = folded[start:end].strip()
        parts = (labels.BEFORE_DEFENCES.search(line), _class_line(line))
        cut = min((part.start() for part in parts if part), default=len(line))
        # In French the size follows the species, so a line of classes may begin like a name.
        describes = _class_line(line) and _is_title(folded, floor, start)
        if cut and not describes and not _CITATION.search(line):
            body = start + cut + folded[start:end].startswith(" ")
            name, guessed, begins = _name_before(text, body, "")
            return _Opening(re.sub("(?i) statistics$", "", name), guessed, begins, body)
        end = start
    return _Opening("", True, floor, floor)


def _class_line(line: str) -> re.Match[str] | None:
    size = labels.SIZE.search(line)
    return size if size and re.search(r"[0-9]|droid", line[size.end() :] + line[: size.start()]) else None


def _is_title(folded: str, floor: int, below: int) -> bool:
    above = folded[floor:below].strip().rpartition("\n")[2]
    return 0 < len(above) < 60 and ":" not in above


def _name_before(text: str, end: int, heading: str) -> tuple[str, bool, int]:
    """The name, whether it is a guess, and where it begins."""
    before = text[max(0, end - _MAX_TITLE_LENGTH) : end].rstrip(" \n;,:-–—|\t")
    stop = max(0, end - _MAX_TITLE_LENGTH) + len(before)
    line = re.sub(r"(?i)^(?:(?:name|nom) ?: ?|[0-9]+(?:\.[0-9]*)+ |[-•] )", "", before.rpartition("\n")[2])
    guessed = len(line) > 70 or bool(re.search(r"[:;]|(?:\+| -)[0-9]+ | [a-z]+ \w{3,}[.!?] ", fold(line)))
    if guessed:
        line = _last_words(line, text[max(0, stop - _MAX_BLOCK_LENGTH) : stop], heading)
    return tidy(line), guessed, stop - len(line)


def _last_words(line: str, page: str, heading: str) -> str:
    """Where a block runs on from other matter, a table of contents may tell where its name begins."""
    words = _END_OF_OTHER_MATTER.split(line)[-1].split()[-8:]
    endings = [" ".join(words[first:]) for first in range(len(words))]
    listed = (each for each in endings if heading and f"{fold(each)} {heading}" in fold(page))
    titled = (each for each in endings if not re.search(r"(?:^| )[a-z]{4}|,|^[a-z]|^[0-9]+ ", each))
    return next(listed, "") or next(titled, "") or " ".join(words[-3:])
