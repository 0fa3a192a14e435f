"""Figures that were copied from a grid: a row of labels, then a row of their values."""

import re

from rules.engine.values.words import fold
from rules.saga.importers import labels

_LABEL = re.compile(
    rf"(?<![a-z])(?:def(?:ense)?\.? (?:de )?)?(?:{'|'.join(labels.FIGURES.values())})(?![a-z])\.?"
)
_VALUE = re.compile(r"(?:[-+]?[0-9]{1,5}(?![0-9d])|-(?=\s|$))(?: ?\([^()\n]{0,40}\))?")
_APART = r"[\s|/,;:]{1,9}"
_GRID = re.compile(
    rf"(?P<labels>(?:{_LABEL.pattern}{_APART}){{2,16}})(?:-{{2,}}[-\s|:]*\n[| ]*)?"
    rf"(?P<values>{_VALUE.pattern}(?:{_APART}{_VALUE.pattern}){{1,15}})"
)


def side_by_side(text: str) -> str:
    """With each value beside its label."""
    folded, pieces, position = fold(text), [], 0
    for grid in _GRID.finditer(folded):
        names = list(_LABEL.finditer(folded, *grid.span("labels")))
        values = list(_VALUE.finditer(folded, *grid.span("values")))
        pieces.append(text[position : grid.start()])
        if len(names) == len(values):
            pairs = zip(names, values, strict=True)
            pieces.append(", ".join(" ".join(text[slice(*each.span())] for each in pair) for pair in pairs))
        elif len(names) == 2:
            pieces.append(text[slice(*grid.span())])
        position = grid.end()
    return "".join(pieces) + text[position:]
