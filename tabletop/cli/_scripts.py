"""What the commands that read a fight script share."""

import argparse
import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from textwrap import fill, indent

from encounters.imports.formats.decoding import text_of
from encounters.maps import uvtt
from encounters.text.catalogue import LANGUAGES
from encounters.text.markup import PlainText
from encounters.visibility.lens import Identity, Lens, identities_of
from rules.engine.game import game_of
from rules.engine.odds.charts import Bar
from rules.engine.scripts.script import Script, read_script
from rules.engine.state.fight import AnyFight
from rules.engine.values.fields import Json
from rules.engine.values.text import Label, Refusal, _
from rules.registry import GAMES

BAD_SCRIPT = 2

_BAR_WIDTH = 40
_LINE_WIDTH = 78


def configure(parser: argparse.ArgumentParser, formats: Iterable[str] = ("text",)) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a fight script, in TOML")
    parser.add_argument("--format", choices=[*formats, "json"], default="text")
    parser.add_argument("--language", choices=LANGUAGES, default=LANGUAGES[0])


def run(args: argparse.Namespace, command: Callable[[argparse.Namespace, Script], int]) -> int:
    """Give a command its script, and report in a sentence whatever is wrong with it."""
    try:
        data = args.file.read_bytes()
    except OSError as error:
        print(f"{args.file}: {error.strerror}", file=sys.stderr)
        return BAD_SCRIPT
    game, names = None, Lens({}, gm=True)
    try:
        script = read_script(text_of(data), partial(_open_map, args.file.parent))
        game = GAMES.get(script.system)
        names = Lens({each.name: Identity(each.name, each.side) for each in script.combatant}, gm=True)
        return command(args, script)
    except Refusal as refusal:
        reason = PlainText(game, args.language).say(names.text(refusal.reason))
        print(f"{args.file}: {reason}", file=sys.stderr)
        return BAD_SCRIPT


def _open_map(folder: Path, name: str) -> Json:
    try:
        return uvtt.convert((folder / name).read_bytes(), name)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise Refusal(_("The map “{name}” cannot be read: {cause}.", name=name, cause=cause)) from None


class Printer:
    """Prints messages about a fight, for people."""

    def __init__(self, fight: AnyFight, language: str) -> None:
        self._lens, self._plain = Lens(identities_of(fight), gm=True), PlainText(game_of(fight), language)

    def say(self, message: Label) -> str:
        return self._plain.say(self._lens.text(message))

    def table(self, title: Label, rows: Iterable[Iterable[Label]]) -> None:
        cells = [[self.say(cell) for cell in row] for row in rows]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        print(self.say(title))
        for row in cells:
            print("  " + "  ".join(map(str.ljust, row, widths)).rstrip())
        print()

    def paragraph(self, message: Label, margin: str = "") -> None:
        print(indent(fill(self.say(message), _LINE_WIDTH), margin), end="\n\n")

    def chart(self, title: Label, bars: Iterable[Bar]) -> None:
        self.table(title, [(bar.label, bar.chance, "#" * round(bar.height * _BAR_WIDTH)) for bar in bars])
