"""Yuimen, as the engine sees it."""

from collections.abc import Sequence

from rules.engine.cards import EVERYONE, Figure, Gauge, Note, working
from rules.engine.fields import Json
from rules.engine.game import Game
from rules.engine.prompts import Flow
from rules.engine.text import Label, Text, _
from rules.yuimen import declare, totals
from rules.yuimen.glossary import GLOSSARY
from rules.yuimen.odds import YuimenForecaster
from rules.yuimen.round import step
from rules.yuimen.sample import SAMPLE
from rules.yuimen.sheet import Options, Sheet, Start
from rules.yuimen.state import STATES, Agenda, Fight, Fighter, Slot, Status

# The text calls a round a "tour": listing the engine's heading here gives it this game's French.
_ROUND = _("Round {round}")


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
    forecaster = YuimenForecaster()

    def step(self, fight: Fight) -> Flow[None]:
        return step(fight)

    def slots(self, fight: Fight) -> list[Slot]:
        return fight.agenda.slots

    def skip(self, fight: Fight) -> None:
        if fight.agenda.phase == "declare":
            fight.agenda.phase = "act"
        else:
            super().skip(fight)

    def enter(self, sheet: Sheet, start: Start) -> Status:
        hp = _capped(start.hp, sheet.hp)
        return Status(
            hp=hp,
            state="dead" if start.dead else "active" if hp else "out",
            mana=_capped(start.mana, sheet.mana),
            ki=_capped(start.ki, sheet.ki),
            surprised=start.surprised,
            broken=list(start.broken),
            drunk=dict(start.drunk),
        )

    def carry(self, fighter: Fighter) -> Start:
        status, sheet = fighter.status, fighter.sheet
        return Start(
            hp=status.hp if status.hp < sheet.hp else None,
            mana=status.mana if status.mana < sheet.mana else None,
            ki=status.ki if status.ki < sheet.ki else None,
            dead=status.state == "dead",
            broken=status.broken + status.breaking,
            drunk=status.drunk,
        )

    def rest(self, sheet: Sheet, start: Start, days: int) -> Start:
        # The text says nothing of rest. We refill the pools, and mend and refill nothing else.
        return start if start.dead else Start(broken=start.broken, drunk=start.drunk)

    def join(self, fight: Fight, fighter: Fighter) -> None:
        if fight.agenda.phase == "act":
            fight.agenda.slots.append(Slot(fighter.id))

    def settle(self, fight: Fight, fighter: Fighter) -> None:
        status, sheet = fighter.status, fighter.sheet
        status.hp = _capped(status.hp, sheet.hp)
        status.mana = _capped(status.mana, sheet.mana)
        status.ki = _capped(status.ki, sheet.ki)
        if status.state in {"active", "out"}:
            status.state = "active" if status.hp else "out"

    def phases(self, fight: Fight) -> tuple[Sequence[Text], int]:
        return (_("Declare"), _("Act")), int(fight.agenda.phase == "act")

    def gauges(self, fighter: Fighter) -> list[Gauge]:
        status, sheet = fighter.status, fighter.sheet
        gauges = [
            Gauge("hp", _("Hit points"), status.hp, sheet.hp),
            Gauge("mana", _("Mana"), status.mana, sheet.mana),
            Gauge("ki", _("Ki"), status.ki, sheet.ki),
        ]
        return [gauge for gauge in gauges if gauge.maximum]

    def intent(self, fight: Fight, fighter: Fighter) -> Label | None:
        turn = next((slot.turn for slot in fight.agenda.slots if slot.who == fighter.id), None)
        return declare.describe(fight, fighter, turn) if turn else None

    def tags(self, fight: Fight, fighter: Fighter) -> list[Note]:
        status = fighter.status
        conditions = [(status.surprised, _("Surprised")), (status.fallen or status.falling, _("Fallen"))]
        broken = [_("Broken: {item}", item=item) for item in status.broken + status.breaking]
        return [Note(text, EVERYONE) for text in [text for holds, text in conditions if holds] + broken]

    def derived(self, sheet: Sheet, options: Options) -> list[Figure]:
        sums = [totals.sheet_parts(sheet, options, stat) for stat in totals.STATS]
        return [Figure(parts[0].label, sum(part.value for part in parts), working(parts)) for parts in sums]

    def report(self, fight: Fight, fighter: Fighter) -> dict[str, Json]:
        return {"mana": fighter.status.mana, "ki": fighter.status.ki}


def _capped(value: int | None, maximum: int) -> int:
    return maximum if value is None else max(0, min(value, maximum))
