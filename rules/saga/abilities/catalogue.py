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

OUTSIDE_FIGHTS = frozenset(
    {
        "armor_proficiency",
        "force_sensitivity",
        "force_training",
        "linguist",
        "tech_specialist",
        "surgical_expertise",
        "cybernetic_surgery",
        "force_boon",
        "acute_senses",
        "force_perception",
        "improved_stealth",
        "visions",
        "connections",
        "educated",
        "gimmick",
        "hidden_movement",
        "wealth",
        "force_deception",
        "force_persuasion",
        "force_intuition",
        "clear_mind",
        "gauge_force_potential",
        "notorious",
        "trace",
        "expert_tracker",
        "jury_rigger",
        "master_slicer",
        "gambler",
        "juggernaut",
        "long_stride",
    }
)
"""Not played, and no use as reminders during a turn: they are in the figures, or do nothing in a fight."""
