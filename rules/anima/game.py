"""Anima, as the engine sees it."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import Any

from msgspec.structs import replace

from rules.anima import display, interventions, tables, totals
from rules.anima.abilities.common import AnimaAbilities
from rules.anima.board.measure import AnimaMeasure
from rules.anima.choices import declare
from rules.anima.choices.standing_orders import standing_orders
from rules.anima.combat import wounds
from rules.anima.combat.dice import OPEN
from rules.anima.glossary import GLOSSARY
from rules.anima.importers import READERS
from rules.anima.importers.shorthand import SHORTHAND
from rules.anima.odds import AnimaOddsRules
from rules.anima.round import add_slot, skip, step
from rules.anima.sample import SAMPLE
from rules.anima.sheet import Options, Sheet, Start
from rules.anima.state import STATES, Agenda, Critical, Fight, Fighter, Status
from rules.engine.game import Game, Intervention, StandingOrder
from rules.engine.state.pools import capped, carried
from rules.engine.steps.prompts import Flow
from rules.engine.steps.rounds import slot_of
from rules.engine.values.cards import Figure, Gauge, Note
from rules.engine.values.fields import Json
from rules.engine.values.text import Label, Text, _

_PHASES = {"upkeep": 0, "declare": 0, "initiative": 1, "act": 2}


class Anima(Game[Sheet, Status, Agenda, Options]):
    id = "anima"
    name = _("Anima: Beyond Fantasy")
    sheet_type = Sheet
    start_type = Start
    status_type = Status
    agenda_type = Agenda
    options_type = Options
    states = STATES
    effect_stats = totals.EFFECT_STATS
    glossary = GLOSSARY
    sample = SAMPLE
    readers = READERS
    shorthand = SHORTHAND
    odds_rules = AnimaOddsRules()
    measure = AnimaMeasure()
    abilities = AnimaAbilities()
    dice_words = MappingProxyType({"open": OPEN, "ouvert": OPEN})

    def step(self, fight: Fight) -> Flow[None]:
        return step(fight)

    def is_over(self, fight: Fight) -> bool:
        return fight.agenda.engaged and not fight.contested

    def skip(self, fight: Fight) -> None:
        skip(fight)

    def standing_orders(self, sheet: Sheet) -> Sequence[StandingOrder]:
        return standing_orders(sheet)

    def interventions(self, fight: Fight, fighter: Fighter) -> Sequence[Intervention[Any]]:
        return list(interventions.offered(fight, fighter))

    def enter(self, sheet: Sheet, start: Start) -> Status:
        situations = dict.fromkeys(start.situations)
        status = Status(
            hp=sheet.hp if start.hp is None else start.hp,
            state="dead" if start.dead else "unconscious" if start.unconscious or start.dying else "active",
            fatigue=sheet.fatigue_pool if start.fatigue is None else start.fatigue,
            situations=[each for each in situations if each not in tables.ONE_ROUND],
            passing=[each for each in situations if each in tables.ONE_ROUND],
            criticals=[Critical(start.penalty, start.penalty)] if start.penalty else [],
            lost_weapons=list(start.broken),
            armour_wear=start.armour_wear,
            destroyed=list(start.destroyed),
            dying=start.dying,
        )
        _settle(sheet, status)
        return status

    def carry(self, fighter: Fighter) -> Start:
        status, sheet = fighter.status, fighter.sheet
        return Start(
            hp=carried(status.hp, sheet.hp),
            fatigue=carried(status.fatigue, sheet.fatigue_pool),
            penalty=display.lasting_penalty(fighter),
            broken=[name for name in status.lost_weapons if name not in status.dropped],
            armour_wear=status.armour_wear,
            destroyed=status.destroyed,
            unconscious=status.state == "unconscious" and not status.drained,
            dying=status.dying,
            dead=status.state == "dead",
        )

    def rest(self, sheet: Sheet, start: Start, days: int) -> Start:
        if start.dead or days < 1:
            return start
        recovery = sheet.recovery if sheet.recovery is not None else 10 if sheet.constitution >= 11 else 5
        hp = (
            sheet.hp
            if start.hp is None or sheet.regeneration is None
            else start.hp + days * sheet.regeneration
        )
        # Whoever is given days of rest is being cared for.
        return replace(
            start,
            hp=carried(hp, sheet.hp),
            fatigue=None,
            penalty=max(0, start.penalty - days * recovery),
            unconscious=False,
            dying=None,
        )

    def join(self, fight: Fight, fighter: Fighter) -> None:
        fight.agenda.engaged = fight.agenda.engaged or fight.contested
        if fight.agenda.phase == "act":
            add_slot(fight, fighter)

    def settle(self, fight: Fight, fighter: Fighter) -> None:
        _settle(fighter.sheet, fighter.status)

    def phases(self, fight: Fight) -> tuple[Sequence[Text], int]:
        return (_("Declaration"), _("Initiative"), _("Act")), _PHASES[fight.agenda.phase]

    def gauges(self, fighter: Fighter) -> list[Gauge]:
        status, sheet = fighter.status, fighter.sheet
        life = Gauge("hp", _("Life"), status.hp, sheet.hp)
        return [life, Gauge("fatigue", _("Fatigue"), status.fatigue, sheet.fatigue_pool)]

    def intent(self, fight: Fight, fighter: Fighter) -> Label | None:
        slot = slot_of(fight.agenda.slots, fighter)
        if slot and slot.counter:
            return _("Counter-attack {target}", target=fight[slot.counter.target])
        turn = slot.turn if slot else fight.agenda.declared.get(fighter.id)
        return declare.describe(fight, fighter, turn) if turn else None

    def tags(self, fight: Fight, fighter: Fighter) -> list[Note]:
        return list(display.tags(fighter))

    def derived(self, sheet: Sheet, options: Options) -> list[Figure]:
        return list(display.derived(sheet, options.edition))

    def report(self, fight: Fight, fighter: Fighter) -> dict[str, Json]:
        status = fighter.status
        return {
            "fatigue": status.fatigue,
            "penalty": totals.penalty(fighter),
            "situations": sorted(status.situations),
            "lost_weapons": status.lost_weapons,
            "disengaged": status.disengaged,
            "destroyed": status.destroyed,
        }


def _settle(sheet: Sheet, status: Status) -> None:
    status.hp = min(status.hp, sheet.hp)
    status.fatigue = capped(status.fatigue, sheet.fatigue_pool)
    wounds.update_state(sheet, status)
