"""In a table, a weapon may come with nothing but its name to say that it is thrown or fired."""

import re

from rules.engine.importers.reader import Draft
from rules.engine.importers.shorthand import FIRED, THROWN, Shorthand, guessed
from rules.engine.values.words import fold

_KINDS = {
    "fired": (
        r"arcs?|arco|\w*bow|arbalete|ballesta|fronde|sling|honda|sarbacane|blowgun|arquebuse?|pistol(?:et|a)?",
        FIRED,
    ),
    "thrown": (r"javelot|javelin|jabalina|shurikens?|boomerang|bolas|de (?:jet|lancer)|throwing", THROWN),
}


def _finish(draft: Draft) -> None:
    for weapon in draft.sheet.get("weapons", ()):
        for kind, (words, title) in _KINDS.items():
            if "kind" not in weapon and re.search(rf"\b(?:{words})\b", fold(weapon["name"])):
                weapon["kind"] = kind
                draft.warn(guessed(weapon["name"], title))


SHORTHAND = Shorthand(attack="final_attack", finish=_finish)
