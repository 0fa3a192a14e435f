"""Fight scripts: a whole fight fixed in TOML, with its sheets, declarations, answers and dice."""

import tomllib
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Any, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from rules.engine.abilities.checking import read_abilities
from rules.engine.abilities.library import version_of
from rules.engine.game import AnyGame, game_of
from rules.engine.play.edits import Recruit, enlist
from rules.engine.scripts.maps import MapWords, terrain_of
from rules.engine.state.fight import AnyFight, Board, Fight
from rules.engine.state.layout import USUAL_METRES, Layout
from rules.engine.state.terrain import Range
from rules.engine.steps.prompts import Question, Throw
from rules.engine.values.fields import Json
from rules.engine.values.geometry import Cell
from rules.engine.values.schema import Name, Record
from rules.engine.values.text import Refusal, Text, _
from rules.engine.values.validation import convert

T = TypeVar("T")
GM = "GM"


class ScriptError(Refusal):
    """The script itself is wrong, as opposed to a declaration in it."""


class Combatant(Record, frozen=True):
    name: Name
    side: Name
    sheet: dict[str, Json] = {}
    start: dict[str, Json] = {}
    turns: list[list[Json]] = []
    answers: dict[str, list[Json]] = {}
    dice: dict[str, list[int]] = {}
    at: Cell | None = None
    light: Range = 0
    dark_sight: Range | None = None


class GameMaster(Record, frozen=True):
    answers: dict[str, list[Json]] = {}


class Expectation(Record, frozen=True):
    order: list[list[str]] | None = None
    combatants: dict[str, dict[str, Json]] = {}
    refused: str | None = None


class Script(Record, frozen=True):
    system: str
    combatant: Annotated[list[Combatant], Meta(min_length=1)]
    rounds: Annotated[int, Meta(ge=0, le=10_000)] | None = None
    options: dict[str, Json] = {}
    ability: list[Json] = []
    gm: GameMaster = GameMaster()
    expect: Expectation | None = None
    map: MapWords | None = None

    @property
    def last_round(self) -> int:
        if self.rounds is not None:
            return self.rounds
        return max(1, *(len(combatant.turns) for combatant in self.combatant))


def read_script(source: str, open_map: Callable[[str], Json] | None = None) -> Script:
    """`open_map` gives what `riposte convert` prints of a map's file."""
    try:
        table = tomllib.loads(source)
    except (ValueError, RecursionError) as error:
        raise ScriptError(_("This is not valid TOML: {cause}.", cause=str(error))) from None
    script = _convert(table, Script, _("The script"))
    if script.map is None or not script.map.file:
        return script
    if open_map is None:
        raise ScriptError(_("A map’s file cannot be opened from here."))
    return replace(script, map=script.map.over(_convert(open_map(script.map.file), MapWords, _("The map"))))


def set_up(script: Script, games: Mapping[str, AnyGame]) -> AnyFight:
    """The fight before its first round. Each fighter's id is its name."""
    if script.system not in games:
        raise ScriptError(
            _("Unknown system “{system}”. Known: {known}.", system=script.system, known=list(games))
        )
    game = games[script.system]
    fight: AnyFight = Fight(
        game, _convert(script.options, game.options_type, _("The options")), game.agenda_type()
    )
    try:
        fight.library = version_of(read_abilities(game.abilities, script.ability))
    except Refusal as refusal:
        raise ScriptError(refusal.reason) from None
    for combatant in script.combatant:
        name = combatant.name
        if name in fight.fighters:
            raise ScriptError(_("Two combatants are named “{name}”.", name=name))
        sheet = _convert(combatant.sheet, game.sheet_type, _("The sheet of {name}", name=name))
        start = _convert(combatant.start, game.start_type, _("The start of {name}", name=name))
        (fighter,) = enlist(fight, Recruit([name], name, combatant.side, sheet, start))
        fighter.name = name
    if script.map:
        _lay_map(fight, script.map, script.combatant)
    elif placed := next((each for each in script.combatant if each.at), None):
        raise ScriptError(_("{name} has a place, and the script has no map.", name=placed.name))
    return fight


def _lay_map(fight: AnyFight, words: MapWords, combatants: list[Combatant]) -> None:
    terrain = terrain_of(words)
    layout = Layout(terrain.key, dark=words.dark, metres=fight.game.measure.metres or USUAL_METRES)
    fight.board = board = Board(fight, terrain, layout)
    for each in combatants:
        if each.at is None:
            continue
        if board.fitted(fight[each.name], each.at).cell != each.at:
            raise ScriptError(_("{name} does not fit on the map there.", name=each.name))
        layout.places[each.name], layout.carried[each.name] = each.at, each.light
        if each.dark_sight is not None:
            layout.dark_sight[each.name] = each.dark_sight


def _as_at_the_table(fight: AnyFight | None, combatant: Combatant, turn: list[Json]) -> list[Json]:
    if fight is None:
        return turn
    game, fighter = game_of(fight), fight[combatant.name]
    turn = [game.from_script(each, combatant.dice) if isinstance(each, dict) else each for each in turn]
    if (board := fight.board) is None or board.space(fighter) is None:
        return turn
    return [
        game.measure.from_script(board, fighter, each) if isinstance(each, dict) else each for each in turn
    ]


def _convert(table: Json, shape: type[T], what: Text) -> T:
    try:
        return convert(table, shape)
    except Refusal as refusal:
        raise ScriptError(_("{what}: {reason}", what=what, reason=refusal.reason)) from None


class ScriptedReplies:
    """Hands out a script's answers and dice, each once, in the order written."""

    def __init__(self, script: Script, fight: AnyFight | None = None) -> None:
        self._turns = {
            each.name: [_as_at_the_table(fight, each, turn) for turn in each.turns]
            for each in script.combatant
        }
        self._dice = {each.name: _queues(each.dice) for each in script.combatant}
        self._answers = {each.name: _queues(each.answers) for each in script.combatant}
        self._rulings = _queues(script.gm.answers)

    def answer(self, question: Question[Any], name: str, round_number: int) -> tuple[Json] | None:
        """The script's answer, alone in a tuple, or `None` where the default applies."""
        if question.scripted:
            turns = self._turns[name]
            return (question.scripted(turns[round_number - 1] if 0 < round_number <= len(turns) else []),)
        queue = (self._rulings if question.role == "ruling" else self._answers[name]).get(question.kind)
        return (queue.popleft(),) if queue else None

    def faces(self, throw: Throw, name: str) -> list[int]:
        queue = self._dice[name].get(throw.purpose)

        def next_face(sides: int) -> int:
            if not queue:
                raise ScriptError(
                    _("{name} needs another “{purpose}” die.", name=name, purpose=throw.purpose)
                )
            if not 1 <= (face := queue.popleft()) <= sides:
                raise ScriptError(
                    _(
                        "{name} has {face} among the “{purpose}” dice, but a d{sides} shows 1 to {sides}.",
                        name=name,
                        face=face,
                        purpose=throw.purpose,
                        sides=sides,
                    )
                )
            return face

        return throw.dice.throw(next_face)

    def unused(self) -> Iterator[Text]:
        for name, dice in self._dice.items():
            for purpose in filter(dice.get, dice):
                yield _("{name} has “{purpose}” dice left unused.", name=name, purpose=purpose)
        for name, answers in (*self._answers.items(), (GM, self._rulings)):
            for kind in filter(answers.get, answers):
                yield _("{name} has “{kind}” answers left unused.", name=name, kind=kind)


def _queues(lists: Mapping[str, list[T]]) -> dict[str, deque[T]]:
    return {name: deque(items) for name, items in lists.items()}
