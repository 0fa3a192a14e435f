"""The words that a table's own abilities are written in. The game has no built-in ones."""

from rules.engine.abilities.common import NamedOnSheet, common_words
from rules.engine.abilities.vocabulary import BASICS
from rules.yuimen.combat.attack import lose
from rules.yuimen.totals import EFFECT_STATS


class YuimenAbilities(NamedOnSheet):
    vocabulary = BASICS | common_words(EFFECT_STATS, lose)
