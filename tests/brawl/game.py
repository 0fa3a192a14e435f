"""The brawl, as the engine sees it."""

from collections.abc import Sequence

from rules.engine.game import Game
from rules.engine.sample import Sample, SampleCharacter
from rules.engine.state.fighter import Status
from rules.engine.state.pools import capped, carried, gauges_of
from rules.engine.steps.prompts import Flow
from rules.engine.steps.rounds import Slot
from rules.engine.values.cards import Figure, Gauge
from rules.engine.values.fields import Json
from rules.engine.values.glossary import Glossary
from rules.engine.values.text import Text, _
from tests.brawl.round import step
from tests.brawl.sheet import Options, Sheet, Start
from tests.brawl.state import Agenda, Fight, Fighter

STATES = {"active": _("Standing"), "out": _("Floored")}
EFFECT_STATS = {"brawn": _("Brawn"), "speed": _("Speed")}
GLOSSARY: Glossary = {
    ("Brawn",): _("Added to the d20 of a punch."),
    ("Bonus",): _("Added to the dice of damage."),
}
SAMPLE = Sample(
    name=_("Last orders"),
    summary=_("Two regulars throw out two sailors."),
    characters=[
        SampleCharacter("Odile", {"hp": 14, "brawn": 4}, player=True),
        SampleCharacter("Bram", {"hp": 12, "brawn": 2, "damage": "1d8"}, player=True),
        SampleCharacter(_("Sailor"), {"hp": 8, "brawn": 1}, copies=2),
    ],
)


class Brawl(Game[Sheet, Status, Agenda, Options]):
    id = "brawl"
    name = _("Tavern brawl")
    sheet_type = Sheet
    start_type = Start
    status_type = Status
    agenda_type = Agenda
    options_type = Options
    states = STATES
    effect_stats = EFFECT_STATS
    sample = SAMPLE
    glossary = GLOSSARY

    def step(self, fight: Fight) -> Flow[None]:
        return step(fight)

    def enter(self, sheet: Sheet, start: Start) -> Status:
        hp = capped(start.hp, sheet.hp)
        return Status(hp=hp, state="active" if hp else "out")

    def carry(self, fighter: Fighter) -> Start:
        return Start(hp=carried(fighter.status.hp, fighter.sheet.hp))

    def join(self, fight: Fight, fighter: Fighter) -> None:
        if fight.round > fight.rounds_done:
            fight.agenda.slots.append(Slot(fighter.id))

    def settle(self, fight: Fight, fighter: Fighter) -> None:
        status = fighter.status
        status.hp = capped(status.hp, fighter.sheet.hp)
        status.state = "active" if status.hp else "out"

    def phases(self, fight: Fight) -> tuple[Sequence[Text], int]:
        return [_("Punches")], 0

    def gauges(self, fighter: Fighter) -> list[Gauge]:
        return gauges_of(fighter, {"hp": _("Grit")})

    def derived(self, sheet: Sheet, options: Options) -> list[Figure]:
        return [Figure(_("Needs on the d20"), options.needed - sheet.brawn)]

    def report(self, fight: Fight, fighter: Fighter) -> dict[str, Json]:
        return {}
