"""Anima, as the engine sees it."""

from collections.abc import Collection, Sequence
from types import MappingProxyType
from typing import Any

from msgspec.structs import replace

from rules.anima import display, equipment, interventions, tables, totals
from rules.anima.abilities.rules import AnimaAbilities
from rules.anima.advancement import advance
from rules.anima.board.measure import AnimaMeasure
from rules.anima.choices import declare
from rules.anima.choices.standing_orders import standing_orders
from rules.anima.combat import wounds
from rules.anima.combat.dice import OPEN
from rules.anima.combat.traits import CHECKS
from rules.anima.gear import AnimaGear
from rules.anima.glossary import GLOSSARY
from rules.anima.importers import READERS
from rules.anima.importers.shorthand import SHORTHAND
from rules.anima.importers.supernatural import ITEM_READER
from rules.anima.odds import AnimaOddsRules
from rules.anima.round import add_slot, skip, step
from rules.anima.sample import SAMPLE
from rules.anima.sheet import Options, Sheet, Start
from rules.anima.state import STATES, Agenda, Critical, Fight, Fighter, Status
from rules.anima.supernatural import daily, lasting, pools, upkeep
from rules.engine.game import Game, Intervention, StandingOrder
from rules.engine.state import ammunition
from rules.engine.state.pools import capped, carried, gauges_of
from rules.engine.steps.prompts import Flow
from rules.engine.steps.rounds import slot_of
from rules.engine.values.cards import Figure, Gauge, Note
from rules.engine.values.fields import Json
from rules.engine.values.text import Label, Text, _

_PHASES = {"upkeep": 0, "declare": 0, "initiative": 1, "act": 2}
_POOLS = {"zeon": _("Zeon"), "psychic_points": _("Psychic points"), "ki": _("Ki")}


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
    checks = CHECKS
    readers = READERS
    item_reader = ITEM_READER
    shorthand = SHORTHAND
    odds_rules = AnimaOddsRules()
    measure = AnimaMeasure()
    abilities = AnimaAbilities()
    gear = AnimaGear()
    has_printed_figures = True
    dice_words = MappingProxyType({"open": OPEN, "ouvert": OPEN})

    def step(self, fight: Fight) -> Flow[None]:
        return step(fight)

    def is_over(self, fight: Fight) -> bool:
        return fight.agenda.engaged and not fight.contested

    def skip(self, fight: Fight) -> None:
        skip(fight)

    def standing_orders(self, sheet: Sheet) -> Sequence[StandingOrder]:
        return standing_orders(sheet)

    def interventions(
        self, fight: Fight, fighter: Fighter, *, for_gm: bool = True
    ) -> Sequence[Intervention[Any]]:
        return list(interventions.offered(fight, fighter, for_gm=for_gm))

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
            zeon=capped(start.zeon, sheet.zeon),
            psychic_points=capped(start.psychic_points, sheet.psychic_points),
            ki=capped(start.ki, sheet.ki),
            zeon_stored=start.zeon_stored,
            concentration=start.concentration,
            in_force=daily.in_force(sheet, start.daily),
            ammunition=ammunition.carried(sheet, start.ammunition),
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
            zeon=carried(status.zeon, sheet.zeon),
            psychic_points=carried(status.psychic_points, sheet.psychic_points),
            ki=carried(status.ki, sheet.ki),
            daily=daily.carried(fighter),
            ammunition=ammunition.carried(sheet, status.ammunition),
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
            zeon=None,
            psychic_points=None,
            ki=None,
            zeon_stored=0,
            concentration=0,
        )

    def join(self, fight: Fight, fighter: Fighter) -> None:
        fight.agenda.engaged = fight.agenda.engaged or fight.contested
        daily.resume(fight, fighter)
        if fight.agenda.phase in {"initiative", "act"} and fighter.sheet.gifted:
            upkeep.gather(fighter, [], totals.penalty(fight, fighter))
        lasting.collapse(fight, fighter)
        if fight.agenda.phase == "act":
            add_slot(fight, fighter)

    def leave(self, fight: Fight, fighter: Fighter) -> None:
        super().leave(fight, fighter)
        lasting.collapse(fight, fighter)

    def settle(self, fight: Fight, fighter: Fighter) -> None:
        _settle(fighter.sheet, fighter.status)
        lasting.collapse(fight, fighter)

    def advance(self, before: Sheet, after: Sheet, options: Options) -> Sheet:
        return advance(before, after)

    def phases(self, fight: Fight) -> tuple[Sequence[Text], int]:
        return (_("Declaration"), _("Initiative"), _("Act")), _PHASES[fight.agenda.phase]

    def gauges(self, fighter: Fighter) -> list[Gauge]:
        status, sheet = fighter.status, fighter.sheet
        life = Gauge("hp", _("Life"), status.hp, sheet.hp)
        fatigue = Gauge("fatigue", _("Fatigue"), status.fatigue, sheet.fatigue_pool)
        return [life, fatigue, *gauges_of(fighter, _POOLS)]

    def intent(self, fight: Fight, fighter: Fighter) -> Label | None:
        slot = slot_of(fight.agenda.slots, fighter)
        if slot and slot.counter:
            return _("Counter-attack {target}", target=fight[slot.counter.target])
        turn = slot.turn if slot else fight.agenda.declared.get(fighter.id)
        return declare.describe(fight, fighter, turn) if turn else None

    def tags(self, fight: Fight, fighter: Fighter) -> list[Note]:
        return list(display.tags(fight, fighter))

    def derived(self, sheet: Sheet, options: Options) -> list[Figure]:
        return list(display.derived(sheet, options.edition))

    def from_script(self, action: dict[str, Json], dice: Collection[str]) -> dict[str, Json]:
        return {"fumble_level": "fumble" in dice} | action if action.get("do") == "check" else action

    def report(self, fight: Fight, fighter: Fighter) -> dict[str, Json]:
        status = fighter.status
        return {
            "fatigue": status.fatigue,
            "penalty": totals.penalty(fight, fighter),
            "situations": sorted(equipment.with_states(fight, fighter, status.situations)),
            "lost_weapons": status.lost_weapons,
            "disengaged": status.disengaged,
            "checks": status.checks,
            "destroyed": status.destroyed,
            "zeon": status.zeon,
            "zeon_stored": status.zeon_stored,
            "prepared": pools.ready_spells(fighter),
            "psychic_points": status.psychic_points,
            "concentration": status.concentration,
            "ki": status.ki,
            "ki_stored": sum(status.ki_stored.values()),
            "kept": [each.name for each in status.in_force if each.kept],
            "shields": [each.shield for each in lasting.shields(fighter)],
            "members": equipment.members(fighter),
        }


def _settle(sheet: Sheet, status: Status) -> None:
    status.hp = min(status.hp, sheet.hp)
    status.fatigue = capped(status.fatigue, sheet.fatigue_pool)
    for pool in _POOLS:
        setattr(status, pool, capped(getattr(status, pool), getattr(sheet, pool)))
    status.zeon_stored = min(status.zeon_stored, status.zeon)
    status.zeon_at_hand = min(status.zeon_at_hand, status.zeon)
    wounds.update_state(sheet, status)
