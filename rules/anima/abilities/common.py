"""The words that a table's own abilities share with every game."""

from rules.anima.combat.wounds import lose
from rules.anima.totals import EFFECT_STATS
from rules.engine.abilities.common import NamedOnSheet, common_words
from rules.engine.abilities.vocabulary import BASICS

COMMON = common_words(EFFECT_STATS, lose)


class AnimaAbilities(NamedOnSheet):
    vocabulary = BASICS | COMMON
