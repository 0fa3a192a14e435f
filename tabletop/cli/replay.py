"""Play a fight script and print its combat log."""

import argparse
import codecs
import json
import sys
from pathlib import Path

from encounters.secrecy.cards import see_card
from encounters.secrecy.lens import Lens, cast_of
from encounters.words.catalogue import LANGUAGES
from encounters.words.markup import MARKUPS, PlainText
from rules.engine import phrases
from rules.engine.replay import Replay, replay
from rules.engine.script import Script, read_script
from rules.engine.text import Refusal
from rules.registry import GAMES

AS_EXPECTED, NOT_AS_EXPECTED, BAD_SCRIPT = 0, 1, 2


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a fight script, in TOML")
    parser.add_argument("--format", choices=[*MARKUPS, "json"], default="text")
    parser.add_argument("--language", choices=LANGUAGES, default=LANGUAGES[0])


def run(args: argparse.Namespace) -> int:
    game = None
    try:
        script = read_script(read_text(args.file))
        game = GAMES.get(script.system)
        result = replay(script, GAMES)
    except OSError as error:
        print(f"{args.file}: {error.strerror}", file=sys.stderr)
        return BAD_SCRIPT
    except Refusal as refusal:
        print(f"{args.file}: {PlainText(game, args.language).say(refusal.reason)}", file=sys.stderr)
        return BAD_SCRIPT
    lens, plain = Lens(cast_of(result.fight), gm=True), PlainText(result.fight.game, args.language)
    if args.format == "json":
        print(json.dumps(_report(result, lens, plain), indent=2))
    else:
        markup = MARKUPS[args.format](result.fight.game, args.language)
        print("\n".join(markup.cards(see_card(lens, card) for card in result.cards)).strip())
    return _verdict(script, result, lens, plain)


def read_text(path: Path) -> str:
    """UTF-8, or what Windows editors save instead."""
    data = path.read_bytes()
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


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
