"""The condition track: going down it, falling, dying, and being healed back up."""

from rules.engine.abilities.uses import DAILY
from rules.engine.state import ammunition
from rules.engine.state.pools import capped, carried
from rules.engine.values.cards import EVERYONE, Card, Note
from rules.engine.values.text import Text, _, _n
from rules.saga import tables
from rules.saga.sheet import Sheet, Start
from rules.saga.state import Fighter, Status


def fall(sheet: Sheet, status: Status, *, stunned: bool = False) -> None:
    """Go to the foot of the track. More damage there does not restart the count."""
    if status.down_with is None:
        status.waking_in, status.stunned = tables.ROUNDS_IN_A_MINUTE, stunned
    status.state = "unconscious" if sheet.living else "disabled"
    status.condition, status.down_with, status.prone = tables.HELPLESS, status.hp, True
    status.aiming, status.delaying, status.readied = False, False, None
    status.recoveries, status.dazed, status.running = 0, False, False


def die(sheet: Sheet, status: Status) -> None:
    fall(sheet, status)
    status.state = "dead" if sheet.living else "destroyed"


def rise(status: Status) -> None:
    status.state, status.down_with = "active", None
    status.hp, status.condition = max(1, status.hp), min(status.condition, tables.HELPLESS - 1)


def worsen(card: Card, fighter: Fighter, steps: int, *, stunned: bool = False) -> None:
    status = fighter.status
    steps = min(steps, tables.HELPLESS - status.condition)
    status.condition += steps
    if status.helpless:
        fall(fighter.sheet, status, stunned=stunned)
    if steps and status.helpless:
        card.note(state_words(fighter), of=EVERYONE)
    elif steps:
        # Two causes on one card make one line. The same line twice would read as a slip.
        for earlier in range(1, tables.HELPLESS):
            if (note := _going_down(fighter, earlier)) in card.notes:
                card.notes.remove(note)
                steps += earlier
                break
        card.notes.append(_going_down(fighter, steps))


def _going_down(fighter: Fighter, steps: int) -> Note:
    moved = _n(
        "{who} goes {n} step down the track.", "{who} goes {n} steps down the track.", steps, who=fighter
    )
    return Note(moved, EVERYONE)


def knock_prone(card: Card, fighter: Fighter) -> None:
    if not fighter.status.prone:
        fighter.status.prone = True
        card.note(_("{who} is knocked prone.", who=fighter), of=EVERYONE)


def mend(card: Card, fighter: Fighter, amount: int) -> None:
    """Only someone at the foot of the track also goes a step up it."""
    status = fighter.status
    regained = min(amount, fighter.sheet.hp - status.hp)
    status.hp += regained
    card.note(
        _n("{who} regains {n} hit point.", "{who} regains {n} hit points.", regained, who=fighter), of=fighter
    )
    if status.helpless and status.hp:
        rise(status)
        card.note(_("{who} is back in the fight, prone and one step up.", who=fighter), of=EVERYONE)


def state_words(fighter: Fighter) -> Text:
    return {
        "unconscious": _("{who} falls unconscious.", who=fighter),
        "disabled": _("{who} is disabled.", who=fighter),
        "dead": _("{who} is dead.", who=fighter),
        "destroyed": _("{who} is destroyed.", who=fighter),
    }[fighter.status.state]


def condition_words(fighter: Fighter) -> Text:
    step = fighter.status.condition
    penalty = tables.CONDITION_PENALTIES[step]
    if step == tables.HALF_SPEED:
        return _("{who}: {penalty:+} to rolls and defences, at half speed.", who=fighter, penalty=penalty)
    if step:
        return _("{who}: {penalty:+} to rolls and defences.", who=fighter, penalty=penalty)
    return _("{who} has no penalty left.", who=fighter)


def settle(sheet: Sheet, status: Status) -> None:
    """Let the rest of a status follow whichever of its numbers, or its state, was changed."""
    status.hp = capped(status.hp, sheet.hp)
    status.force_points = capped(status.force_points, sheet.force_points)
    status.shield_rating = capped(status.shield_rating, sheet.shield_rating)
    if status.lost:
        die(sheet, status)
    elif status.down_with is None:
        if status.hp == 0 or status.helpless or status.state in {"unconscious", "disabled"}:
            fall(sheet, status)
    elif status.hp > status.down_with or not status.helpless or status.state == "active":
        rise(status)
    else:
        fall(sheet, status)


def enter(sheet: Sheet, start: Start) -> Status:
    status = Status(
        hp=sheet.hp if start.hp is None else start.hp,
        state="dead" if start.dead else "active",
        force_points=sheet.force_points if start.force_points is None else start.force_points,
        shield_rating=sheet.shield_rating,
        condition=start.condition,
        persistent=start.persistent,
        prone=start.prone,
        surprised=start.surprised,
        flat_footed=start.surprised,
        heavy_load=start.heavy_load,
        second_winds_used=start.second_winds_used,
        uses_spent=dict(start.uses_spent),
        ammunition=ammunition.carried(sheet, start.ammunition),
    )
    settle(sheet, status)
    return status


def carry(sheet: Sheet, status: Status) -> Start:
    return Start(
        hp=carried(status.hp, sheet.hp),
        force_points=carried(status.force_points, sheet.force_points),
        condition=status.condition,
        second_winds_used=status.second_winds_used,
        persistent=status.persistent,
        heavy_load=status.heavy_load,
        dead=status.lost,
        uses_spent={name: n for name, n in status.uses_spent.items() if name.endswith(DAILY)},
        ammunition=ammunition.carried(sheet, status.ammunition),
    )


def rest(sheet: Sheet, start: Start, days: int) -> Start:
    """Each day holds eight hours of rest. Machines regain no hit points, and the disabled need repair."""
    status = enter(sheet, start)
    if days < 1 or status.lost:
        return start
    status.second_winds_used, status.uses_spent = 0, {}
    if not status.persistent and status.state != "disabled":
        status.condition = 0
        status.hp += max(1, sheet.levels) * days if sheet.living else 0
    return carry(sheet, status)
