"""The rule behind a modifier, which every screen offers a tap away."""

from collections.abc import Mapping
from typing import TypeAlias

from rules.engine.values.phrases import OPPOSITION
from rules.engine.values.text import Text, _

Glossary: TypeAlias = Mapping[tuple[str, ...], Text]
"""Each rule, under the message keys of the modifiers that it explains."""

ABILITY_PREFIX = "ability:"
"""Before an ability's id, where a rule is asked for."""

_IN_EVERY_GAME: Glossary = {
    (OPPOSITION.key,): _(
        "The enemy’s scores that count in this roll, and anything else kept secret, added up."
    ),
    ("GM’s modifier",): _("The GM’s call on the circumstances."),
}
_NAMED_BY_SOMEONE = _("This comes from the character’s sheet, from a timed effect, or from the GM.")


def rule_behind(glossary: Glossary, name: str) -> Text:
    rules = (rule for names, rule in {**_IN_EVERY_GAME, **glossary}.items() if name in names)
    return next(rules, _NAMED_BY_SOMEONE)
