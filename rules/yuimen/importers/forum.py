"""Forum sheets, which are "Label : value" lines, and the barer layout of a creature's statistics."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine.importers.reader import Draft, check_count
from rules.engine.values.text import Refusal, _
from rules.engine.values.words import capitalised, fold, key, outside_brackets, plain, read_whole, tidy
from rules.yuimen.importers import gear, labels

_MAX_LINE_LENGTH = 5000
_RULE = "---"
_LABELS = "|".join(
    sorted({*labels.FIGURES, *labels.NAMES, *labels.HEADINGS, "race", "classe"}, key=len, reverse=True)
)
_RUN_ON = re.compile(rf"(?<![\w'])(?:(?:{_LABELS}) ?:|niveau [0-9])")
_ANY_FIGURE = re.compile(r"(?:pv|vie|hp|hit points|for|end|mag|mait|esq)[^0-9]{0,60}[0-9]")
_VALUE = re.compile(r"(?P<first>[+-]? ?[0-9]+(?:[., ][0-9]+)*)(?: ?/ ?(?P<most>[0-9]+))?(?P<rest>.*)")
_EXPECTED = {
    "hp": _("Hit points"),
    "force": _("Force"),
    "endurance": _("Endurance"),
    "initiative": _("Initiative"),
}


@dataclass(frozen=True)
class _Line:
    label: str
    value: str
    heading: str
    figure: str | None = None

    @property
    def is_title(self) -> bool:
        return (
            not self.label and not self.heading and len(self.value) < 60 and not gear.BONUS.search(self.value)
        )


def read_sheets(text: str) -> Iterator[Draft]:
    if not _ANY_FIGURE.search(fold(text)):
        return
    sheets = list(_sheets(_lines(plain(text))))
    found = {line.figure for sheet in sheets for line in sheet} - {None, "name", "level", "initiative"}
    if len(found) >= 2 or ("hp" in found and any(line.heading for sheet in sheets for line in sheet)):
        yield from map(_read, sheets)


def _pieces(text: str) -> Iterator[str]:
    """Each line, cut again before any label that runs on inside it."""
    for line in text.split("\n"):
        starts = (
            [0, *(match.start() for match in _RUN_ON.finditer(outside_brackets(fold(line))))]
            if ":" in line
            else [0]
        )
        # Words before a first label are part of it, unless the whole sheet is on one line.
        if len(starts) == 2 and ":" not in line[: starts[1]]:
            starts.pop()
        for start, end in zip(starts, [*starts[1:], len(line)], strict=True):
            if start < end or not line:
                yield _undecorated(line[start:end][:_MAX_LINE_LENGTH])


def _undecorated(piece: str) -> str:
    return re.sub(r"[-_=~–—]{3,}", "", piece).strip(" |,;/") or (piece and _RULE)


def _lines(text: str) -> Iterator[_Line]:
    heading, filled = "", False
    for piece in _pieces(text):
        label, value = _split(piece, heading)
        if piece in {"", _RULE}:
            # A rule or an empty line under a heading only underlines it.
            if filled and (piece or heading not in labels.GROUPS):
                heading = ""
        elif figure := "name" if key(label) in labels.NAMES else labels.figure(label, heading):
            heading, filled = heading if heading in labels.GROUPS and "." in figure else "", True
            yield _Line(label, value, "", figure)
        elif (own := labels.HEADINGS.get(key(label or value))) is not None:
            if label and value:
                heading = heading if heading in {"equipment", "weapons"} else ""
                filled |= own == "money"
                yield _Line(label, value, own)
            else:
                heading, filled = own, False
        else:
            filled = True
            is_entry = heading not in labels.GROUPS and not (label and re.fullmatch("[0-9/ ]+", value))
            yield _Line(label, value, heading if is_entry else "")


def _split(piece: str, heading: str) -> tuple[str, str]:
    if (colon := outside_brackets(piece).find(":")) >= 0:
        return piece[:colon].strip(" -•"), piece[colon + 1 :].strip()
    bare = re.fullmatch(r"([^\d=+]{1,40}?) ?[= ] ?([+-]?[0-9][0-9/ ]{0,15})", piece)
    return (bare[1], bare[2]) if bare and labels.figure(bare[1], heading) else ("", piece)


def _sheets(lines: Iterator[_Line]) -> Iterator[list[_Line]]:
    """A figure that comes again belongs to the next character, who begins at the title in between."""
    sheet: list[_Line] = []
    seen: dict[str, int] = {}
    count = 0
    for line in lines:
        if line.figure in seen:
            since = range(len(sheet) - 1, seen[line.figure], -1)
            title = next((place for place in since if sheet[place].is_title), None)
            if line.figure == "name" or title is not None:
                cut = len(sheet) if line.figure == "name" or title is None else title
                yield sheet[:cut]
                sheet = sheet[cut:]
                seen = {each.figure: place for place, each in enumerate(sheet) if each.figure}
                check_count(count := count + 1)
        if line.figure:
            seen[line.figure] = len(sheet)
        sheet.append(line)
    yield sheet


def _read(lines: list[_Line]) -> Draft:
    draft, values = Draft(_name(lines)), dict[str, int]()
    for line in lines:
        if line.figure and line.figure != "name":
            value = _figure(line, draft)
            if values.setdefault(line.figure, value) != value:
                raise Refusal(
                    _(
                        "“{label}” is given twice for “{name}”. Put a name above each sheet.",
                        label=line.label,
                        name=draft.name,
                    )
                )
        elif line.heading in labels.GROUPS:
            draft.warn(_("This line is left out: “{text}”.", text=tidy(f"{line.label} : {line.value}")))
        elif line.heading or (not line.figure and gear.BONUS.search(fold(line.value))):
            held = key(line.label).startswith(("arme", "main"))
            gear.add_items(line.value, "weapons" if held else line.heading, draft)
        elif line.label and not line.figure and re.search("[0-9]", line.value):
            draft.warn(_("This line is left out: “{text}”.", text=tidy(f"{line.label} : {line.value}")))
    gear.load_weapons(draft)
    for path, value in values.items():
        group, _dot, leaf = path.rpartition(".")
        (draft.sheet.setdefault(group, {}) if group else draft.sheet)[leaf] = value
    for name, title in (_EXPECTED | {"masteries": _("Masteries"), "dodges": _("Dodges")}).items():
        if name not in draft.sheet:
            draft.warn(_("{figure}: not given, so the sheet’s default applies.", figure=title))
    return draft


def _name(lines: list[_Line]) -> str:
    for line in lines:
        if line.figure == "name":
            return tidy(line.value)
    first = next((place for place, line in enumerate(lines) if line.figure), 0)
    title = next((line.value for line in reversed(lines[:first]) if line.is_title), "")
    name = re.sub(r"(?i)^(?:et )?(?:une? |fiche d(?:e |[’']))?| \(?PNJ\)?$", "", title.partition(",")[0])
    return capitalised(tidy(name.strip(" -")))


def _figure(line: _Line, draft: Draft) -> int:
    value = fold(line.value)
    if not value.strip("-"):
        return 0
    match = _VALUE.fullmatch(value)
    try:
        first = read_whole(match["first"] if match else line.value)
        most = read_whole(match["most"]) if match and match["most"] else first
    except Refusal as refusal:
        raise Refusal(
            _(
                "{name}, “{label}”: {reason}",
                name=draft.name or "?",
                label=tidy(line.label),
                reason=refusal.reason,
            )
        ) from None
    if most != first or (match and re.search("[0-9]", match["rest"])):
        draft.warn(_("“{text}” is read as {n}.", text=tidy(f"{line.label} : {line.value}"), n=most))
    return most
