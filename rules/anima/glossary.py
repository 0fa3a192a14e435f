"""The rule behind each modifier, by the modifier's name."""

from rules.engine.values.text import _

GLOSSARY = {
    ("Attack", "Magic projection", "Psychic projection"): _(
        "The score that an attack or a supernatural shield adds to an open d100. From 200 one is a master, "
        "and fumbles only on 1 or 2."
    ),
    ("Parry", "Dodge"): _(
        "The score that a defence adds to an open d100. Defending suspends one’s action, and only winning "
        "the defence gives it back."
    ),
    ("Initiative",): _("Initiative is rolled anew each round: the score, the weapon’s figure and a d100."),
    ("Acrobatics",): _("Outflanking and leaving a melee are opposed acrobatics. Leaving must be won by 40."),
    ("Action no. {n}",): _("Each action after the first in a round takes a further −25."),
    ("Extra attacks",): _(
        "Each extra attack puts its penalty on every attack of the action: −25, or in Core Exxet −20, −30 or "
        "−40 by the weapon’s size."
    ),
    ("Defence no. {n}",): _(
        "The second parry or dodge of a round takes −30, the third −50, the fourth −70 and later ones −90."
    ),
    ("Weapon too heavy",): _(
        "Each point of Strength below a weapon’s requirement is −10 to attack and parry."
    ),
    ("Armour too heavy",): _(
        "What Wear Armour lacks of the armour’s requirement comes off attack, parry, dodge and acrobatics, "
        "and half of it off initiative."
    ),
    ("Counter-attack",): _("A counter-attack gains 5 for each full 10 by which the defence won, up to 150."),
    ("Against a projectile",): _(
        "Beyond point blank, parrying a shot takes −80 and a throw −50, and dodging a shot −30. Masters and "
        "shields suffer less."
    ),
    ("Past effective range",): _("Between its effective and its maximum range, a shot takes −30."),
    ("Point blank", "Aimed for 1 round", "Aimed for 2 rounds", "Aimed for 3 rounds"): _(
        "A shot gains 30 at point blank, and 10 for each round spent aiming, up to 30."
    ),
    ("Moved over a quarter", "At full speed", "Target in cover"): _(
        "A shot takes −10 after more than a quarter move, −50 at full speed, and −40 against cover."
    ),
    ("Aimed: {part}",): _(
        "An aimed blow takes from −10 for the torso to −100 for an eye. A critical then strikes that part."
    ),
    ("Takedown", "Disarm", "Trap"): _(
        "A takedown takes −30, a disarm or a trap −40. It deals no damage, and a result of 10% or more "
        "opens a contest of characteristics."
    ),
    ("Strength", "Dexterity", "Agility", "Gap beyond 4"): _(
        "In a contest each side adds a characteristic to a d10, and every point of gap beyond 4 counts "
        "twice. Strength also adds a bonus to breakage."
    ),
    ("Result of the attack",): _("The attacker takes −3 in the contest below 100%, and gains 3 above 200%."),
    ("Breakage",): _("A d10, the weapon’s breakage and a Strength bonus break what has a lower fortitude."),
    ("Quality",): _(
        "Each +5 of a weapon’s quality gives +5 to attack, parry and initiative, and +2 to breakage."
    ),
    ("Unfamiliar weapon",): _("The GM’s penalty to attack with a weapon that one has not learned."),
    ("Flanked", "Attacked from behind"): _(
        "Flanked: −10 to attack and −30 to defend. From behind: −30 to attack and −80 to defend."
    ),
    ("Surprised", "Surprised by initiative"): _(
        "The surprised defend at −90. In the published editions, a lead of 150 in initiative surprises too."
    ),
    ("Higher ground",): _("Higher ground gives +20 to attack."),
    ("Prone",): _("On the ground: −30 to attack and defend, and −10 to initiative."),
    ("Partly blind", "Blind"): _(
        "Partly blind: −30 to attack and parry, −15 to dodge. Blind: −100 to attack and −80 to defend."
    ),
    ("Minor paralysis", "Partial paralysis", "Total paralysis"): _(
        "Paralysis takes 20, 80 or 200 off attack and parry, 40, 80 or 200 off dodge, and 20, 30 or 100 off "
        "initiative."
    ),
    ("Charging",): _("A charge gives +10 to attack, −10 to parry and −20 to dodge."),
    ("Drawing a weapon",): _("Drawing a weapon in the round takes 25 off attack and parry."),
    ("Total defence",): _("Total defence gives +30 to parry and dodge for the round, and allows no attack."),
    ("Fatigue spent",): _("A fatigue point gives +15 to one roll. Two can be spent in a round."),
    ("Tiredness",): _(
        "With 4, 3, 2, 1 or 0 fatigue points left, all actions take −10, −20, −40, −80 or −120."
    ),
    ("Critical", "Half the penalty"): _(
        "A critical that is not resisted leaves a penalty to all actions, and half of it to initiative. It "
        "fades by 5 each round, down to a part that lasts."
    ),
    ("Damage", "Physical resistance"): _(
        "A critical’s level is the damage plus a d100. Physical resistance plus a d100 must exceed it."
    ),
    ("Psychic potential",): _(
        "Potential and an open d100 reach a difficulty, which gives the power’s grade. It never fumbles."
    ),
    ("Concentration",): _(
        "1, 3, 5, 20 and 1,200 rounds of concentration add from 10 to 50 to the potential."
    ),
    ("Free points",): _("Each of up to five free points adds 20 to the potential, or 10 to the projection."),
    ("Withstand Pain",): _("Stored Zeon is lost unless this check reaches twice the life points lost."),
    ("Disease resistance", "Poison resistance", "Magic resistance", "Psychic resistance"): _(
        "A resistance and a d100 must reach the difficulty. A natural 100 always passes."
    ),
    ("Pain", "Extreme pain", "Fear"): _("Pain takes 40 off all actions, extreme pain 80 and fear 60."),
    ("Menaced",): _("With a blade at the throat: −20 to attack, −120 to defend and −50 to initiative."),
    ("Levitating",): _("Levitating: −20 to attack and parry, and −40 to dodge."),
    ("Mass of enemies",): _(
        "A mass attacks better the more members it has left: from +30 for 3 to +150 for 100."
    ),
    ("Gravity",): _(
        "The level of a fumble is a d100, with +15 for a die of 1 and −15 for the mildest fumble."
    ),
    ("Untrained",): _("A skill that the sheet lacks is rolled at −30."),
    ("Constitution", "Intelligence", "Power", "Willpower", "Perception"): _(
        "A check adds the characteristic to a d10."
    ),
}
