"""A round: totals, declarations, the order, then each turn."""

from collections.abc import Callable, Iterable

from rules.engine.abilities.common import start_round
from rules.engine.steps.prompts import Flow, ask_all
from rules.engine.steps.rolls import Check, roll_all
from rules.engine.steps.rounds import announce, begin_round, end_round, next_slot, tied_groups
from rules.engine.values.cards import EVERYONE
from rules.engine.values.dice import D100
from rules.engine.values.text import _
from rules.yuimen import equipment
from rules.yuimen.actions import Flee, Turn
from rules.yuimen.choices.declare import declaration
from rules.yuimen.state import Fight, Fighter, Slot
from rules.yuimen.turn import commit, play_turn


def step(fight: Fight) -> Flow[None]:
    agenda = fight.agenda
    if agenda.phase == "totals":
        _take_totals(fight)
        yield from start_round(fight)
    elif agenda.phase == "declare":
        yield from _declare(fight)
    elif slot := next_slot(agenda.slots):
        yield from play_turn(fight, slot)
    else:
        _close(fight)


def _take_totals(fight: Fight) -> None:
    begin_round(fight)
    for fighter in fight.present:
        status = fighter.status
        status.fallen, status.falling = status.falling, False
        status.broken, status.breaking = status.broken + status.breaking, []
    fight.agenda.slots = []
    fight.agenda.phase = "declare"


def _close(fight: Fight) -> None:
    for fighter in fight.present:
        fighter.status.surprised = False
    fight.agenda.phase = "totals"
    end_round(fight)


def _declare(fight: Fight) -> Flow[None]:
    fighters = fight.active
    declared = yield from ask_all(fight, [declaration(fight, fighter) for fighter in fighters], sealed=True)
    turns = {fighter.id: turn for fighter, turn in zip(fighters, declared, strict=True) if turn}
    left = {who: equipment.remaining_initiative(fight, fight[who], turn) for who, turn in turns.items()}
    fleeing = [fight[who] for who, turn in turns.items() if any(isinstance(action, Flee) for action in turn)]
    standing = [fight[who] for who in turns if fight[who] not in fleeing]

    card = fight.card("dice", _("The declarations are revealed"))
    order = yield from _rank(fight, standing, lambda each: (_precedence(each, turns[each.id]), left[each.id]))
    order += fleeing
    if order:
        card.note(_("Order: {order}", order=order), of=EVERYONE)
    announce(fight, order)
    fight.agenda.slots = [Slot(each.id, private_score=left[each.id]) for each in order]
    for slot in fight.agenda.slots:
        commit(fight, slot, turns[slot.who])
    fight.agenda.phase = "act"


def _precedence(fighter: Fighter, turn: Turn) -> int:
    if fighter.status.surprised:
        return 0
    powers = (equipment.power(fighter, action) for action in turn)
    return 2 if any(power and power.acts_first for power in powers) else 1


def _rank(
    fight: Fight, fighters: Iterable[Fighter], key: Callable[[Fighter], tuple[int, ...]]
) -> Flow[list[Fighter]]:
    """Highest first. Those who are level draw lots, as often as it takes."""
    order: list[Fighter] = []
    for level in tied_groups(fighters, key):
        order += level if len(level) == 1 else (yield from _draw_lots(fight, level))
    return order


def _draw_lots(fight: Fight, level: list[Fighter]) -> Flow[list[Fighter]]:
    seen = [fighter for fighter in level if not fighter.hidden][:2]
    lots = yield from roll_all(
        fight,
        [
            # One rival stands for all: a visible one if possible, as that decides who hears of the lot.
            Check(
                "tiebreak",
                fighter,
                _("Lot"),
                D100,
                minor=True,
                against=[_rival(fighter, [*seen, *level[:2]])],
            )
            for fighter in level
        ],
    )
    faces = {lot.who: lot.total for lot in lots}
    return (yield from _rank(fight, level, lambda fighter: (faces[fighter.id],)))


def _rival(fighter: Fighter, among: list[Fighter]) -> Fighter:
    return next(other for other in among if other is not fighter)
