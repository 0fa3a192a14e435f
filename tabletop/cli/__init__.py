"""The `riposte` command.

Each public module of this package is a subcommand. It has `configure(parser)` and `run(args) -> int`,
and the first line of its docstring is its help. Importing one must not set Django up.
"""

import argparse
import gc
import importlib
import io
import pkgutil
import sys
from collections.abc import Sequence
from importlib import metadata

# At Python's own threshold, looking for garbage slows every start and every command.
ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000


class Failure(Exception):
    """Something the user can put right. It is shown as a sentence, with no traceback."""


def version() -> str:
    try:
        return metadata.version("riposte-vtt")
    except metadata.PackageNotFoundError:
        return "(not installed)"


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="riposte", description="A self-hosted virtual tabletop.")
    parser.add_argument("--version", action="version", version=f"riposte {version()}")
    subcommands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for found in pkgutil.iter_modules(__path__):
        if not found.name.startswith("_"):
            module = importlib.import_module(f"{__name__}.{found.name}")
            summary = (module.__doc__ or "").partition("\n")[0]
            subcommand = subcommands.add_parser(found.name, help=summary, description=module.__doc__)
            module.configure(subcommand)
            subcommand.set_defaults(run=module.run)
    return parser


def print_any_text() -> None:
    """Redirected on Windows, output would be in a code page that lacks “−” and most of the world's names."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def main(argv: Sequence[str] | None = None) -> int:
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    print_any_text()
    args = build_parser().parse_args(argv)
    try:
        status: int = args.run(args)
    except Failure as failure:
        print(f"riposte: {failure}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return status
