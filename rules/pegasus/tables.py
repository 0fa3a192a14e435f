"""Pégasus's fixed figures, and our stand-in for its lost success table."""

from collections.abc import Sequence

STAND_IN = tuple(range(0, 101, 5))

PENALTIES = {
    (1, False): (0,),
    (2, True): (0, -3),
    (2, False): (-3, -6),
    (3, True): (-1, -4, -7),
    (3, False): (-4, -7, -10),
}
"""For each action, by the number of deliberate actions and whether the reflex action is converted."""

PSYCHIC_COST = 1
STUDY_BONUS = 2


def percentage(table: Sequence[int], points: int) -> int:
    """The first and last entries also serve below and above the table."""
    return table[max(0, min(points, len(table) - 1))]
