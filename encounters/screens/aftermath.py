"""The GM's card once a fight has ended: its summary, loot, experience, a rest and what comes next."""

from math import ceil

from msgspec import Struct

from encounters.access import GM
from encounters.models import Award, Encounter
from encounters.store import aftermath
from encounters.store.loaded import LoadedFight, Snapshot
from encounters.store.steps import history
from encounters.visibility.lens import Lens, SeenFighter
from rules.engine.gear import COINS
from rules.engine.play import handing
from rules.engine.state import ammunition
from rules.engine.values.cards import Gauge
from rules.engine.values.schema import MAX_NUMBER
from rules.engine.values.text import Label


class Hero(Struct):
    face: SeenFighter
    life: Gauge
    state: Label
    dealt: int
    taken: int
    felled: int
    ammunition: dict[str, int]
    earns: bool
    rested_to: int | None = None


class Loot(Struct):
    key: str
    title: Label
    note: Label
    quantity: int
    is_money: bool


class Aftermath(Struct):
    heroes: list[Hero]
    drafts: list[tuple[int, str]]
    has_rested: bool
    keeps_gear: bool = False
    loot: list[Loot] = []
    has_looted: bool = False
    experience: int = 0
    """For each character: what was awarded, or else what is suggested."""
    is_awarded: bool = False
    experience_hint: Label = ""
    undo: Label = ""
    """What free play would undo next, while something given here can still be taken back."""
    table_step: int = 0


def card(snapshot: Snapshot, lens: Lens) -> Aftermath:
    loaded, fight = snapshot.loaded, snapshot.fight
    given, fights = aftermath.awarded(loaded.encounter), loaded.campaign.encounters
    drafts = fights.filter(stage=Encounter.Stage.SETUP).order_by("pk").values_list("pk", "name")
    shown = Aftermath(_heroes(snapshot, lens), list(drafts), has_rested=Award.REST in given)
    if rules := loaded.game.gear:
        shown.keeps_gear, shown.experience_hint = True, rules.experience_hint
        shown.loot = [
            Loot(each.key, each.title, each.note, each.quantity, each.kind == COINS)
            for each in aftermath.loot_left(fight, given)
        ]
        shown.has_looted = bool(given.keys() - {Award.EXPERIENCE, Award.REST})
        shown.is_awarded = Award.EXPERIENCE in given
        earned = sum(rules.experience(each.sheet) for each in handing.overcome(fight))
        suggested = min(MAX_NUMBER, ceil(earned / (sum(each.earns for each in shown.heroes) or 1)))
        shown.experience = given[Award.EXPERIENCE] or suggested
    if given and (table := fights.filter(stage=Encounter.Stage.FREE).first()):
        _read_the_table(shown, loaded, LoadedFight(table))
    return shown


def _heroes(snapshot: Snapshot, lens: Lens) -> list[Hero]:
    fight, game = snapshot.fight, snapshot.loaded.game
    tally = aftermath.tally(snapshot.loaded.encounter, fight)
    return [
        Hero(
            lens.face(each.id),
            game.gauges(each)[0],
            "" if each.active else game.states[each.status.state],
            tally.dealt[each.id],
            tally.taken[each.id],
            tally.felled[each.id],
            ammunition.remaining(each),
            earns=each.status.state not in {"dead", "destroyed"},
        )
        for each in fight.present
        if each.player
    ]


def _read_the_table(shown: Aftermath, ended: LoadedFight, table: LoadedFight) -> None:
    fighters = table.play.fight.fighters
    for hero in shown.heroes:
        if shown.has_rested and hero.face.id in fighters:
            hero.rested_to = fighters[hero.face.id].status.hp
    if ended.encounter.awards.filter(step__gte=table.encounter.first_step).exists():
        notice = history.next_undo(table.encounter, table.play)
        shown.undo = table.lens(GM).text(notice.summary) if notice and notice.summary else ""
        shown.table_step = table.play.position.step
