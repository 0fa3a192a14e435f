"""How actions are resolved: rolls, damage and what follows from them."""

from rules.engine.values.text import _

IN_STORED_LOGS = (
    _("A natural 20 always hits, and doubles the damage."),
    _("{actor} recovers ({count} of 3)"),
)
