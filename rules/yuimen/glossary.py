"""The rule behind each modifier, by the modifier's name."""

from rules.engine.values.text import _

GLOSSARY = {
    ("Unarmed mastery", "Armed mastery", "Ranged mastery", "Magic mastery"): _(
        "A success roll adds the mastery of the weapon or spell used: unarmed with no weapon, and armed when "
        "an armed and an unarmed weapon strike together."
    ),
    ("Unarmed dodge", "Armed dodge", "Ranged dodge", "Magic dodge"): _(
        "Against an enemy, the dodge that matches the attacker’s mastery comes off the roll."
    ),
    ("Level", "Target’s level"): _("Against an enemy, one adds one’s own level and takes off the target’s."),
    (
        "Doubled Initiative",
        "Pursuer’s doubled Initiative",
        "2 × Initiative",
        "2 × the pursuer’s Initiative",
    ): _("Flight adds twice the gap between the fugitive’s Initiative and the pursuer’s, before any cost."),
    ("Extra pursuers",): _(
        "Each pursuer after the first changes every flight roll by 1, as the table’s option says."
    ),
    ("Terrain",): _("The GM’s call on how the surroundings help or hinder a flight."),
    ("Magic", "Endurance", "Initiative"): _("A check adds the characteristic’s total to a d100."),
}
