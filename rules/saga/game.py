"""Star Wars Saga, as the engine sees it."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Any

from rules.engine.game import Game, Intervention, StandingOrder
from rules.engine.state.fight import Fight as BaseFight
from rules.engine.state.fighter import Fighter as BaseFighter
from rules.engine.state.fighter import SheetVersion
from rules.engine.state.pools import gauges_of
from rules.engine.steps.prompts import Flow, Question
from rules.engine.steps.rounds import next_slot, slot_of
from rules.engine.values.cards import Figure, Gauge, Note, sum_of
from rules.engine.values.fields import Json
from rules.engine.values.text import Text, _, name_of
from rules.saga import display, initiative, interventions, totals
from rules.saga.abilities.operations import spent_powers
from rules.saga.abilities.rules import SagaAbilities
from rules.saga.board.measure import SagaMeasure
from rules.saga.choices import declare
from rules.saga.choices.standing_orders import standing_orders
from rules.saga.combat import condition, lasting
from rules.saga.combat.traits import CHECKS
from rules.saga.downtime import advancement
from rules.saga.downtime.gear import SagaGear
from rules.saga.glossary import GLOSSARY
from rules.saga.importers import readers
from rules.saga.importers.shorthand import SHORTHAND
from rules.saga.odds import SagaOddsRules
from rules.saga.round import is_over, skip, step
from rules.saga.sample import SAMPLE
from rules.saga.sheet import Options, Sheet, Start
from rules.saga.state import POOLS, STATES, Agenda, Fight, Fighter, Slot, Status, Turn
from rules.saga.weapons import DEFENCES


class Saga(Game[Sheet, Status, Agenda, Options]):
    id = "saga"
    name = _("Star Wars Saga")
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
    shorthand = SHORTHAND
    odds_rules = SagaOddsRules()
    measure = SagaMeasure()
    abilities = SagaAbilities()
    gear = SagaGear()
    has_printed_figures = True

    def __init__(self) -> None:
        self.readers = readers(partial(self._alone, options=Options()))

    def _alone(self, sheet: Sheet, options: Options) -> Fight:
        """A fight of one fresh fighter, whose id is empty."""
        fight: Fight = BaseFight(self, options, Agenda())
        fight.fighters[""] = BaseFighter("", "", "", SheetVersion(sheet), condition.enter(sheet, Start()))
        return fight

    def step(self, fight: Fight) -> Flow[None]:
        return step(fight)

    def is_over(self, fight: Fight) -> bool:
        return is_over(fight)

    def skip(self, fight: Fight) -> None:
        skip(fight)

    def ahead(self, fight: Fight, fighter: Fighter) -> Question[Any] | None:
        acting, slot = next_slot(fight.agenda.slots), slot_of(fight.agenda.slots, fighter)
        if not fighter.active or not fight.round or (slot and slot is acting and slot.turn):
            return None
        in_surprise = fight.agenda.surprise and slot is not None and not slot.done
        return declare.declaration(fight, fighter, Turn(single=in_surprise))

    def standing_orders(self, sheet: Sheet) -> Sequence[StandingOrder]:
        return standing_orders(sheet, self.abilities.loadout(sheet, self.abilities.catalogue))

    def interventions(
        self, fight: Fight, fighter: Fighter, *, for_gm: bool = True
    ) -> Sequence[Intervention[Any]]:
        return list(interventions.offered(fight, fighter, for_gm=for_gm))

    def enter(self, sheet: Sheet, start: Start) -> Status:
        return condition.enter(sheet, start)

    def carry(self, fighter: Fighter) -> Start:
        return condition.carry(fighter.sheet, fighter.status)

    def rest(self, sheet: Sheet, start: Start, days: int) -> Start:
        return condition.rest(sheet, start, days)

    def join(self, fight: Fight, fighter: Fighter) -> None:
        agenda = fight.agenda
        if (
            agenda.phase == "turns"
            and initiative.has_turn(fight, fighter)
            and not slot_of(agenda.slots, fighter)
        ):
            agenda.slots.append(Slot(fighter.id))
            agenda.joined = True

    def leave(self, fight: Fight, fighter: Fighter) -> None:
        super().leave(fight, fighter)
        lasting.end(
            fight,
            lambda effect: effect.by == fighter.id and effect.until not in {"fight", "bearers_next_turn"},
        )

    def settle(self, fight: Fight, fighter: Fighter) -> None:
        condition.settle(fighter.sheet, fighter.status)
        lasting.lapse(fight)
        # The GM may have made it aware, or brought it back to life.
        self.join(fight, fighter)

    def advance(self, before: Sheet, after: Sheet, options: Options) -> Sheet:
        return advancement.advance(before, after, lambda sheet: self._alone(sheet, options))

    def reminders(self, before: Sheet, after: Sheet) -> Sequence[Text]:
        return list(advancement.reminders(before, after))

    def phases(self, fight: Fight) -> tuple[Sequence[Text], int]:
        agenda = fight.agenda
        turns = _("Surprise round") if agenda.surprise else _("Turns")
        if fight.round > 1:
            return (_("Initiative"), turns), int(agenda.phase != "initiative")
        place = {"initiative": 1, "turns": 2}.get(agenda.phase, 0)
        return (_("Awareness"), _("Initiative"), turns), place

    def gauges(self, fighter: Fighter) -> list[Gauge]:
        return gauges_of(fighter, POOLS)

    def tags(self, fight: Fight, fighter: Fighter) -> list[Note]:
        return display.tags(fight, fighter)

    def derived(self, sheet: Sheet, options: Options) -> list[Figure]:
        fight = self._alone(sheet, options)
        return display.derived(fight, fight[""])

    def from_script(self, action: dict[str, Json], dice: Collection[str]) -> dict[str, Json]:
        return {"amount": None} | action if action.get("do") == "heal" and "treat_injury" in dice else action

    def report(self, fight: Fight, fighter: Fighter) -> dict[str, Json]:
        kept = (
            "condition",
            "force_points",
            "shield_rating",
            "flat_footed",
            "prone",
            "persistent",
            "bonus_hp",
            "checks",
        )
        return {
            **{name: sum_of(totals.defence(fight, fighter, name)) for name in DEFENCES},
            "threshold": sum_of(totals.threshold_now(fight, fighter)),
            "speed": totals.speed(fight, fighter),
            **{name: getattr(fighter.status, name) for name in kept},
            "spent": sorted(
                name_of(held.ability.name)
                for held in spent_powers(fight, fighter)
                for _use in range(fighter.status.uses_spent[held.ability.id])
            ),
            "pinned": totals.is_pinned(fight, fighter),
            "dropped": [each.name for each in fighter.sheet.weapons if each.name in fighter.status.dropped],
        }
