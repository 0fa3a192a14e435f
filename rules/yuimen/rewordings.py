"""The text calls a round a "tour". A shared message that is listed here takes this game's French."""

from rules.engine.values.text import _, _n

REWORDED = (
    _("Round {round}"),
    _("The rules never finish a round of this fight."),
    _n("{n} round left", "{n} rounds left", 1),
    _("Rounds"),
    _("with the round"),
    _("The log by round"),
    _("Even more has happened: read the log by round."),
    _("Copy round {round} as a forum post"),
    _("Copy this round as BBCode"),
    _("This round only"),
    _("from round {round}"),
    _("A fight is left undecided after {n} rounds."),
    _("a round"),
    _("round(s) after this one"),
    _("a round starts"),
    _("it is the first round"),
    _("{who} has {changes} for the rest of the round"),
    _n("{who} has {changes} for {n} round", "{who} has {changes} for {n} rounds", 1),
)
