"""A log as plain text, Markdown or BBCode. In each, what a user wrote stays text."""

import re
from collections.abc import Iterable, Iterator

from encounters.text.arithmetic import consequences, sums
from encounters.text.prose import emphasise
from encounters.text.translator import Translator
from encounters.visibility.cards import SeenCard
from encounters.visibility.lens import SeenFighter
from rules.engine.values import phrases


def labelled(translator: Translator, label: str, words: str) -> str:
    """Like the phrase, for words that have been through the translator already."""
    return translator.pattern(phrases.labelled("", "")).format(label=label, words=words)


def details(translator: Translator, card: SeenCard) -> list[str]:
    working = [
        labelled(translator, each.label, each.total) + (f" · {each.working}" if each.working else "")
        for each in sums(translator, card)
    ]
    return working + consequences(translator, card)


class PlainText(Translator):
    """The methods that lay a block out take words that have been said, and so are safe."""

    def name(self, face: SeenFighter) -> str:
        return self.bold(super().name(face))

    def bold(self, words: str) -> str:
        return words

    def title(self, words: str) -> str:
        return self.bold(words)

    def heading(self, words: str) -> str:
        return f"\n== {words} =="

    def entry(self, headline: str, details: list[str]) -> str:
        return "\n".join([headline, *(f"    {detail}" for detail in details)])

    def speech(self, who: str, lines: list[str], *, narrated: bool) -> str:
        return self.entry(who, lines)

    def summary(self, title: str, lines: list[str]) -> str:
        return self.entry(title, lines)

    def join(self, blocks: Iterable[str]) -> str:
        return "\n".join(blocks).strip()

    def cards(self, cards: Iterable[SeenCard]) -> Iterator[str]:
        for card in cards:
            headline = self.say(card.headline)
            yield self.heading(headline) if card.opens_round else self.entry(headline, details(self, card))


class Markdown(PlainText):
    def quote(self, words: str) -> str:
        return re.sub(r"[\\`*_\[\]<>#|~&!$]", r"\\\g<0>", " ".join(words.splitlines()))

    def prose(self, line: str) -> str:
        return emphasise(
            line, self.quote, {"em_open": "*", "em_close": "*", "strong_open": "**", "strong_close": "**"}
        )

    def bold(self, words: str) -> str:
        return f"**{words.strip()}**"

    def title(self, words: str) -> str:
        return f"# {words}"

    def heading(self, words: str) -> str:
        return f"\n## {words}\n"

    def entry(self, headline: str, details: list[str]) -> str:
        return "\n".join(
            [f"- {_opens_no_block(headline)}", *(f"  - {_opens_no_block(each)}" for each in details)]
        )

    def speech(self, who: str, lines: list[str], *, narrated: bool) -> str:
        return "\n" + "  \n".join(f"> {_opens_no_block(line)}" for line in (who, *lines)) + "\n"

    def summary(self, title: str, lines: list[str]) -> str:
        return "\n".join([f"\n### {title}\n", *(self.entry(line, []) for line in lines)])

    def join(self, blocks: Iterable[str]) -> str:
        return re.sub(r"\n{3,}", "\n\n", super().join(blocks))


class BBCode(PlainText):
    """Only the tags that every phpBB has: b, i, u, color, quote and list."""

    def quote(self, words: str) -> str:
        # phpBB has no escape, but it reads no tag in a bracket followed by a zero-width space.
        return words.replace("[", "[\N{ZERO WIDTH SPACE}")

    def prose(self, line: str) -> str:
        return emphasise(
            line,
            self.quote,
            {"em_open": "[i]", "em_close": "[/i]", "strong_open": "[b]", "strong_close": "[/b]"},
        )

    def bold(self, words: str) -> str:
        return f"[b]{words}[/b]"

    def heading(self, words: str) -> str:
        return f"\n[b][u]{words}[/u][/b]"

    def entry(self, headline: str, details: list[str]) -> str:
        items = "".join(f"\n[*]{detail}" for detail in details)
        return f"{headline}\n[list]{items}\n[/list]" if details else headline

    def speech(self, who: str, lines: list[str], *, narrated: bool) -> str:
        words = "\n".join(lines)
        if not narrated:
            return labelled(self, who, words)
        # Italics would not show inside italics.
        return f"[quote]{who}\n{words}[/quote]" if "[i]" in words else f"[quote]{who}\n[i]{words}[/i][/quote]"

    def summary(self, title: str, lines: list[str]) -> str:
        return self.entry(f"\n[u]{title}[/u]", lines)


MARKUPS: dict[str, type[PlainText]] = {"text": PlainText, "markdown": Markdown, "bbcode": BBCode}


def _opens_no_block(line: str) -> str:
    """At the start of a line, Markdown would read a list, a rule, an underline or indented code."""
    return re.sub(r"^(?:[0-9]+(?=[.)])|(?=[-+=]))", r"\g<0>\\", line.strip())
