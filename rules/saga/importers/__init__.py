"""Saga stat blocks: the wiki's, the omnibus's and the books', in English or with French labels."""

from rules.engine.importers.reader import Reader
from rules.engine.values.text import _
from rules.saga.importers.figures import read_blocks

READERS = (Reader(_("Saga stat blocks"), read_blocks),)
