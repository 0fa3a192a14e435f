"""Checks on screen: what a player can tap, the button that a call puts on a phone, and the GM's card."""

from collections import defaultdict

from msgspec import Struct

from encounters.store.loaded import LoadedFight, Snapshot
from encounters.visibility.lens import Lens, SeenFighter
from rules.engine import checks
from rules.engine.game import game_of
from rules.engine.play import calls
from rules.engine.state.calls import Call
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import AnyFighter
from rules.engine.values.text import Label, Text


class Tap(Struct):
    trait: str
    label: Label
    figure: Label = ""


class Group(Struct):
    title: Text
    taps: list[Tap]
    folded: bool = False


class Asked(Struct):
    who: SeenFighter
    tap: Tap
    blind: bool
    own_dice: bool


class Line(Struct):
    who: SeenFighter
    total: int | None
    outcome: Text | None
    opposes_with: Label

    @property
    def succeeds(self) -> bool:
        return self.outcome == checks.SUCCESS


class CallCard(Struct):
    call: Call
    lines: list[Line]
    waiting: bool


def taps(loaded: LoadedFight, fight: AnyFight, lens: Lens, fighter: AnyFighter) -> list[Group]:
    rules, groups = loaded.game.checks, defaultdict(list)
    for trait in rules.traits(fight, fighter):
        groups[trait.group].append(Tap(trait.id, trait.label, rules.figure(fight, fighter, trait.id)))
    for deed in rules.deeds(fight, fighter) if loaded.roaming else ():
        groups[deed.group].append(Tap(deed.id, lens.text(deed.label)))
    shown = [Group(title, each, folded=title == checks.UNTRAINED) for title, each in groups.items()]
    return sorted(shown, key=lambda group: group.folded)


def askable(fight: AnyFight) -> dict[str, checks.Trait]:
    """Every trait that someone here has. The party's spelling of a skill comes first."""
    rules, found = game_of(fight).checks, dict[str, checks.Trait]()
    sheets = {each.version.key: each for each in sorted(fight.present, key=lambda each: not each.player)}
    for fighter in sheets.values():
        for trait in rules.traits(fight, fighter):
            group = checks.SKILLS if trait.group == checks.UNTRAINED else trait.group
            found.setdefault(trait.id.casefold(), checks.Trait(trait.id, trait.label, group))
    return {trait.id: trait for trait in found.values()}


def asked_of(snapshot: Snapshot, lens: Lens) -> list[Asked]:
    """It holds neither the difficulty nor the opponent."""
    loaded, fight = snapshot.loaded, snapshot.fight
    return [
        Asked(
            lens.face(fighter.id),
            Tap(
                *call.asks_of(fighter.id),
                loaded.game.checks.figure(fight, fighter, call.asks_of(fighter.id)[0]),
            ),
            blind=call.audience != "open",
            own_dice=call.audience == "open" and fighter.id in loaded.play.attendance.own_dice,
        )
        for call in fight.calls
        for fighter in calls.awaited(fight, call)
        if fighter.id in lens.own and (loaded.running or loaded.roaming)
    ]


def cards(snapshot: Snapshot, lens: Lens) -> list[CallCard]:
    fight = snapshot.fight

    def line(call: Call, who: str) -> Line:
        total = call.results[who].total if who in call.results else None
        opposes_with = call.opposing_label if who == call.opponent else ""
        return Line(lens.face(who), total, calls.outcome(fight, call, who), opposes_with)

    return [
        CallCard(
            call,
            [line(call, who) for who in call.rollers if lens.sees(who)],
            bool(calls.awaited(fight, call)),
        )
        for call in fight.calls
        if snapshot.loaded.running or snapshot.loaded.roaming
    ]
