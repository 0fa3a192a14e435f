"""The rule behind each modifier, by the modifier's name."""

from rules.engine.values.text import _

GLOSSARY = {
    ("Base attack", "Attack bonus"): _(
        "An attack is a d20, the base attack, and STR in melee or DEX at range. It hits on reaching Reflex."
    ),
    ("Base", "Level", "Class", "Natural armour", "Equipment", "Dodge"): _(
        "A defence is 10, the heroic level, an ability and the class bonus. Reflex adds natural armour and "
        "dodge, and Fortitude equipment."
    ),
    ("Armour",): _("Worn armour replaces the heroic level in Reflex, even if lower, and may cap DEX."),
    ("Size",): _("Small creatures gain Reflex and large ones lose it. Large ones have a higher threshold."),
    ("STR",): _("STR adds to melee attacks and damage. A bonus counts twice in damage with two hands."),
    ("DEX",): _("DEX adds to ranged attacks, to Reflex and to initiative."),
    ("CON",): _("CON adds to Fortitude, and to the check to wake up."),
    ("WIS",): _("WIS adds to Will."),
    ("Half level", "Trained"): _(
        "Damage adds half the heroic level. Initiative adds half of all levels, and 5 if trained."
    ),
    ("INT", "CHA"): _("A skill is a d20, half of all levels, its ability, and 5 if trained."),
    ("Grapple size", "Boost"): _(
        "A grapple adds 5 for each size above Medium. A boosted Force Thrust takes 5 off it."
    ),
    ("Higher level",): _("Against Adept Negotiator, a target of higher level has +5 Will."),
    ("Weapon", "Printed", "Printed flat-footed"): _(
        "A figure written on the sheet. A printed one replaces the formula, and conditions apply on top."
    ),
    ("Condition",): _(
        "Steps down the condition track take 1, 2, 5 and 10 off attacks, defences, the threshold and checks."
    ),
    ("Flat-footed",): _("The flat-footed lose their DEX bonus and dodge bonus to Reflex."),
    ("Stunned",): _("For the stunned, DEX counts as −5 in Reflex."),
    ("Helpless", "Unconscious"): _("For the helpless, DEX counts as −5. For the unconscious, so does WIS."),
    ("Short range", "Medium range", "Long range"): _(
        "Beyond point blank, a ranged attack takes −2 at short range, −5 at medium and −10 at long."
    ),
    ("Cover",): _("Cover gives +5 to Reflex, and improved cover +10. Aiming ignores both."),
    ("Concealment",): _("Concealment takes 2 off an attack, and total concealment 5."),
    ("Flanking",): _("Flanking gives +2 to melee attacks."),
    ("Prone", "Prone target"): _(
        "The prone attack at −5 in melee. They are attacked at +5 in melee and −5 at range."
    ),
    ("Into melee",): _("Shooting into a melee takes −5."),
    ("Charge",): _("A charge gives +2 to its attack, and −2 to Reflex until one’s next turn."),
    ("Fighting defensively", "Total defence"): _(
        "Fighting defensively gives +2 to Reflex and −5 to attacks; total defence +5, and no attacks. "
        "Training in Acrobatics raises these to +5 and +10."
    ),
    ("Full attack",): _("Each attack of a full attack has the modifier that the sheet lists for it."),
    ("Autofire",): _("Autofire is an area attack on 2 × 2 squares, at −5."),
    ("Force Point",): _(
        "Once a round, a Force Point adds a d6: the best of two from level 8, and of three from level 15."
    ),
    ("Use the Force", "Earlier uses"): _(
        "Powers, Block and Deflect roll Use the Force. Each Block or Deflect since one’s last turn gives −5 "
        "to the next."
    ),
    ("On oneself",): _("First aid on oneself is at −5."),
}
