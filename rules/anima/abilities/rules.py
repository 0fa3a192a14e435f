"""The words that Anima's bonuses are written in, and the abilities that a sheet spells out."""

from collections.abc import Iterator, Mapping

from rules.anima.abilities.common import COMMON
from rules.anima.sheet import Sheet
from rules.engine.abilities.common import NamedOnSheet
from rules.engine.abilities.definitions import Ability, Held
from rules.engine.abilities.vocabulary import BASICS, Vocabulary
from rules.engine.values.text import _

WORDS = Vocabulary(
    statistics={
        "martial_attack": _("Attack, projections aside"),
        "martial_damage": _("Damage, projections aside"),
    }
)
WORDS.condition("first_attack", _("it is its first attack of the round"))(
    lambda context, _argument: not context.owner.status.has_struck
)
WORDS.condition("first_defence", _("it is its first parry or dodge of the round"))(
    lambda context, _argument: not context.owner.status.defences
)


class AnimaAbilities(NamedOnSheet):
    vocabulary = BASICS | COMMON | WORDS

    def on_sheet(self, sheet: Sheet, known: Mapping[str, Ability]) -> Iterator[Held]:
        yield from super().on_sheet(sheet, known)
        for entries in (sheet.spells, sheet.powers, sheet.techniques):
            yield from (Held(Ability(each.name, each.text, alias=each.name)) for each in entries)
