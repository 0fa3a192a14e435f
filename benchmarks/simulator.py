"""The simulator's fights a second, and how the cost of a round grows from 8 to 80 combatants.

It fails if a combatant's round costs over a quarter more among 80 than among 8.
"""

import argparse
import cProfile
import pstats
import sys
from itertools import cycle
from statistics import median
from time import process_time

import msgspec

from rules.engine.game import AnyGame
from rules.engine.play.edits import Recruit, enlist
from rules.engine.sample import SampleCharacter, in_words
from rules.engine.simulation.simulator import Simulator
from rules.engine.state.fight import AnyFight, Fight
from rules.engine.state.fighter import PARTY
from rules.registry import GAMES

SIZES = (8, 20, 40, 80)
ROUNDS = 3
TURNS_A_BATCH = 960
FIGHTS_A_BATCH = 40
REPEATS = 9
MAX_GROWTH = 1.25


def _fight(game: AnyGame, cast: list[tuple[SampleCharacter, str]]) -> AnyFight:
    fight: AnyFight = Fight(game, game.options_type(), game.agenda_type())
    for place, (character, side) in enumerate(cast):
        name, sheet, start = (
            in_words(each, lambda text: text.key)
            for each in (character.name, character.sheet, character.start)
        )
        sheet, start = msgspec.convert(sheet, game.sheet_type), msgspec.convert(start, game.start_type)
        enlist(fight, Recruit([f"f{place}"], name, side, sheet, start))
    return fight


def sample(game: AnyGame) -> AnyFight:
    characters = [each for each in game.sample.characters for _copy in range(each.copies)]
    return _fight(game, [(each, PARTY if each.player else "foes") for each in characters])


def crowd(game: AnyGame, size: int) -> AnyFight:
    """Two of the sample's heroes against two of its enemies, repeated, so that every size has one mix."""
    heroes = [each for each in game.sample.characters if each.player][:2]
    enemies = [each for each in game.sample.characters if not each.player][:2]
    sides = ((PARTY, cycle(heroes)), ("foes", cycle(enemies)))
    return _fight(game, [(next(cast), side) for side, cast in sides for _place in range(size // 2)])


def _seconds(simulator: Simulator, fights: int) -> float:
    start = process_time()
    simulator.run(fights)
    return process_time() - start


def _microseconds_a_turn(fight: AnyFight, seed: int) -> float:
    simulator = Simulator(fight, seed, ROUNDS)
    return 1e6 * _seconds(simulator, TURNS_A_BATCH // ROUNDS // len(fight.fighters)) / simulator.turns


def measure(game: AnyGame) -> bool:
    crowds = [crowd(game, size) for size in SIZES]
    # The sizes take turns, so that a busy moment weighs on them all.
    batches = [[_microseconds_a_turn(each, seed) for each in crowds] for seed in range(REPEATS)]
    growth = median(batch[-1] / batch[0] for batch in batches)
    costs = "".join(f"{median(column):6.0f}" for column in zip(*batches, strict=True))
    simulator = Simulator(fight := sample(game), seed=0)
    rate = FIGHTS_A_BATCH / median(_seconds(simulator, FIGHTS_A_BATCH) for _repeat in range(REPEATS))
    shape = f"{len(fight.fighters)} combatants, {simulator.tally.mean_rounds:.1f} rounds"
    print(f"{game.id:8}{costs}{growth:8.2f}{rate:10.0f}  ({shape})")
    return growth <= MAX_GROWTH


def profile() -> None:
    with cProfile.Profile() as profiler:
        for game in GAMES.values():
            Simulator(sample(game), seed=0).run(100)
    pstats.Stats(profiler).strip_dirs().sort_stats("tottime").print_stats(25)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.simulator", description=__doc__)
    parser.add_argument("--profile", action="store_true", help="show where the time goes instead")
    if parser.parse_args().profile:
        profile()
        return 0
    print("CPU microseconds for one combatant's round, by size; then the sample fight")
    print(f"{'game':8}{''.join(f'{size:6}' for size in SIZES)}{'80 / 8':>8}{'fights/s':>10}")
    within_bounds = [measure(game) for game in GAMES.values()]
    return 0 if all(within_bounds) else 1


if __name__ == "__main__":
    sys.exit(main())
