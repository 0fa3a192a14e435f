"""What players would learn if a fight went back to an earlier state."""

from collections.abc import Iterator

from rules.engine.state.fight import AnyFight
from rules.engine.values.text import Text, _


def disclosures(now: AnyFight, earlier: AnyFight) -> Iterator[Text]:
    for was in earlier.present:
        fighter = now.fighters.get(was.id)
        if fighter is None or was.hidden:
            continue
        if fighter.hidden:
            yield _("{who} will no longer be hidden.", who=fighter)
        elif fighter.mask and not was.mask:
            yield _("Players will see the true name of {who}.", who=fighter)
    if _lifts_fog(now, earlier):
        yield _("Players will see a part of the map that is under fog.")


def _lifts_fog(now: AnyFight, earlier: AnyFight) -> bool:
    if now.board is None or earlier.board is None or not now.board.has_fog:
        return False
    if now.board.terrain is not earlier.board.terrain:
        return not earlier.board.fog.total
    return bool(now.board.fog.mask & ~earlier.board.fog.mask)
