"""Anima characters from Foundry, and from the community's spreadsheet."""

from rules.anima.importers.foundry import read_actor
from rules.anima.importers.spreadsheet import read_export
from rules.engine.importers.reader import Reader
from rules.engine.values.text import _

READERS = (
    Reader(_("Foundry actors (JSON)"), read_actor, json=True),
    Reader(_("The community spreadsheet’s export (JSON)"), read_export, json=True),
)
