"""Saga stat blocks: the wiki's, the omnibus's and the books', in English or with French labels."""

from functools import partial

from rules.engine.importers.reader import Reader
from rules.engine.values.text import _
from rules.saga.importers.figures import read_blocks
from rules.saga.importers.lines import Alone


def readers(alone: Alone) -> tuple[Reader, ...]:
    return (Reader(_("Saga stat blocks"), partial(read_blocks, alone)),)
