"""What goes from free play into a fight, and back. Each `source` is a copy, which is taken apart."""

from collections.abc import Collection

from msgspec.structs import replace

from rules.engine.board import edits as board_edits
from rules.engine.board.measure import is_fogged
from rules.engine.game import game_of
from rules.engine.state.fight import MAX_FIGHTERS, AnyFight, Board
from rules.engine.state.fighter import PARTY, AnyFighter


def drop(fight: AnyFight, ids: Collection[str]) -> None:
    """Leave no record of them, which only a fight with no agenda allows. Their places on the map are kept."""
    fight.fighters = {who: each for who, each in fight.fighters.items() if who not in ids}
    fight.effects[:] = [
        replace(each, owner="") if each.owner in ids else each for each in fight.effects if each.on not in ids
    ]


def is_out_of_sight(fight: AnyFight, fighter: AnyFighter) -> bool:
    return fighter.side != PARTY and is_fogged(fight, fighter)


def enter_from(fight: AnyFight, source: AnyFight) -> None:
    """Everyone joins as they stand. Those under the fog stay out of it, unless they are the only enemies."""
    able = [each for each in source.present if each.player or each.active]
    in_sight = [each for each in able if not is_out_of_sight(source, each)]
    for fighter in in_sight if len({each.side for each in in_sight if each.active}) > 1 else able:
        fight.fighters[fighter.id] = fighter
        game_of(fight).join(fight, fighter)
    take_effects(fight, source)
    take_map(fight, source)


def take_effects(fight: AnyFight, source: AnyFight) -> None:
    here = {each.id for each in fight.present}
    effects = (each if each.owner in here else replace(each, owner="") for each in source.effects)
    fight.effects += [each for each in effects if each.on in here and each not in fight.effects]


def take_map(fight: AnyFight, source: AnyFight) -> None:
    if source.board:
        fight.board = Board(fight, source.board.terrain, source.board.layout)


def place_by_the_party(fight: AnyFight, fighters: list[AnyFighter]) -> None:
    if board := fight.board:
        middle = board.terrain.columns // 2, board.terrain.rows // 2
        around = next((space.cell for each, space in board.tokens() if each.player), middle)
        board_edits.place_near(board, [each for each in fighters if board.space(each) is None], around)


def return_from(table: AnyFight, source: AnyFight) -> None:
    """Wounds, the map and effects with no end stay. So do the fallen who have a token."""
    game = game_of(table)
    dismissed = {each.id for each in table.fighters.values() if each.gone and not each.player}
    drop(table, dismissed | {each.id for each in source.present})
    staying = [
        each
        for each in source.present
        if each.player or each.active or (source.board and source.board.space(each))
    ]
    for fighter in sorted(staying, key=lambda each: not each.player)[: MAX_FIGHTERS - len(table.present)]:
        status = game.enter(fighter.sheet, game.carry(fighter))
        if not fighter.player:
            status.state = fighter.status.state
        table.fighters[fighter.id] = replace(fighter, status=status, last={}, narration="")
    source.effects[:] = [
        replace(each, first_round=0)
        for each in source.effects
        if each.last_round is None and not game.abilities.ends_with_the_fight(each)
    ]
    take_effects(table, source)
    if source.board and table.board and source.board.terrain.key == table.board.terrain.key:
        source.board.layout.places = table.board.layout.places | source.board.layout.places
    take_map(table, source)
    if table.board:
        layout = table.board.layout
        layout.places = {who: cell for who, cell in layout.places.items() if who in table.fighters}
