"""What a seat may be called. Whispers and the log tell people apart by name alone."""

import re
import unicodedata
from itertools import count
from typing import Any

from confusable_homoglyphs.confusables import confusables_data
from django.db.models import QuerySet
from django.utils.translation import gettext as _

NAMES_OF_THE_GM = ("gm", "mj")
_TITLES_OF_THE_GM = {
    article + title
    for article in ("", "the", "le", "la")
    for title in (
        *NAMES_OF_THE_GM,
        "gamemaster",
        "maitredujeu",
        "maitredejeu",
        "maitressedujeu",
        "meneurdejeu",
    )
}

# Unicode classes these as letters, marks or symbols, but they show nothing.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufdd0-\ufdef\ufe00-\ufe0f\uffa0\ufff0-\ufff8"
    "\ufffe\uffff\U0001d159\U000e0000-\U000e0fff]"
)
# Emoji are built with these, and so are words in Persian and in the scripts of India.
_JOINERS = "\u200c\u200d\ufe0f"
_LAST_OF_LATIN_GREEK_AND_CYRILLIC = "\u052f"
_STYLED_LETTER = re.compile(r".*(?:LATIN|REGIONAL).* (?:LETTER|CAPITAL) ([A-Z])(?: WITH .*)?")


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def visible(name: str) -> str:
    """Without the characters that show nothing, or that turn the text around."""
    kept = ""
    for character in tidy(name):
        joins = character in _JOINERS and kept[-1:] > _LAST_OF_LATIN_GREEK_AND_CYRILLIC
        if joins or not (unicodedata.category(character) in {"Cc", "Cf", "Cs"} or _BLANKS.match(character)):
            kept += character
    return tidy(kept)


def likeness(name: str) -> str:
    """The same for two names that a reader would take for one, whatever alphabet their letters are from."""
    letters = unicodedata.normalize("NFKD", visible(name))
    return "".join(_latin(each) for each in letters if each not in _JOINERS).casefold()


def _latin(character: str) -> str:
    if character.isascii():
        return character
    lookalikes = [character, *(each["c"] for each in confusables_data.get(character, ()))]
    for each in lookalikes:
        if len(each) == 1 and (styled := _STYLED_LETTER.fullmatch(unicodedata.name(each, ""))):
            return styled[1]
    return character


def poses_as_the_gm(name: str) -> bool:
    """“GM Jo” does too: it would be sent “/w gm Jo is lying”."""
    unaccented = "".join(each for each in likeness(name) if not unicodedata.category(each).startswith("M"))
    words = re.findall(r"[^\W_]+", unaccented)
    return "".join(words) in _TITLES_OF_THE_GM or not set(words).isdisjoint(NAMES_OF_THE_GM)


def mend(seats: QuerySet[Any], entries: QuerySet[Any]) -> None:
    """Rename, in one campaign and its logs, whoever was seated under a name that is now refused."""
    names = list(seats.values_list("name", flat=True))
    for column in ("author_name", "recipient_name"):
        names += entries.exclude(**{column: ""}).order_by(column).values_list(column, flat=True).distinct()
    refused = [name for name in dict.fromkeys(names) if visible(name) != tidy(name) or poses_as_the_gm(name)]
    taken = {likeness(name) for name in names if name not in refused}
    for name in refused:
        new = " ".join(word for word in visible(name).split() if not poses_as_the_gm(word))
        numbers = count(1)
        while not new or poses_as_the_gm(new) or likeness(new) in taken:
            new = _("Player %(n)s") % {"n": next(numbers)}
        taken.add(likeness(new))
        seats.filter(name=name).update(name=new)
        entries.filter(author_name=name).update(author_name=new)
        entries.filter(recipient_name=name).update(recipient_name=new)
