"""Pégasus, as the engine sees it."""

from collections.abc import Collection, Sequence
from typing import Any

from rules.engine.game import Game, Intervention, StandingOrder
from rules.engine.state import ammunition
from rules.engine.state.pools import capped, carried, gauges_of
from rules.engine.steps.prompts import Flow, Question
from rules.engine.steps.rounds import next_slot
from rules.engine.values.cards import Figure, Gauge, Note
from rules.engine.values.fields import Json
from rules.engine.values.text import Label, Text, _
from rules.pegasus import display, initiative, interventions, totals
from rules.pegasus.abilities import PegasusAbilities
from rules.pegasus.board.measure import PegasusMeasure
from rules.pegasus.choices import plan
from rules.pegasus.choices.declare import declaration
from rules.pegasus.choices.standing_orders import STANDING_ORDERS
from rules.pegasus.combat.traits import PegasusChecks
from rules.pegasus.gear import PegasusGear
from rules.pegasus.glossary import GLOSSARY
from rules.pegasus.importers.shorthand import SHORTHAND
from rules.pegasus.odds import PegasusOddsRules
from rules.pegasus.options import Options
from rules.pegasus.round import step
from rules.pegasus.sample import SAMPLE
from rules.pegasus.sheet import Sheet, Start
from rules.pegasus.state import POOLS, STATES, Agenda, Fight, Fighter, Status
from rules.pegasus.turn import can_act


class Pegasus(Game[Sheet, Status, Agenda, Options]):
    id = "pegasus"
    name = _("Pégasus d100")
    sheet_type = Sheet
    start_type = Start
    status_type = Status
    agenda_type = Agenda
    options_type = Options
    states = STATES
    effect_stats = totals.EFFECT_STATS
    glossary = GLOSSARY
    sample = SAMPLE
    checks = PegasusChecks()
    shorthand = SHORTHAND
    odds_rules = PegasusOddsRules()
    measure = PegasusMeasure()
    abilities = PegasusAbilities()
    gear = PegasusGear()

    def step(self, fight: Fight) -> Flow[None]:
        return step(fight)

    def skip(self, fight: Fight) -> None:
        agenda = fight.agenda
        if agenda.hazards:
            del agenda.hazards[0]
        elif agenda.phase == "plan":
            agenda.phase = "act"
        else:
            for slot in initiative.under_way(agenda.slots):
                slot.done = True

    def ahead(self, fight: Fight, fighter: Fighter) -> Question[Any] | None:
        slot = initiative.upcoming(fight, fighter)
        if slot is None or not can_act(fight, slot) or slot in initiative.under_way(fight.agenda.slots):
            return None
        return declaration(fight, slot)

    def is_over(self, fight: Fight) -> bool:
        return not fight.active or (fight.agenda.fought and not fight.contested)

    def standing_orders(self, sheet: Sheet) -> Sequence[StandingOrder]:
        return STANDING_ORDERS

    def interventions(
        self, fight: Fight, fighter: Fighter, *, for_gm: bool = True
    ) -> Sequence[Intervention[Any]]:
        return list(interventions.offered(fight, fighter, for_gm=for_gm))

    def enter(self, sheet: Sheet, start: Start) -> Status:
        hp = capped(start.hp, sheet.hp)
        return Status(
            hp=hp,
            state="out" if not hp else "unconscious" if start.unconscious else "active",
            endurance=capped(start.endurance, sheet.endurance),
            surprised=start.surprised,
            initiative_penalty=start.initiative_penalty,
            ammunition=ammunition.carried(sheet, start.ammunition),
        )

    def carry(self, fighter: Fighter) -> Start:
        status, sheet = fighter.status, fighter.sheet
        return Start(
            hp=carried(status.hp, sheet.hp),
            endurance=carried(status.endurance, sheet.endurance),
            ammunition=ammunition.carried(sheet, status.ammunition),
        )

    def rest(self, sheet: Sheet, start: Start, days: int) -> Start:
        return Start(ammunition=start.ammunition)

    def join(self, fight: Fight, fighter: Fighter) -> None:
        if fight.agenda.phase == "act" and fighter.active:
            initiative.place_latecomer(fight, fighter)

    def settle(self, fight: Fight, fighter: Fighter) -> None:
        status, sheet = fighter.status, fighter.sheet
        status.hp = capped(status.hp, sheet.hp)
        status.endurance = capped(status.endurance, sheet.endurance)
        if not status.hp:
            status.state = "out"
        elif status.state == "out":
            status.state = "active"

    def phases(self, fight: Fight) -> tuple[Sequence[Text], int]:
        slot = next_slot(fight.agenda.slots)
        current = 0 if fight.agenda.phase != "act" else 1 if slot and slot.psychic else 2
        return (_("Plans"), _("Psychic"), _("Actions")), current

    def gauges(self, fighter: Fighter) -> list[Gauge]:
        return gauges_of(fighter, POOLS)

    def intent(self, fight: Fight, fighter: Fighter) -> Label | None:
        slot = initiative.upcoming(fight, fighter)
        if slot and slot.waiting_for:
            awaited = fight[slot.waiting_for]
            return _("Waiting") if awaited.hidden else _("Acts after {who}", who=awaited)
        planned = fight.agenda.plans.get(fighter.id)
        return plan.describe(planned) if planned else None

    def tags(self, fight: Fight, fighter: Fighter) -> list[Note]:
        return display.tags(fight, fighter)

    def derived(self, sheet: Sheet, options: Options) -> list[Figure]:
        return display.derived(sheet, options)

    def notices(self, options: Options) -> Sequence[Text]:
        stand_in = _(
            "The game’s success table is lost. This one, 5% a point, is Riposte’s own stand-in, "
            "which the GM can replace in the options."
        )
        return [stand_in] if options.stand_in else []

    def from_script(self, action: dict[str, Json], dice: Collection[str]) -> dict[str, Json]:
        return {"under_cover": True} | action if action.get("do") == "flee" and "flee" in dice else action

    def report(self, fight: Fight, fighter: Fighter) -> dict[str, Json]:
        return {"endurance": fighter.status.endurance}
