"""The rule behind each modifier, by the modifier's name."""

from rules.engine.values.text import _

GLOSSARY = {
    ("Dodge", "Reflex", "Psychic attack", "Psychic defence"): _(
        "A skill and its modifiers are points. The success table turns them into a percentage, and a d100 at "
        "or under it succeeds."
    ),
    ("Multiple actions",): _(
        "Two or three deliberate actions each take a penalty, smaller if the reflex action is given up. It "
        "also delays their slots, and never touches the dodge."
    ),
    ("Wager",): _(
        "Whoever has the initiative over a target may make an action harder or easier. The same number goes "
        "on the target’s dodge, though a bonus does not help against an area weapon."
    ),
    ("Injury",): _("The injury penalty comes off every d100 roll, defences included."),
    ("Ground studied",): _("Studying the ground gives the GM’s bonus until the end of the next round."),
    ("Terrain",): _("The GM’s call on how the ground helps or hinders a dodge or a flight."),
    ("Bonus",): _("The fixed part of a damage formula."),
}
