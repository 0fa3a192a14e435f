"""Every ability that Saga plays, and what may be named in its brackets."""

from rules.engine.values.text import Text, _
from rules.saga.abilities.attack_options import ATTACK_OPTIONS
from rules.saga.abilities.feats import FEATS
from rules.saga.abilities.force_powers import FORCE_POWERS
from rules.saga.abilities.open_to_all import OPEN_TO_ALL
from rules.saga.abilities.talent_actions import TALENT_ACTIONS
from rules.saga.abilities.talents import TALENTS

CATALOGUE = {
    each.id: each
    for each in (*FEATS, *ATTACK_OPTIONS, *TALENTS, *TALENT_ACTIONS, *FORCE_POWERS, *OPEN_TO_ALL)
}

CHOICES: dict[str, dict[str, Text]] = {
    "luck": {"attacks": _("Attacks"), "checks": _("Every skill"), "defences": _("Every defence")},
    "trick": {"feint": _("Feint"), "": _("Distraction, suggestion or flight")},
    "push": {"": _("Into the open"), "wall": _("Into a wall")},
}
"""For each `Ability.choice` that is a fixed list."""
