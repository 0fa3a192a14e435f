"""What the GM and the players do on the map."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import partial

from django.db import transaction
from django.http import QueryDict

from encounters.access import GM, SPECTATOR, Viewer
from encounters.commands import roster
from encounters.commands.running import require
from encounters.models import Encounter
from encounters.realtime import groups, streams
from encounters.screens import prompts, questions
from encounters.screens.forms.reading import cells
from encounters.screens.map import sectors
from encounters.store.loaded import LoadedFight
from encounters.store.locked import LockedFight
from encounters.store.maps import library, limits, move_requests, plans, saved_maps
from encounters.store.maps.plans import Plan
from encounters.text import typed
from rules.engine.board import edits
from rules.engine.play import roaming
from rules.engine.state.fight import AnyFight, Board
from rules.engine.state.fighter import AnyFighter
from rules.engine.state.layout import OFF_THE_MAP
from rules.engine.state.ledger import Answer
from rules.engine.values.geometry import Cell, Space, between
from rules.engine.values.text import Refusal, Text, _

Run = Callable[[LockedFight, Viewer, QueryDict], None]


def undoable(change: Callable[[Board, QueryDict], None], summary: Text) -> Run:
    """Make a change to the board a step that can be undone."""

    def run(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
        require(locked, *Encounter.OPEN)

        def apply(fight: AnyFight) -> Text:
            change(edits.board_of(fight), data)
            return summary

        locked.play.edit(apply)

    return run


def _who(board: Board, data: QueryDict) -> AnyFighter:
    return roster.present(board.fight, str(data.get("who", "")))


def cell(board: Board, data: QueryDict, name: str) -> Cell:
    found = cells(data, name, 1)
    if not found or not board.terrain.holds(Space(*found[0])):
        raise Refusal(OFF_THE_MAP)
    return found[0]


def lay(
    locked: LockedFight, plan: Plan, tiles: Mapping[Cell, bytes], *, fogged: bool, sight: bool = False
) -> None:
    require(locked, *Encounter.OPEN)
    keep_the_building(locked)
    terrain = saved_maps.store(locked.encounter, plan, tiles)
    locked.play.edit(partial(edits.lay_map, terrain=terrain, fogged=fogged, sight=sight, dark=plan.dark))


def keep_the_building(locked: LockedFight) -> None:
    """Before a map is put away, its copy in the library takes the walls and lights that it was given."""
    if board := locked.play.fight.board:
        plan = saved_maps.plan_of(locked.encounter, board.terrain.key)
        if board.layout.walls or board.layout.lights is not None or board.layout.dark != plan.dark:
            library.revise(locked.campaign, plan, plan.as_built(board))


def blank(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    columns, rows = (typed.required_integer(data, name, 1, limits.MAX_CELLS) for name in ("columns", "rows"))
    lay(locked, Plan(columns, rows), {}, fogged=False)


def line_up(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    def regrid(fight: AnyFight) -> None:
        board = edits.board_of(fight)
        picture = saved_maps.picture(locked.encounter.pk, board.terrain.key)
        if picture is None or board.has_walls:
            raise Refusal(_("This map has no grid to line up."))
        across = typed.number(data, "across", 1, limits.MAX_CELLS) or picture.frame.width
        left, top = ((typed.number(data, name, -100, 100) or 0) / 100 for name in ("left", "top"))
        plan = plans.lined_up(picture, across, left, top)
        library.revise(locked.campaign, saved_maps.plan_of(locked.encounter, board.terrain.key), plan)
        edits.regrid(board, saved_maps.store(locked.encounter, plan))

    require(locked, *Encounter.OPEN)
    locked.play.edit(regrid)


def scale(board: Board, data: QueryDict) -> None:
    if board.fight.game.measure.metres:
        raise Refusal(_("This game’s rules set the size of a cell."))
    if not (metres := typed.number(data, "metres", 0, 10_000)):
        raise Refusal(_("Give the side of a cell in metres."), "metres")
    board.layout.metres = metres


def remove(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    def take_away(board: Board, data: QueryDict) -> None:
        board.fight.board = None

    keep_the_building(locked)
    undoable(take_away, _("The map is taken away"))(locked, viewer, data)


def place(board: Board, data: QueryDict) -> None:
    edits.place(board, _who(board, data), cell(board, data, "to"))


def shift(board: Board, data: QueryDict) -> None:
    """Several tokens, which keep their formation."""
    right, down = (typed.required_integer(data, name) for name in ("right", "down"))
    for who in dict.fromkeys(str(data.get("who", "")).split()):
        if space := board.space(fighter := roster.present(board.fight, who)):
            edits.place(board, fighter, (space.x + right, space.y + down))


def gather(board: Board, data: QueryDict) -> None:
    """One fighter, or with none named all who have no token yet."""
    newcomers = [each for each in board.fight.present if board.space(each) is None]
    placed = [_who(board, data)] if data.get("who") else newcomers
    edits.place_near(board, placed, cell(board, data, "around"))
    edits.shut_eyes(board, placed)


def lift(board: Board, data: QueryDict) -> None:
    board.layout.places.pop(_who(board, data).id, None)


def resize(board: Board, data: QueryDict) -> None:
    edits.resize(board, _who(board, data), typed.required_integer(data, "by"))


def door(board: Board, data: QueryDict) -> None:
    edits.set_door(board, typed.required_integer(data, "door"), closed=bool(data.get("closed")))


def fog(board: Board, data: QueryDict) -> None:
    match data.get("shape"):
        case "all":
            painted = between((0, 0), (board.terrain.columns - 1, board.terrain.rows - 1))
        case "rectangle":
            painted = between(cell(board, data, "from"), cell(board, data, "to"))
        case "room":
            painted = edits.room_at(board, cell(board, data, "to"))
        case _:
            painted = cells(data, "cells", limits.MAX_CELLS**2)
    edits.paint_fog(board, painted, fogged=bool(data.get("fogged")))


def ask(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    require(locked, Encounter.Stage.FREE, *Encounter.UNDER_WAY)
    board = edits.board_of(locked.play.fight)
    mover = own_fighter(locked, viewer, board, data)
    if not mover.active:
        raise Refusal(_("{who} is in no state to move.", who=mover))
    if locked.roaming:
        locked.play.edit(partial(roaming.walk, who=mover.id, path=cells(data, "path")))
    else:
        move_requests.ask(locked.play, board, mover, cells(data, "path"))


def swing(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    """A player names a door by its line as drawn, since its number would count those under the fog."""
    if not locked.roaming:
        raise Refusal(_("During a fight, ask the GM to open or close a door."))
    board = edits.board_of(locked.play.fight)
    if (number := sectors.door_drawn_as(board, str(data.get("line", "")))) is None:
        raise Refusal(edits.NO_DOOR)
    own = [each.id for each in board.fight.present if questions.plays(locked, viewer, each)]
    locked.play.edit(partial(roaming.swing, by=own, door=number, closed=bool(data.get("closed"))))


def grant(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    require(locked, Encounter.Stage.RUNNING)
    move_requests.grant(locked.play, str(data.get("who", "")))


def drop(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    move_requests.drop(locked.play, own_fighter(locked, viewer, edits.board_of(locked.play.fight), data).id)


def own_fighter(loaded: LoadedFight, viewer: Viewer, board: Board, data: QueryDict) -> AnyFighter:
    """The same words for someone else's token as for one that never was."""
    fighter = board.fight.fighters.get(str(data.get("who", "")))
    if fighter is None or fighter.gone or not questions.plays(loaded, viewer, fighter):
        raise Refusal(_("That token is not yours to move."))
    return fighter


