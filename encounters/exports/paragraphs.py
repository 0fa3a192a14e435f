"""A transcript in words. Each format brings its own translator, which keeps what users wrote as text."""

from dataclasses import dataclass, field

from encounters.exports.transcript import Chapter, Standing
from encounters.screens.log import Line
from encounters.text.markup import details, labelled
from encounters.text.translator import Translator
from rules.engine.values import phrases
from rules.engine.values.expression import Handful
from rules.engine.values.text import Text, _


@dataclass(frozen=True)
class Paragraph:
    """A card or a roll has a headline and details. Narration and chat have a speaker and their words."""

    kind: str
    who: str
    headline: str = ""
    details: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    """Line by line."""
    aside: str = ""
    """Whom it was for, if not everyone."""


def paragraph(translator: Translator, line: Line) -> Paragraph:
    aside = translator.say(_aside(line))
    if card := line.card:
        headline = translator.say(card.headline)
        return Paragraph(
            line.kind, translator.say(card.actor), headline, details(translator, card), aside=aside
        )
    who = translator.say(line.speaker or line.author or phrases.THE_GM)
    if roll := line.roll:
        said = _(
            "{who} rolls {dice}: {total}",
            who=line.author or phrases.THE_GM,
            dice=roll.expression,
            total=roll.total,
        )
        dice = [translator.say(each) for each in (roll.comment, *map(_handful, roll.handfuls)) if each]
        return Paragraph(line.kind, who, translator.say(said), dice, aside=aside)
    return Paragraph(
        line.kind, who, words=[translator.prose(each) for each in line.words.splitlines()], aside=aside
    )


def _aside(line: Line) -> Text | None:
    if line.recipient:
        return _("whispered to {name}", name=line.recipient)
    return _("for the GM alone") if line.private else None


def _handful(handful: Handful) -> Text:
    faces = (f"({face})" if at in handful.dropped else str(face) for at, face in enumerate(handful.faces))
    return phrases.labelled(handful.notation, " ".join(faces))


def totals_title(chapter: Chapter) -> Text:
    return _("Closing totals") if chapter.closed else _("Totals so far")


def condition(translator: Translator, standing: Standing) -> str:
    gauges = [
        f"{translator.say(gauge.label)} {translator.say(gauge.value)}/{translator.say(gauge.maximum)}"
        for gauge in standing.gauges
    ]
    return " · ".join([*gauges, *map(translator.say, standing.conditions)])


def total(translator: Translator, standing: Standing) -> str:
    return labelled(translator, translator.say(standing.face), condition(translator, standing))
