"""What a game says of a fighter, before any lens. It is asked once, for all the audiences of a push."""

from collections.abc import Sequence

from msgspec import Struct

from rules.engine.game import game_of
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import AnyFighter
from rules.engine.values.cards import Gauge, Note
from rules.engine.values.text import Label, _

# The share of life above which each word holds. Players get the word, never the share.
_HEALTH = ((0.999999, _("Unhurt")), (0.75, _("Grazed")), (0.35, _("Wounded")))
_WORST_HEALTH = _("Badly wounded")


class FighterSummary(Struct, frozen=True):
    health: Label
    gauges: list[Gauge]
    tags: Sequence[Note]
    intent: Label


def summary_of(fight: AnyFight, fighter: AnyFighter) -> FighterSummary:
    game = game_of(fight)
    gauges = game.gauges(fighter)
    return FighterSummary(
        health(fight, fighter, gauges),
        gauges,
        list(game.tags(fight, fighter)),
        game.intent(fight, fighter) or "",
    )


def health(fight: AnyFight, fighter: AnyFighter, gauges: Sequence[Gauge] = ()) -> Label:
    if not fighter.active:
        return game_of(fight).states[fighter.status.state]
    life = (gauges or fight.game.gauges(fighter))[0]
    return next((word for share, word in _HEALTH if life.value > share * life.maximum), _WORST_HEALTH)
