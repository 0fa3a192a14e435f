"""A squad's consecutive steps, played on one copy of the fight as if they were one step."""

from collections.abc import Callable, Iterator
from itertools import dropwhile

from rules.engine.game import game_of
from rules.engine.play.attempt import Attempt
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import AnyFighter
from rules.engine.state.record import StepRecord
from rules.engine.state.squads import squad_key, squad_of
from rules.engine.steps.rounds import next_slot

MAX_MEMBERS = 24
"""A larger squad takes several cards, so that no one card holds the table up."""
MAX_STEPS = 400


def squads_up_next(fight: AnyFight) -> Iterator[list[str]]:
    """Those whose turn may be beginning. Where turns are simultaneous, the hidden may be listed first."""
    to_come = [fight[slot.who] for slot in game_of(fight).slots(fight) if not slot.done]
    seen = list(dropwhile(lambda each: each.hidden, to_come))
    for fighters in (seen, to_come) if len(seen) < len(to_come) else (seen,):
        if fighters and squad_of(fight, fighters[0]) and (members := _acting_together(fighters)):
            yield members


def _acting_together(to_come: list[AnyFighter]) -> list[str]:
    """The members who are next in the order, if there are several.

    Someone hidden who acts between two of them shares their card: a break in it would give them away.
    """
    key = squad_key(to_come[0])
    together: list[str] = []
    between: list[str] = []
    standing: set[str] = set()
    for fighter in to_come:
        if len(standing) == MAX_MEMBERS:
            break
        if squad_key(fighter) == key:
            standing |= {fighter.id} if fighter.active else set()
            together, between = [*together, *between, fighter.id], []
        elif not fighter.active or (fighter.hidden and not fighter.player):
            between.append(fighter.id)
        else:
            break
    return list(dict.fromkeys(together)) if len(standing) > 1 else []


def play_together(
    load: Callable[[], AnyFight],
    members: list[str],
    run: Callable[[Attempt], None],
    settle: Callable[[Attempt], None],
    max_steps: int = MAX_STEPS,
) -> Attempt | None:
    """`run` plays a step and `settle` ends it. There is no result if the open step is not theirs."""
    fight = load()
    whole, record = Attempt(fight, squad=members), StepRecord(fight.record.ledger)
    are_hidden = fight[members[0]].hidden
    for number in range(max_steps):
        step = Attempt(fight, squad=members, undecided=whole.undecided)
        fight.record = StepRecord(record.ledger)
        run(step)
        acting = [each.question.who for each in step.asked if each.question.role == "intention"]
        is_theirs = all(not each.player and (each.hidden or not are_hidden) for each in acting)
        has_begun = number or any(each.id == members[0] for each in acting)
        if step.fault or step.seal or not (is_theirs and has_begun):
            # The copy cannot go back, so the steps before this one are played again.
            return play_together(load, members, run, settle, number) if number else None
        _add(whole, record, step)
        # Others of the GM's who act at the same moment get a row too.
        whole.squad = list(dict.fromkeys(whole.squad + [each.id for each in acting]))
        if not step.complete or number + 1 == max_steps or not _goes_on(fight, members):
            break
        settle(step)
    fight.record = record
    whole.complete &= not whole.undecided
    return whole


def acting_at_once(fight: AnyFight, attempt: Attempt) -> list[str]:
    """Those of one step who share a squad's card although someone else of the GM's leads them."""
    acting = dict.fromkeys(
        each.question.who.id for each in attempt.asked if each.question.role == "intention"
    )
    slot = next_slot(game_of(fight).slots(fight)) if len(acting) > 1 and not attempt.seal else None
    if slot is None or slot.who not in acting or any(fight[who].player for who in acting):
        return []
    in_squads = [who for who in acting if not fight[who].hidden and squad_of(fight, fight[who])]
    return list(dict.fromkeys([*in_squads, *acting])) if len(in_squads) > 1 else []


def _goes_on(fight: AnyFight, members: list[str]) -> bool:
    game = game_of(fight)
    slot = next_slot(game.slots(fight))
    return slot is not None and slot.who in members and (fight.prolonged or not game.is_over(fight))


def _add(whole: Attempt, record: StepRecord, step: Attempt) -> None:
    whole.asked += step.asked
    whole.thrown += step.thrown
    whole.throws, whole.complete = step.throws, step.complete
    part = step.fight.record
    record.cards += part.cards
    record.verdicts += part.verdicts
    record.consulted |= part.consulted
    record.opening = record.opening or part.opening
    record.judged |= part.judged
