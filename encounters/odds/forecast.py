"""An attack's odds, as far as one viewer may know them."""

from dataclasses import dataclass, field, replace

from encounters.visibility.lens import Lens, SeenFighter
from rules.engine.odds import charts
from rules.engine.odds.attack import Attack
from rules.engine.state.fight import AnyFight
from rules.engine.values.text import Label, Refusal, Text

MAX_PLAYS = 6000
"""About a second of a server's time."""
MAX_BARS = 12


@dataclass(frozen=True)
class Forecast:
    target: SeenFighter
    figures: list[tuple[Text, Text]] = field(default_factory=list)
    bars: list[charts.Bar] = field(default_factory=list)
    notes: list[Label] = field(default_factory=list)


def forecast(fight: AnyFight, attack: Attack, lens: Lens, *, open_odds: bool) -> Forecast | None:
    if not lens.sees(attack.target):
        return None
    target = lens.face(attack.target)
    if not lens.gm:
        fight = replace(fight, effects=[effect for effect in fight.effects if not effect.secret])
    try:
        if not (open_odds or lens.knows(attack.target)):
            return Forecast(target, notes=[lens.text(note) for note in attack.attacker_figures(fight)])
        odds = attack.odds(fight, MAX_PLAYS)
    except Refusal as refusal:
        return Forecast(target, notes=[lens.text(refusal.reason)])
    return Forecast(target, charts.figures(odds), charts.bars(odds.damage, MAX_BARS))
