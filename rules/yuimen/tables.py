"""Yuimen's fixed figures."""

SUCCESS = 50
ESCAPE = 51
BAD_CRITICAL = range(1, 6)
GOOD_CRITICAL = range(96, 101)
LEAST_DAMAGE = 1

# The highest level of each band, and what its spells cost in Initiative. Mana runs from 1 to 7 over them.
_SPELL_BANDS = ((4, 1), (7, 2), (10, 4), (15, 6), (22, 8), (30, 10), (40, 12))


def spell_costs(level: int) -> tuple[int, int]:
    """Initiative and mana. A spell past the last band costs as that band does."""
    band = sum(level > highest for highest, _cost in _SPELL_BANDS[:-1])
    return _SPELL_BANDS[band][1], band + 1
