"""Saga stat blocks: the wiki's, the omnibus's and the books', in English or with French labels."""

from rules.engine.reading import Reader
from rules.engine.text import _
from rules.saga.readers.figures import read_blocks

READERS = (Reader(_("Saga stat blocks"), read_blocks),)
