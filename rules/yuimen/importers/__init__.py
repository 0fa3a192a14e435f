"""Yuimen characters as the forum writes them."""

from rules.engine.importers.reader import Reader
from rules.engine.values.text import _
from rules.yuimen.importers.forum import read_sheets

READERS = (Reader(_("Forum sheets and creatures’ statistics"), read_sheets),)
