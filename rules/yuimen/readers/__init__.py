"""Yuimen characters as the forum writes them."""

from rules.engine.reading import Reader
from rules.engine.text import _
from rules.yuimen.readers.forum import read_sheets

READERS = (Reader(_("Forum sheets and creatures’ statistics"), read_sheets),)
