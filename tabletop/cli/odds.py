"""Print the exact odds of one attack.

It is a plain attack with the first weapon, and every question takes its default.
Only the script's sheets, starts and options are used.
"""

import argparse
import json

from rules.engine.game import game_of
from rules.engine.odds import charts
from rules.engine.odds.rules import plain_attack
from rules.engine.scripts.script import Script, set_up
from rules.registry import GAMES
from tabletop.cli import _scripts

MAX_BARS = 16
DECIMALS = 12


def configure(parser: argparse.ArgumentParser) -> None:
    _scripts.configure(parser)
    parser.add_argument("--attacker", required=True, metavar="NAME")
    parser.add_argument("--target", required=True, metavar="NAME")


def run(args: argparse.Namespace) -> int:
    return _scripts.run(args, _print_odds)


def _print_odds(args: argparse.Namespace, script: Script) -> int:
    fight = set_up(script, GAMES)
    odds = plain_attack(game_of(fight).odds_rules, fight, args.attacker, args.target).odds(fight)
    if args.format == "json":
        figures = {"hit": odds.hit, "mean_damage": odds.mean_damage, "takes_out": odds.takes_out}
        print(json.dumps({name: round(float(figure), DECIMALS) for name, figure in figures.items()}))
        return 0
    printer = _scripts.Printer(fight, args.language)
    printer.table(charts.duel(args.attacker, args.target), charts.figures(odds))
    printer.chart(charts.DAMAGE, charts.bars(odds.damage, MAX_BARS))
    for notice in game_of(fight).notices(fight.options):
        printer.paragraph(notice)
    return 0
