"""Read a file of characters, or a map, and print it as JSON."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from encounters.text.translator import Translator
from rules.engine.values.text import Refusal, Text
from rules.registry import GAMES

CONVERTED, BAD_INPUT = 0, 2


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="characters in any format, or a Universal VTT map"
    )
    parser.add_argument("--system", choices=GAMES, metavar="ID", help=f"for characters: {', '.join(GAMES)}")


def run(args: argparse.Namespace) -> int:
    translator = Translator(GAMES.get(args.system), "en")
    try:
        result = _convert(args.file, translator)
    except OSError as error:
        print(f"{args.file}: {error.strerror}", file=sys.stderr)
        return BAD_INPUT
    except Refusal as refusal:
        print(f"{args.file}: {translator.say(refusal.reason)}", file=sys.stderr)
        return BAD_INPUT
    print(json.dumps(result, indent=2))
    return CONVERTED


def _convert(path: Path, translator: Translator) -> dict[str, Any]:
    # Imported here, so that the other commands start without the spreadsheet library.
    from encounters.imports.formats import recognition
    from encounters.maps import uvtt
    from encounters.store.maps import limits

    with path.open("rb") as file:
        data = file.read(max(recognition.MAX_MEGABYTES, limits.MAX_MEGABYTES) * 2**20 + 1)
    if uvtt.is_map(path.name, data):
        return {"map": uvtt.convert(data, path.name)}
    if not (game := translator.game):
        raise Refusal(Text("This is not a map. For characters, name their game with --system."))
    reading = recognition.read(game, data)
    warnings = [translator.say(warning) for warning in reading.warnings]
    warnings += [
        f"{each.name}: {translator.say(warning)}" for each in reading.drafts for warning in each.warnings
    ]
    characters = [{"name": each.name, "system": game.id, "sheet": each.sheet} for each in reading.drafts]
    return {"characters": characters, "warnings": warnings}
