"""The process that plays the fights. It reads a job, then writes a line of progress a few times a second.

It knows nothing of Django or of the database. When its server has gone, its next line ends it.
"""

import os
import signal
import sys
import time
from collections.abc import Iterator

import msgspec
from msgspec import Struct

from rules.engine.abilities.library import Library, is_library
from rules.engine.game import game_of
from rules.engine.play import checkpoint
from rules.engine.simulation.simulator import Simulator
from rules.engine.simulation.tally import Tally
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import SheetVersion
from rules.engine.state.terrain import Terrain
from rules.registry import GAMES

SECONDS_BETWEEN_REPORTS = 0.25
NICENESS = 10


class Job(Struct, frozen=True):
    system: str
    start: msgspec.Raw
    sheets: dict[str, msgspec.Raw]
    fights: int
    most_turns: int
    seed: int
    terrain: Terrain | None = None

    @classmethod
    def of(cls, fight: AnyFight, *, fights: int, most_turns: int, seed: int) -> "Job":
        sheets = {key: msgspec.Raw(version.json) for key, version in fight.versions.items()}
        start, terrain = msgspec.Raw(checkpoint.save(fight)), fight.board.terrain if fight.board else None
        return cls(game_of(fight).id, start, sheets, fights, most_turns, seed, terrain)

    def load(self) -> AnyFight:
        game = GAMES[self.system]
        versions = {
            key: SheetVersion(
                msgspec.json.decode(sheet, type=Library if is_library(bytes(sheet)) else game.sheet_type)
            )
            for key, sheet in self.sheets.items()
        }
        terrains = {self.terrain.key: self.terrain}.__getitem__ if self.terrain else None
        return checkpoint.load(game, bytes(self.start), versions.__getitem__, terrains)


class Report(Struct, frozen=True):
    tally: Tally = msgspec.field(default_factory=Tally)
    progress: float = 0


def reports(job: Job) -> Iterator[Report]:
    """The cap on work is looked at between fights: cutting one short would favour the short ones."""
    simulator, due = Simulator(job.load(), job.seed, mapped=True), 0.0
    tally = simulator.tally
    while (progress := max(tally.fights / job.fights, simulator.turns / job.most_turns)) < 1:
        for _round in simulator.rounds():
            if time.monotonic() >= due:
                due = time.monotonic() + SECONDS_BETWEEN_REPORTS
                yield Report(tally, progress)
    yield Report(tally, 1)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        os.nice(NICENESS)
    for report in reports(msgspec.json.decode(sys.stdin.buffer.read(), type=Job)):
        sys.stdout.buffer.write(msgspec.json.encode(report) + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
