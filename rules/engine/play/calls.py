"""Checks that no turn holds: a player's own out of a fight, and those that the GM calls for.

Each is rolled inside an edit, so that it works in free play and leaves the open step as it was.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy

from rules.engine import checks
from rules.engine.game import game_of
from rules.engine.state.calls import Call, Result
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import AnyFighter
from rules.engine.steps.driver import Reply, drive
from rules.engine.steps.prompts import Flow
from rules.engine.values.cards import EVERYONE, Modifier
from rules.engine.values.text import Refusal, Text, _

MAX_CALLS = 10

TIE = _("Tie")


def roll_freely(
    fight: AnyFight, fighter: AnyFighter, trait: str, reply: Reply, *, extra: Sequence[Modifier], secret: bool
) -> None:
    rules = game_of(fight).checks
    is_deed = any(each.id == trait for each in rules.deeds(fight, fighter))
    with _aside(fight, fighter, secret=secret and not is_deed):
        if is_deed:
            drive(rules.perform(fight, fighter, trait), reply)
        else:
            drive(rules.attempt(fight, fighter, trait, None, extra), reply)


def ask(fight: AnyFight, call: Call, attended: Collection[str], reply: Reply) -> Text:
    """Those who have no player at the table roll at once, as everyone does in secret."""
    rules = game_of(fight).checks
    fight.calls[:] = [each for each in fight.calls if awaited(fight, each)]
    if len(fight.calls) >= MAX_CALLS:
        raise Refusal(_("{n} checks are waiting already. Close one first.", n=MAX_CALLS))
    dice = {rules.check(fight, fight[who], call.asks_of(who)[0]).dice.sides for who in call.rollers}
    if len(dice) > 1:
        raise Refusal(_("These two are not rolled with the same die, so they cannot be opposed."), "opposing")
    fight.calls.append(call)
    for who in call.rollers:
        if call.audience == "secret" or who not in attended:
            answer(fight, call, fight[who], reply)
    return _("The GM asks for a check: {trait}", trait=call.label)


def awaited(fight: AnyFight, call: Call) -> list[AnyFighter]:
    fighters = (fight.fighters.get(who) for who in call.rollers if who not in call.results)
    return [each for each in fighters if each and not each.gone]


def answer(fight: AnyFight, call: Call, fighter: AnyFighter, reply: Reply) -> None:
    with _aside(fight, fighter, secret=call.audience != "open"):
        drive(_roll(fight, call, fighter), reply)


def outcome(fight: AnyFight, call: Call, who: str) -> Text | None:
    """Nothing while a roll is awaited, or where there is nothing to reach."""
    own = call.results.get(who)
    if own is None or who == call.opponent:
        return None
    if not call.opponent:
        return None if own.success is None else checks.SUCCESS if own.success else checks.FAILURE
    if (other := call.results.get(call.opponent)) is None:
        return None
    lead = _standing(own) - _standing(other) or game_of(fight).checks.lead(call.trait, own, other)
    return checks.SUCCESS if lead > 0 else checks.FAILURE if lead < 0 else TIE


def _standing(result: Result) -> int:
    """A fumble loses and a critical wins, whatever the totals."""
    return 0 if result.success is None else 1 if result.success else -1


def _roll(fight: AnyFight, call: Call, fighter: AnyFighter) -> Flow[None]:
    rules, trait = game_of(fight).checks, call.asks_of(fighter.id)[0]
    card, check = rules.open(fight, fighter, trait)
    call.results[fighter.id] = yield from rules.throw(fight, check, trait, call.difficulty)
    word = outcome(fight, call, fighter.id)
    card.outcome = word
    checks.conclude(card, check, success={checks.SUCCESS: True, checks.FAILURE: False}.get(word or TIE))
    if fighter.id == call.opponent:
        for who in call.who:
            if (word := outcome(fight, call, who)) and who in fight.fighters:
                card.note(_("{who}: {outcome}", who=fight[who], outcome=word), of=EVERYONE)


@contextmanager
def _aside(fight: AnyFight, fighter: AnyFighter, *, secret: bool) -> Iterator[None]:
    """The open step's dice keep their keys. A secret roll spends and earns nothing, which would show."""
    counts, first = dict(fight.counts), len(fight.record.cards)
    status, effects = deepcopy(fighter.status), list(fight.effects)
    yield
    fight.counts = counts
    if secret:
        fighter.status, fight.effects = status, effects
        for card in fight.record.cards[first:]:
            card.secret = True
