"""Words that a log needs in every game, wherever it is shown. A game's catalogue may reword them."""

from typing import Any

from rules.engine.values.text import Label, Mentionable, Text, _

SOMEONE = _("Someone")
OPPOSITION = _("Opposition")
OWN_DICE = _("real dice")
THE_GM = _("GM")


def round_name(number: int) -> Text:
    return _("Round {round}", round=number)


def change(label: Label, who: Any, before: int, after: int) -> Text:
    return _("{label} ({who}) {before} → {after}", label=label, who=who, before=before, after=after)


def percent(chance: int) -> Text:
    return _("{chance}%", chance=chance)


def labelled(label: Label, words: Label) -> Text:
    return _("{label}: {words}", label=label, words=words)


def refused(who: str, reason: Text) -> Text:
    return _("Refused, {who}: {reason}", who=who, reason=reason)


def out_of_sight(who: Mentionable) -> Text:
    return _("{who} is out of sight.", who=who)
