"""The formats of an export. Each is written in the active language."""

import csv
import io
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from encounters.exports.paragraphs import condition, paragraph, total, totals_title
from encounters.exports.transcript import Chapter, Standing
from encounters.models import Encounter
from encounters.screens.log import Line
from encounters.text import markup
from encounters.text.pages import PageTranslator, RichTranslator, language
from encounters.visibility.cards import SeenCard
from encounters.visibility.lens import SeenFighter

JSON_FORMAT = 1
MAX_POST_LENGTH = 60_000
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")
# Each can be read on a light forum and on a dark one.
_COLOURS = {"ally": "#2f80b5", "foe": "#d04a38"}


class _BBCode(PageTranslator, markup.BBCode):
    def name(self, face: SeenFighter) -> str:
        return f"[color={_COLOURS[face.side]}]{super().name(face)}[/color]"


class _Markdown(PageTranslator, markup.Markdown):
    pass


def _marked_up(kind: type[markup.PlainText], encounter: Encounter, chapters: list[Chapter]) -> str:
    translator = kind(encounter.campaign.game, language())
    blocks = [translator.title(translator.say(encounter.name))] if len(chapters) != 1 else []
    for chapter in chapters:
        blocks += _blocks(translator, chapter)
    return translator.join(blocks) + "\n"


def posts(encounter: Encounter, chapter: Chapter, *, working: bool) -> list[str]:
    """A round as BBCode, in as many posts as phpBB needs. Cuts fall between blocks, outside any tag."""
    translator = _BBCode(encounter.campaign.game, language())
    parts: list[list[str]] = [[]]
    room = MAX_POST_LENGTH
    for block in _blocks(translator, chapter, working=working):
        # A browser sends each line break as two characters.
        length = len(block) + block.count("\n") + 2
        if length > room and parts[-1]:
            parts.append([])
            room = MAX_POST_LENGTH
        parts[-1].append(block)
        room -= length
    return [translator.join(blocks) + "\n" for blocks in parts]


def _blocks(translator: markup.PlainText, chapter: Chapter, *, working: bool = True) -> Iterator[str]:
    yield translator.heading(translator.say(chapter.heading))
    for _time, line in chapter.lines:
        if line.roll and not working:
            continue
        said = paragraph(translator, line)
        aside = f" ({said.aside})" if said.aside else ""
        if said.headline:
            yield translator.entry(said.headline + aside, said.details if working else [])
        else:
            who = said.who if line.speaker else translator.bold(said.who)
            yield translator.speech(who + aside, said.words, narrated=said.kind == "narration")
    if chapter.totals and working:
        totals = [total(translator, standing) for standing in chapter.totals]
        yield translator.summary(translator.say(totals_title(chapter)), totals)


def _html(encounter: Encounter, chapters: list[Chapter]) -> str:
    translator = RichTranslator(encounter.campaign.game, language())
    rounds = [
        {
            "title": translator.say(chapter.heading),
            "passages": [paragraph(translator, line) for _time, line in chapter.lines],
            "totals_title": translator.say(totals_title(chapter)),
            "totals": [(translator.say(each.face), condition(translator, each)) for each in chapter.totals],
        }
        for chapter in chapters
    ]
    return render_to_string("exports/standalone.html", {"encounter": encounter, "rounds": rounds})


def _csv(encounter: Encounter, chapters: list[Chapter]) -> str:
    """With a byte order mark, and semicolons in French, so that a spreadsheet opens it as it is."""
    translator, output = PageTranslator(encounter.campaign.game, language()), io.StringIO()
    writer = csv.writer(output, delimiter=";" if language() == "fr" else ",", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(
        pgettext("columns of a log", "Round,Time,Kind,Who,Text,Details,Private,Undone").split(",")
    )
    for chapter in chapters:
        writer.writerows([chapter.round, *map(_inert, row)] for row in _rows(translator, chapter))
    return "\N{BYTE ORDER MARK}" + output.getvalue()


def _rows(translator: PageTranslator, chapter: Chapter) -> Iterator[list[str]]:
    for time, line in chapter.lines:
        said = paragraph(translator, line)
        text, details = said.headline or "\n".join(said.words), "\n".join(said.details)
        undone = _("Undone") if line.undone else ""
        yield [time.isoformat(timespec="seconds"), said.kind, said.who, text, details, said.aside, undone]
    for standing in chapter.totals:
        yield ["", "totals", translator.say(standing.face), condition(translator, standing), "", "", ""]


def _inert(cell: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_SIGNS) else cell


def _json(encounter: Encounter, chapters: list[Chapter]) -> str:
    translator = PageTranslator(encounter.campaign.game, language())
    document = {
        "format": JSON_FORMAT,
        "campaign": encounter.campaign.name,
        "fight": encounter.name,
        "system": encounter.campaign.system,
        "language": language(),
        "rounds": [
            {
                "round": chapter.round,
                "title": translator.say(chapter.heading),
                "closed": chapter.closed,
                "entries": [_json_entry(translator, *each) for each in chapter.lines],
                "totals": [_json_standing(translator, each) for each in chapter.totals],
            }
            for chapter in chapters
        ],
    }
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n"


def _json_entry(translator: PageTranslator, time: datetime, line: Line) -> dict[str, object]:
    said = paragraph(translator, line)
    return {
        "time": time.isoformat(timespec="seconds"),
        "kind": said.kind,
        "who": said.who,
        "text": said.headline or line.words,
        "details": said.details,
        "private": line.private,
        "undone": line.undone,
        **(_json_card(translator, line.card) if line.card else {}),
    }


def _json_card(translator: PageTranslator, card: SeenCard) -> dict[str, object]:
    say = translator.say
    return {
        "targets": [say(target) for target in card.targets],
        "rolls": [
            {"who": say(each.who), "label": say(each.label), "dice": each.faces, "total": each.total}
            for each in card.rolls
        ],
        "changes": [
            {"who": say(each.who), "label": say(each.label), "before": each.before, "after": each.after}
            for each in card.changes
        ],
    }


def _json_standing(translator: PageTranslator, standing: Standing) -> dict[str, object]:
    return {
        "who": translator.say(standing.face),
        "gauges": {each.name: {"value": each.value, "maximum": each.maximum} for each in standing.gauges},
        "conditions": [translator.say(each) for each in standing.conditions],
    }


@dataclass(frozen=True)
class Format:
    name: str
    suffix: str
    media_type: str
    write: Callable[[Encounter, list[Chapter]], str]
    is_record: bool = False
    """It keeps undone entries, marked as such. The other formats tell the story without them."""


FORMATS = {
    "bbcode": Format("BBCode", "txt", "text/plain", partial(_marked_up, _BBCode)),
    "markdown": Format("Markdown", "md", "text/markdown", partial(_marked_up, _Markdown)),
    "html": Format("HTML", "html", "text/html", _html),
    "csv": Format("CSV", "csv", "text/csv", _csv, is_record=True),
    "json": Format("JSON", "json", "application/json", _json, is_record=True),
}
