"""Yuimen, as the engine sees it."""

from collections.abc import Sequence

from rules.engine.game import Game
from rules.engine.state import ammunition
from rules.engine.state.pools import capped, carried, gauges_of
from rules.engine.steps.prompts import Flow
from rules.engine.steps.rounds import slot_of
from rules.engine.values.cards import Figure, Gauge, Note
from rules.engine.values.fields import Json
from rules.engine.values.text import Label, Text, _
from rules.yuimen import display, totals
from rules.yuimen.abilities import YuimenAbilities
from rules.yuimen.board.measure import YuimenMeasure
from rules.yuimen.choices import declare
from rules.yuimen.combat.traits import CHECKS
from rules.yuimen.gear import YuimenGear
from rules.yuimen.glossary import GLOSSARY
from rules.yuimen.importers import READERS
from rules.yuimen.importers.shorthand import SHORTHAND
from rules.yuimen.odds import YuimenOddsRules
from rules.yuimen.round import step
from rules.yuimen.sample import SAMPLE
from rules.yuimen.sheet import Options, Sheet, Start
from rules.yuimen.state import POOLS, STATES, Agenda, Fight, Fighter, Slot, Status


class Yuimen(Game[Sheet, Status, Agenda, Options]):
    id = "yuimen"
    name = _("Yuimen")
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
    shorthand = SHORTHAND
    odds_rules = YuimenOddsRules()
    measure = YuimenMeasure()
    abilities = YuimenAbilities()
    gear = YuimenGear()

    def step(self, fight: Fight) -> Flow[None]:
        return step(fight)

    def skip(self, fight: Fight) -> None:
        if fight.agenda.phase == "declare":
            fight.agenda.phase = "act"
        else:
            super().skip(fight)

    def enter(self, sheet: Sheet, start: Start) -> Status:
        hp = capped(start.hp, sheet.hp)
        return Status(
            hp=hp,
            state="dead" if start.dead else "active" if hp else "out",
            mana=capped(start.mana, sheet.mana),
            ki=capped(start.ki, sheet.ki),
            surprised=start.surprised,
            broken=list(start.broken),
            drunk=dict(start.drunk),
            ammunition=ammunition.carried(sheet, start.ammunition),
        )

    def carry(self, fighter: Fighter) -> Start:
        status, sheet = fighter.status, fighter.sheet
        return Start(
            hp=carried(status.hp, sheet.hp),
            mana=carried(status.mana, sheet.mana),
            ki=carried(status.ki, sheet.ki),
            dead=status.state == "dead",
            broken=status.broken + status.breaking,
            drunk=status.drunk,
            ammunition=ammunition.carried(sheet, status.ammunition),
        )

    def rest(self, sheet: Sheet, start: Start, days: int) -> Start:
        # The text says nothing of rest. We refill the pools, and mend and refill nothing else.
        return (
            start
            if start.dead
            else Start(broken=start.broken, drunk=start.drunk, ammunition=start.ammunition)
        )

    def join(self, fight: Fight, fighter: Fighter) -> None:
        if fight.agenda.phase == "act":
            fight.agenda.slots.append(Slot(fighter.id))

    def settle(self, fight: Fight, fighter: Fighter) -> None:
        status, sheet = fighter.status, fighter.sheet
        status.hp = capped(status.hp, sheet.hp)
        status.mana = capped(status.mana, sheet.mana)
        status.ki = capped(status.ki, sheet.ki)
        if status.state in {"active", "out"}:
            status.state = "active" if status.hp else "out"

    def phases(self, fight: Fight) -> tuple[Sequence[Text], int]:
        return (_("Declare"), _("Act")), int(fight.agenda.phase == "act")

    def gauges(self, fighter: Fighter) -> list[Gauge]:
        return gauges_of(fighter, POOLS)

    def intent(self, fight: Fight, fighter: Fighter) -> Label | None:
        slot = slot_of(fight.agenda.slots, fighter)
        return declare.describe(fight, fighter, slot.turn) if slot and slot.turn else None

    def tags(self, fight: Fight, fighter: Fighter) -> list[Note]:
        return display.tags(fighter)

    def derived(self, sheet: Sheet, options: Options) -> list[Figure]:
        return display.derived(sheet, options)

    def report(self, fight: Fight, fighter: Fighter) -> dict[str, Json]:
        return {"mana": fighter.status.mana, "ki": fighter.status.ki}
