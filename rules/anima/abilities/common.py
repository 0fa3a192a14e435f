"""The words that a table's own abilities share with every game."""

from rules.anima.combat.wounds import lose
from rules.anima.totals import EFFECT_STATS
from rules.engine.abilities.common import common_words

COMMON = common_words(EFFECT_STATS, lose)
