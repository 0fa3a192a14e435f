"""A transcript in words. Each format brings its own speaker, which keeps what users wrote as text."""

from dataclasses import dataclass, field

from encounters.exports.transcript import Chapter, Standing
from encounters.table.log import Line
from encounters.words.markup import details, labelled
from encounters.words.speaker import Speaker
from rules.engine.values import phrases
from rules.engine.values.expression import Handful
from rules.engine.values.text import Text, _


@dataclass(frozen=True)
class Passage:
    """A card or a roll has a headline and details. Narration and chat have a speaker and their words."""

    kind: str
    who: str
    headline: str = ""
    details: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    """Line by line."""
    aside: str = ""
    """Whom it was for, if not everyone."""


def passage(speaker: Speaker, line: Line) -> Passage:
    aside = speaker.say(_aside(line))
    if card := line.card:
        headline = speaker.say(card.headline)
        return Passage(line.kind, speaker.say(card.actor), headline, details(speaker, card), aside=aside)
    who = speaker.say(line.speaker or line.author or phrases.THE_GM)
    if roll := line.roll:
        said = _(
            "{who} rolls {dice}: {total}",
            who=line.author or phrases.THE_GM,
            dice=roll.expression,
            total=roll.total,
        )
        dice = [speaker.say(each) for each in (roll.comment, *map(_handful, roll.handfuls)) if each]
        return Passage(line.kind, who, speaker.say(said), dice, aside=aside)
    return Passage(line.kind, who, words=[speaker.say(each) for each in line.words.splitlines()], aside=aside)


def _aside(line: Line) -> Text | None:
    if line.recipient:
        return _("whispered to {name}", name=line.recipient)
    return _("for the GM alone") if line.private else None


def _handful(handful: Handful) -> Text:
    faces = (f"({face})" if at in handful.dropped else str(face) for at, face in enumerate(handful.faces))
    return phrases.labelled(handful.notation, " ".join(faces))


def totals_title(chapter: Chapter) -> Text:
    return _("Closing totals") if chapter.closed else _("Totals so far")


def condition(speaker: Speaker, standing: Standing) -> str:
    gauges = [
        f"{speaker.say(gauge.label)} {speaker.say(gauge.value)}/{speaker.say(gauge.maximum)}"
        for gauge in standing.gauges
    ]
    return " · ".join([*gauges, *map(speaker.say, standing.conditions)])


def total(speaker: Speaker, standing: Standing) -> str:
    return labelled(speaker, speaker.say(standing.face), condition(speaker, standing))
