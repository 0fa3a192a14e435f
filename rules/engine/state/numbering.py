"""What tells copies apart, such as "Guard 2". Players' numbers count only those whom they have seen."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import count

from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import AnyFighter


def numbered(name: str, copies: int, taken: Collection[str]) -> Iterator[str]:
    """Numbers are never reused, so "Guard 2" means one guard throughout the log."""
    matches = (re.fullmatch(rf"{re.escape(name)} ([0-9]{{1,9}})", other) for other in taken)
    highest = max((int(match[1]) for match in matches if match), default=int(name in taken))
    if copies == 1 and not highest:
        return iter([name])
    return (f"{name} {number}" for number in count(highest + 1))


def label_newly_seen(fight: AnyFight) -> None:
    """Give the players a label for everyone whom they now see for the first time, or under a new name."""
    strangers: dict[str, list[AnyFighter]] = defaultdict(list)
    for fighter in fight.present:
        if not fighter.hidden and (fighter.mask or fighter.name) not in fighter.seen_as:
            strangers[fighter.mask or fighter.copy_of or fighter.name].append(fighter)
    for name, alike in strangers.items():
        taken = {label for each in fight.fighters.values() for label in each.seen_as.values()}
        for fighter, label in zip(alike, numbered(name, len(alike), taken), strict=False):
            fighter.seen_as[fighter.mask or fighter.name] = label