def retarget(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    """Aim the action on the card at someone else."""
    require(locked, Encounter.Stage.RUNNING)
    for open_one in locked.play.attempt().asked:
        value = deepcopy(open_one.value)
        actions = value if isinstance(value, list) else [value]
        aimed = next((each for each in actions if isinstance(each, dict) and each.get("target")), None)
        if open_one.question.role == "intention" and not open_one.sealed and aimed:
            fight, asked = locked.play.fight, locked.play.find(open_one.question.key)
            aimed["target"] = roster.present(fight, str(data.get("who", ""))).id
            told = asked.answer or Answer(None, 0)
            value = prompts.as_measured(fight, asked.question, value)
            locked.play.answer(asked, value, narration=told.narration, author=told.author)
            return
    raise Refusal(questions.CLOSED)


def ping(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    """It is not stored. The GM's ping under the fog stays with the GM."""
    board, encounter = edits.board_of(locked.play.fight), locked.encounter
    at = cell(board, data, "at")
    public = encounter.stage != Encounter.Stage.SETUP and (not viewer.is_gm or board.fog.shows(at))
    frame = groups.frame(ping=at, by=viewer.seat.name if viewer.seat else "")
    messages = [
        (groups.stream_group(encounter.pk, streams.stream_of(audience), language), frame)
        for audience in ([GM, SPECTATOR] if public else [GM])
        for language in encounter.languages
    ]
    transaction.on_commit(partial(groups.send, messages), robust=True)


_SUMMARIES = {
    scale: _("The map’s scale changes"),
    shift: _("Tokens are moved"),
    place: _("A token is moved"),
    gather: _("Tokens are placed"),
    lift: _("A token is taken off the map"),
    resize: _("A token changes size"),
    door: _("A door opens or closes"),
    fog: _("The fog changes"),
}

EDITS = {change.__name__: undoable(change, summary) for change, summary in _SUMMARIES.items()}
