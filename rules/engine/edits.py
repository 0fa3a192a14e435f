"""What the GM can change at any time. Each is applied by `Play.edit`, as an undoable step."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from rules.engine.cards import EVERYONE
from rules.engine.fight import MOST_FIGHTERS, AnyFight, AnyFighter, Effect, Fighter, SheetVersion, Status
from rules.engine.rounds import Slot, next_slot
from rules.engine.schema import Record
from rules.engine.text import Refusal, Text, _


@dataclass(frozen=True, slots=True)
class Recruit:
    """A character about to join, once for each of `ids`."""

    ids: list[str]
    name: str
    side: str
    sheet: Record
    start: Record
    player: bool = False
    origin: str = ""
    hidden: bool = False
    mask: str = ""


def enlist(fight: AnyFight, recruit: Recruit) -> list[AnyFighter]:
    if len(fight.present) + len(recruit.ids) > MOST_FIGHTERS:
        raise Refusal(_("A fight holds at most {n} combatants.", n=MOST_FIGHTERS))
    version = SheetVersion(recruit.sheet)
    others = [each for each in fight.fighters.values() if each.id not in recruit.ids]
    names = _labels(recruit.name, len(recruit.ids), {each.name for each in others})
    masks = _labels(recruit.mask, len(recruit.ids), {each.mask for each in others})
    joined: list[AnyFighter] = []
    for fighter_id in recruit.ids:
        fighter: AnyFighter = Fighter(
            id=fighter_id,
            name=next(names),
            side=recruit.side,
            version=version,
            status=fight.game.enter(recruit.sheet, recruit.start),
            player=recruit.player,
            origin=recruit.origin,
            hidden=recruit.hidden,
            mask=next(masks) if recruit.mask else "",
        )
        fight.fighters[fighter_id] = fighter
        fight.game.join(fight, fighter)
        joined.append(fighter)
    return joined


def _labels(name: str, copies: int, taken: set[str]) -> Iterator[str]:
    """Numbers are never reused, so "Guard 2" means one guard throughout the log."""
    numbered = (re.fullmatch(rf"{re.escape(name)} ([0-9]{{1,9}})", other) for other in taken)
    highest = max((int(match[1]) for match in numbered if match), default=int(name in taken))
    if copies == 1 and not highest:
        return iter([name])
    return (f"{name} {number}" for number in count(highest + 1))


def add(fight: AnyFight, recruit: Recruit) -> None:
    for fighter in enlist(fight, recruit):
        if fight.round:
            fight.card("plus", _("{who} joins the fight", who=fighter), fighter)


def remove(fight: AnyFight, fighter: AnyFighter) -> None:
    if fight.round:
        fight.card("close", _("{who} leaves the fight", who=fighter), fighter)
    fighter.gone = True
    fight.effects[:] = [effect for effect in fight.effects if effect.on != fighter.id]
    fight.game.leave(fight, fighter)


def disguise(fight: AnyFight, fighter: AnyFighter, *, hidden: bool, mask: str) -> None:
    appears = fighter.hidden and not hidden
    fighter.hidden, fighter.mask = hidden, mask
    if appears and fight.round:
        fight.card("eye", _("{who} appears", who=fighter), fighter)


def move(fight: AnyFight, fighter: AnyFighter, places: int) -> None:
    """Move a fighter up (negative) or down the order; with no order yet, up or down the list."""
    slots: list[Slot] = fight.game.slots(fight)
    own = [slot for slot in slots if slot.who == fighter.id]
    if own:
        moved = next_slot(own) or own[-1]
        place = next(place for place, slot in enumerate(slots) if slot is moved)
        slots.insert(max(0, place + places), slots.pop(place))
        return
    present = fight.present
    place = present.index(fighter)
    present.insert(max(0, place + places), present.pop(place))
    fight.fighters = {each.id: each for each in present} | fight.fighters


def rewrite(fight: AnyFight, fighter: AnyFighter, status: Status, sheet: Record | None = None) -> None:
    """Give a fighter new numbers. Its state follows them, unless the GM changed the state too."""
    card = fight.card("edit", _("The GM adjusts {who}", who=fighter), fighter)
    was, ruled = fighter.status.state, status.state
    fighter.status = status
    if sheet is not None:
        fighter.version = SheetVersion(sheet)
    fight.game.settle(fight, fighter)
    if ruled != was:
        status.state = ruled
    if status.state != was:
        card.note(_("Now: {state}", state=fight.game.states[status.state]), of=EVERYONE)


def add_effect(fight: AnyFight, effect: Effect) -> None:
    bearer = fight[effect.on]
    fight.effects.append(effect)
    _effect_card(fight, effect, _("{who} gains {effect}", who=bearer, effect=effect.name))


def remove_effect(fight: AnyFight, effect: Effect) -> None:
    fight.effects.remove(effect)
    _effect_card(fight, effect, _("{effect} wears off {who}", who=fight[effect.on], effect=effect.name))


def _effect_card(fight: AnyFight, effect: Effect, headline: Text) -> None:
    fight.card("spark", headline, fight[effect.on]).secret = effect.secret


def skip(fight: AnyFight) -> None:
    fight.card("arrow", _("The GM skips a step")).secret = True
    fight.game.skip(fight)


def change_options(fight: AnyFight, options: Record) -> None:
    fight.card("adjust", _("The GM changes the table’s options"))
    fight.options = options
