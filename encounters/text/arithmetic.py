"""The working behind a card, a line for each roll and figure."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from encounters.text.translator import Translator
from encounters.visibility.cards import SeenCard, SeenRoll, Term
from rules.engine.values import phrases

Naming = Callable[[Term], str]


class Sum(NamedTuple):
    label: str
    working: str
    total: str


def sums(translator: Translator, card: SeenCard, name: Naming | None = None) -> Iterator[Sum]:
    for roll in card.rolls:
        who = "" if roll.who == card.actor else f" ({translator.say(roll.who)})"
        yield Sum(
            translator.say(roll.label) + who, roll_working(translator, roll, name), translator.say(roll.total)
        )
    for figure in card.figures:
        yield Sum(translator.say(figure.label), translator.say(figure.working), translator.say(figure.value))


def roll_working(translator: Translator, roll: SeenRoll, name: Naming | None = None) -> str:
    dice = " ".join(
        f"{each.sign} d{each.sides} ({', '.join(map(str, each.faces))}){each.multiplier}"
        for each in roll.dice
    ).removeprefix("+ ")
    words = [dice] if dice and roll.under is None else []
    for term in roll.terms:
        if term.value and not term.struck:
            label = name(term) if name else translator.say(term.label)
            words.append(f"{translator.number(term.value, '±' if words else '')} {label}")
    if roll.under is not None:
        words.append(f"→ {translator.say(phrases.percent(roll.under))} − {dice}")
    asides = [translator.say(aside) for aside in (roll.remark, phrases.OWN_DICE if roll.typed else "")]
    return " · ".join(filter(None, [" ".join(words), *asides]))


def consequences(translator: Translator, card: SeenCard) -> list[str]:
    """The notes of a card, then each gauge before and after."""
    changes = [phrases.change(each.label, each.who, each.before, each.after) for each in card.changes]
    return [translator.say(line) for line in (*card.notes, *changes)]
