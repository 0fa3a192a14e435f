"""Play a fight many times, and print who wins.

Only the script's sheets, starts and options are used. The same seed gives the same result.
"""

import argparse
import json
import secrets
import sys

from rules.engine.game import game_of
from rules.engine.odds.charts import bars, percentage
from rules.engine.scripts.script import Script, set_up
from rules.engine.simulation import report
from rules.engine.simulation.simulator import Simulator
from rules.engine.simulation.tally import Tally
from rules.engine.state.fight import AnyFight
from rules.registry import GAMES
from tabletop.cli import _scripts

MAX_FIGHTS = 1_000_000
MAX_BARS = 20
PROGRESS_WIDTH = 40


def configure(parser: argparse.ArgumentParser) -> None:
    _scripts.configure(parser)
    parser.add_argument("--fights", type=_fights, default=1000, metavar="N", help="default: 1000")
    parser.add_argument("--seed", type=int, metavar="S", help="a whole number (default: a random one)")


def run(args: argparse.Namespace) -> int:
    return _scripts.run(args, _simulate)


def _fights(typed: str) -> int:
    if not (typed.isdecimal() and 1 <= int(typed) <= MAX_FIGHTS):
        raise argparse.ArgumentTypeError(f"give a whole number from 1 to {MAX_FIGHTS}, not “{typed}”")
    return int(typed)


def _simulate(args: argparse.Namespace, script: Script) -> int:
    fight = set_up(script, GAMES)
    seed = secrets.randbelow(10**9) if args.seed is None else args.seed
    simulator = Simulator(fight, seed, mapped=True)
    tally = _with_progress(simulator, args.fights) if sys.stderr.isatty() else simulator.run(args.fights)
    if args.format == "json":
        wins = {side: tally.share(count) for side, count in tally.wins.items()}
        print(json.dumps({"fights": tally.fights, "wins": wins, "mean_rounds": tally.mean_rounds}))
    else:
        _report(fight, tally, seed, _scripts.Printer(fight, args.language))
    return 0


def _with_progress(simulator: Simulator, fights: int) -> Tally:
    tally, line = simulator.tally, ""
    try:
        while tally.fights < fights:
            bar = "#" * (PROGRESS_WIDTH * tally.fights // fights)
            line = f"[{bar:{PROGRESS_WIDTH}}] {tally.fights}/{fights}"
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
            simulator.run(min(fights - tally.fights, 1 + min(fights // 100, 50)))
    finally:
        print("\r" + " " * len(line), end="\r", file=sys.stderr, flush=True)
    return tally


def _report(fight: AnyFight, tally: Tally, seed: int, printer: _scripts.Printer) -> None:
    odds_rules = game_of(fight).odds_rules
    printer.paragraph(report.seeded(tally, seed))
    printer.table(
        report.WINS,
        [
            (
                ending.label,
                percentage(tally.share(ending.count)),
                report.confidence(ending.count, tally.fights),
            )
            for ending in report.endings(tally)
        ],
    )
    printer.chart(report.length(tally), bars(tally.spread, MAX_BARS))
    fates = [
        (fate.name, percentage(tally.share(fate.down)), percentage(tally.share(fate.dead)))
        for fate in tally.fates.values()
    ]
    columns = 3 if odds_rules.fatal_states else 2
    printer.table(report.FATES, [row[:columns] for row in [("", report.DOWN, report.DEAD), *fates]])
    for title, text in ((report.POLICY, odds_rules.policy), (report.IGNORES, odds_rules.ignores)):
        print(printer.say(title))
        printer.paragraph(text, margin="  ")
    for notice in game_of(fight).notices(fight.options):
        printer.paragraph(notice)
