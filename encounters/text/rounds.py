"""What the pages say of rounds. A game with its own name for a round rewords these in its catalogue."""

from rules.engine.values.text import _

ABOUT_ROUNDS = {
    "rounds": _("Rounds"),
    "with": _("with the round"),
    "log": _("The log by round"),
    "more": _("Even more has happened: read the log by round."),
    "copy": _("Copy round {round} as a forum post"),
    "bbcode": _("Copy this round as BBCode"),
    "only": _("This round only"),
    "from": _("from round {round}"),
    "undecided": _("A fight is left undecided after {n} rounds."),
}
