"""Play a fight script and print its combat log."""

import argparse
import json
import sys

from encounters.text.markup import MARKUPS, PlainText
from encounters.visibility.cards import see_card
from encounters.visibility.lens import Lens, identities_of
from rules.engine.game import game_of
from rules.engine.scripts.replay import Replay, replay
from rules.engine.scripts.script import Script
from rules.engine.values import phrases
from rules.registry import GAMES
from tabletop.cli import _scripts

AS_EXPECTED, NOT_AS_EXPECTED = 0, 1


def configure(parser: argparse.ArgumentParser) -> None:
    _scripts.configure(parser, formats=MARKUPS)


def run(args: argparse.Namespace) -> int:
    return _scripts.run(args, _replay)


def _replay(args: argparse.Namespace, script: Script) -> int:
    result = replay(script, GAMES)
    lens, plain = Lens(identities_of(result.fight), gm=True), PlainText(game_of(result.fight), args.language)
    if args.format == "json":
        print(json.dumps(_report(result, lens, plain), indent=2))
    else:
        markup = MARKUPS[args.format](game_of(result.fight), args.language)
        print("\n".join(markup.cards(see_card(lens, card) for card in result.cards)).strip())
    return _verdict(script, result, lens, plain)


def _report(result: Replay, lens: Lens, plain: PlainText) -> dict[str, object]:
    refused = None
    if result.refused:
        refused = {"combatant": result.refused[0], "reason": plain.say(lens.text(result.refused[1]))}
    return {"order": result.order, "combatants": result.combatants(), "refused": refused}


def _verdict(script: Script, result: Replay, lens: Lens, plain: PlainText) -> int:
    differences = list(result.differences(script.expect)) if script.expect else []
    complaints = [phrases.refused(*result.refused)] if result.refused else []
    for complaint in complaints + differences:
        print(plain.say(lens.text(complaint)), file=sys.stderr)
    return NOT_AS_EXPECTED if differences or (result.refused and not script.expect) else AS_EXPECTED
