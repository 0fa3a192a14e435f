"""Words and numbers as people type them."""

import html
import re
import unicodedata
from collections.abc import Container
from itertools import count

from rules.engine.values.schema import MAX_NAME_LENGTH
from rules.engine.values.text import Refusal, _

_LATIN = (chr(code) for code in range(0x41, 0x250))
_FOLDED = str.maketrans(
    {letter: unicodedata.normalize("NFD", letter)[0].lower() for letter in _LATIN}
    | dict.fromkeys("−–—‑‒‐", "-")
    | {"’": "'", "‘": "'", "×": "x"}
)
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_GROUPED = re.compile(r"[+-]?[0-9]{1,3}([ ',.])[0-9]{3}(?:\1[0-9]{3}){0,3}(?:(?!\1)[.,][0-9]{1,20})?")
_PLAIN = re.compile(r"[+-]?(?:[0-9]{1,15}(?:[.,][0-9]{0,20})?|[.,][0-9]{1,20})(?:e[+-]?[0-9]{1,2})?")


def fold(text: str) -> str:
    """Without case, accents or typographic signs. Each character keeps its place."""
    return text.lower() if text.isascii() else text.translate(_FOLDED)


def key(text: str) -> str:
    """A label reduced for comparison with another."""
    return " ".join(re.findall(r"[^\W\d_]+|\d+", fold(text)))


def tidy(text: str, longest: int = MAX_NAME_LENGTH) -> str:
    """On one line, and short enough for a name or for quoting in a message."""
    words = " ".join(text[: 10 * longest].split())
    return words if len(words) <= longest else words[: longest - 1].rstrip() + "…"


def capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]


def unused(name: str, taken: Container[str]) -> str:
    """The name, numbered if it is taken."""
    numbered = (f"{tidy(name, MAX_NAME_LENGTH - 6)} {number}" for number in count(2))
    return name if name not in taken else next(each for each in numbered if each not in taken)


def read_decimal(text: str) -> float:
    digits = re.sub(r"^([+-]) ", r"\1", " ".join(fold(text).split()))
    if _THOUSANDS_OR_DECIMALS.fullmatch(digits):
        raise Refusal(_("“{text}” may be thousands or decimals. Write it as 1200 or as 1.2.", text=text))
    if not _PLAIN.fullmatch(digits):
        if not (grouped := _GROUPED.fullmatch(digits)):
            raise Refusal(_("“{text}” is not a number.", text=tidy(text)))
        digits = digits.replace(grouped[1], "")
    return float(digits.replace(",", "."))


def read_whole(text: str) -> int:
    number = read_decimal(text)
    if not number.is_integer():
        raise Refusal(_("“{text}” is not a whole number.", text=tidy(text)))
    return int(number)


def outside_brackets(text: str) -> str:
    """The text with whatever is inside brackets blanked out. Each character keeps its place."""
    opened, spans = list[int](), list[tuple[int, int]]()
    for bracket in re.finditer(r"[()]", text):
        if bracket[0] == "(":
            opened.append(bracket.end())
        elif opened:
            spans.append((opened.pop(), bracket.start()))
    pieces, position = list[str](), 0
    for start, end in sorted(spans + [(start, -1) for start in opened]):
        if start > position:
            # One that is never closed takes the rest of its line, and not all that follows.
            stop = end if end >= 0 else text.find("\n", start) % (len(text) + 1)
            pieces += text[position:start], "_" * (stop - start)
            position = stop
    return "".join(pieces) + text[position:]


_TARGET = r'\((?:<?http|www\.|[/#.])(?:\\.|[^\s()\\]|\([^\s()]{0,100}\)){0,300}(?: "[^"\n]{0,200}")?\)'
"""Where a Markdown link leads. It may hold brackets of its own, and stand inside others."""
_ENTITY = re.compile(r"&(?:amp;)?(#?\w{1,12};)")
_MARKUP = (
    (r"(?i)<br ?/?>|</(?:p|div|li|tr|h[1-6])>|\[\*\]", "\n"),
    (r"(?i)</t[dh]>", " "),
    (r"</?[A-Za-z][^<>\n]{0,200}>", ""),
    (r"(?i)\[/?(?:b|i|u|s|color|size|url|quote|list|center|font|spoiler|code)(?:[=:][^\]\n]{0,200})?\]", ""),
    (r"\[\[(?:[^\[\]|\n]{0,100}\|)?([^\[\]\n]{0,100})\]\]", r"\1"),
    (rf"!\[[^\[\]\n]{{0,100}}\]{_TARGET}", ""),
    (rf"\[([^\[\]\n]{{0,100}})\]{_TARGET}", r"\1"),
    (r"\[https?://[^ \]\n]{1,300} ([^\[\]\n]{1,100})\]", r"\1"),
    (
        r"\\(?=[-+*_.()\[\]#|])|(?<!\w)_{1,2}(?=[^\W_])|(?<=[^\s_])_{1,2}(?!\w)|[\xad\u200b\u200e\u200f\u2060]",
        "",
    ),
    (r"(?<=[0-9)])\*(?=[0-9])", "x"),
    (r"'{2,}|[*†‡¹²³⁰⁴-⁹]|(?m:^[#>]+|^={1,6}(?=[^=\n])|(?<=[^=\n])={1,6}$)", ""),
    (r"[^\S\n]+", " "),
    (r" ?\n ?", "\n"),
)


def plain(text: str) -> str:
    """Without the marks of wikis, forums, Markdown and footnotes, and with single spaces."""
    text = _ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]}"), text)
    for pattern, replacement in _MARKUP:
        text = re.sub(pattern, replacement, text)
    return text.strip()
