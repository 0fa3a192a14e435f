"""A campaign's posts on Discord: what a spectator may read, and who is awaited."""

import re
import time
from collections.abc import Iterable, Iterator

from django.utils import translation

from encounters.access import SPECTATOR
from encounters.exports.paragraphs import paragraph
from encounters.exports.transcript import Selection, chapters
from encounters.models import Encounter, Notice, Webhook
from encounters.notifications import outbound
from encounters.screens.progress import awaited_players
from encounters.store.loaded import LoadedFight
from encounters.text.arithmetic import consequences
from encounters.text.markup import PlainText
from encounters.text.pages import PageTranslator
from rules.engine.values.phrases import round_name
from rules.engine.values.text import _

MAX_MESSAGE_LENGTH = 2000
MAX_PAUSE_SECONDS = 5
"""A longer wait is not slept through: the rest of the post is put off."""
SUPPRESS_EMBEDS = 4


class DiscordText(PageTranslator, PlainText):
    def quote(self, words: str) -> str:
        """A colon would make a link or an emoji, and an @ a mention."""
        escaped = re.sub(r"[\\*_~`|<>#\[\]:@-]|(?<=[0-9])\.(?= )", r"\\\g<0>", " ".join(words.splitlines()))
        return escaped.replace("@", "@\N{ZERO WIDTH SPACE}")

    def bold(self, words: str) -> str:
        return f"**{words.strip()}**"


def send(notice: Notice, webhook: Webhook) -> None:
    if notice.unsent is None:
        with translation.override(webhook.language):
            notice.unsent = list(
                messages(lines(notice, DiscordText(webhook.campaign.game, webhook.language)))
            )
    with outbound.Session() as session:
        while notice.unsent:
            content = {
                "content": notice.unsent[0],
                "allowed_mentions": {"parse": []},
                "flags": SUPPRESS_EMBEDS,
            }
            response = session.post(webhook.address, json=content)
            del notice.unsent[0]
            Notice.objects.filter(pk=notice.pk).update(unsent=notice.unsent)
            if response.headers.get("X-RateLimit-Remaining") == "0":
                pause = outbound.seconds_in(response, "X-RateLimit-Reset-After") or 0
                if pause > MAX_PAUSE_SECONDS and notice.unsent:
                    raise outbound.NotNow(pause)
                time.sleep(min(pause, MAX_PAUSE_SECONDS))


def is_premature(notice: Notice) -> bool:
    """An Undo has reopened its round."""
    encounter = notice.encounter
    is_open = encounter.round <= notice.round and encounter.stage != Encounter.Stage.ENDED
    return notice.kind == Notice.Kind.ROUND and notice.unsent is None and is_open


def lines(notice: Notice, text: DiscordText) -> Iterator[str]:
    encounter = notice.encounter
    if notice.kind == Notice.Kind.AWAITED:
        snapshot = LoadedFight(encounter).snapshot()
        if players := awaited_players(snapshot):
            words = _("“{fight}” waits for {who}.", fight=encounter.name, who=players)
            yield text.say(snapshot.lens(SPECTATOR).text(words))
        return
    yield f"## {text.say(encounter.name)} · {text.say(round_name(notice.round))}"
    for chapter in chapters(encounter, Selection(SPECTATOR, SPECTATOR, notice.round)):
        for _time, line in chapter.lines:
            said = paragraph(text, line)
            if said.headline:
                yield said.headline
                yield from (f"-# {each}" for each in (consequences(text, line.card) if line.card else ()))
            else:
                yield from (f"> {each}" for each in (said.who, *said.words))


def messages(post: Iterable[str]) -> Iterator[str]:
    """As few as will hold the lines."""
    message = ""
    for piece in (piece for line in post for piece in _pieces(line)):
        if _length(f"{message}\n{piece}") > MAX_MESSAGE_LENGTH:
            yield message
            message = ""
        message = f"{message}\n{piece}" if message else piece
    if message:
        yield message


def _pieces(line: str) -> list[str]:
    """Never cut between a backslash and what it escapes. Each of these counts for two at most."""
    return re.findall(rf"(?:\\.|[^\\]){{1,{MAX_MESSAGE_LENGTH // 2 - 1}}}", line)


def _length(message: str) -> int:
    """An emoji may count for two."""
    return len(message.encode("utf-16-le")) // 2
