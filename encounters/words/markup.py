"""A log as plain text, Markdown or BBCode. In each, what a user wrote stays text."""

import re
from collections.abc import Iterable, Iterator

from encounters.secrecy.cards import SeenCard
from encounters.secrecy.lens import Face
from encounters.words.arithmetic import consequences, sums
from encounters.words.speaker import Speaker
from rules.engine import phrases


class PlainText(Speaker):
    def heading(self, words: str) -> str:
        return f"\n== {words} =="

    def entry(self, headline: str, details: list[str]) -> str:
        return "\n".join([headline, *(f"    {detail}" for detail in details)])

    def cards(self, cards: Iterable[SeenCard]) -> Iterator[str]:
        for card in cards:
            headline = self.say(card.headline)
            yield self.heading(headline) if card.opens_round else self.entry(headline, self._details(card))

    def _details(self, card: SeenCard) -> list[str]:
        line = self.pattern(phrases.labelled("", ""))
        working = [
            line.format(label=each.label, words=each.total) + (f" · {each.working}" if each.working else "")
            for each in sums(self, card)
        ]
        return working + consequences(self, card)


class Markdown(PlainText):
    def quote(self, words: str) -> str:
        return re.sub(r"[\\`*_\[\]<>#|~&!]", r"\\\g<0>", " ".join(words.splitlines()))

    def name(self, face: Face) -> str:
        return f"**{super().name(face)}**"

    def heading(self, words: str) -> str:
        return f"\n## {words}\n"

    def entry(self, headline: str, details: list[str]) -> str:
        return "\n".join([f"- {headline}", *(f"  - {_no_list_marker(detail)}" for detail in details)])


class BBCode(PlainText):
    def quote(self, words: str) -> str:
        # phpBB has no escape, but it reads no tag in a bracket followed by a zero-width space.
        return words.replace("[", "[\N{ZERO WIDTH SPACE}")

    def name(self, face: Face) -> str:
        return f"[b]{super().name(face)}[/b]"

    def heading(self, words: str) -> str:
        return f"\n[b][u]{words}[/u][/b]"

    def entry(self, headline: str, details: list[str]) -> str:
        items = "".join(f"\n[*]{detail}" for detail in details)
        return f"{headline}\n[list]{items}\n[/list]" if details else headline


MARKUPS: dict[str, type[PlainText]] = {"text": PlainText, "markdown": Markdown, "bbcode": BBCode}


def _no_list_marker(line: str) -> str:
    return re.sub(r"^(\s*[0-9]*)([-+.)=])(?=\s|$)", r"\1\\\2", line)
