"""The text calls a round a "tour". A shared message that is listed here takes this game's French."""

from rules.engine.text import _, _n

REWORDED = (
    _("Round {round}"),
    _("The rules never finish a round of this fight."),
    _n("{n} round left", "{n} rounds left", 1),
)
