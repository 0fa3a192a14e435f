"""The working behind a card, a line for each roll and figure."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from encounters.secrecy.cards import SeenCard, SeenRoll, Term
from encounters.words.speaker import Speaker
from rules.engine.values import phrases

Naming = Callable[[Term], str]


class Sum(NamedTuple):
    label: str
    working: str
    total: str


def sums(speaker: Speaker, card: SeenCard, name: Naming | None = None) -> Iterator[Sum]:
    for roll in card.rolls:
        who = "" if roll.who == card.actor else f" ({speaker.say(roll.who)})"
        yield Sum(speaker.say(roll.label) + who, roll_working(speaker, roll, name), speaker.say(roll.total))
    for figure in card.figures:
        yield Sum(speaker.say(figure.label), speaker.say(figure.working), speaker.say(figure.value))


def roll_working(speaker: Speaker, roll: SeenRoll, name: Naming | None = None) -> str:
    dice = " ".join(
        f"{each.sign} d{each.sides} ({', '.join(map(str, each.faces))}){each.multiplier}"
        for each in roll.dice
    ).removeprefix("+ ")
    words = [dice] if dice and roll.under is None else []
    for term in roll.terms:
        if term.value and not term.struck:
            label = name(term) if name else speaker.say(term.label)
            words.append(f"{speaker.number(term.value, '±' if words else '')} {label}")
    if roll.under is not None:
        words.append(f"→ {speaker.say(phrases.percent(roll.under))} − {dice}")
    asides = [speaker.say(aside) for aside in (roll.remark, phrases.OWN_DICE if roll.typed else "")]
    return " · ".join(filter(None, [" ".join(words), *asides]))


def consequences(speaker: Speaker, card: SeenCard) -> list[str]:
    """The notes of a card, then each gauge before and after."""
    changes = [phrases.change(each.label, each.who, each.before, each.after) for each in card.changes]
    return [speaker.say(line) for line in (*card.notes, *changes)]
