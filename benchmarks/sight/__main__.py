"""Time a move, a door, a fog stroke and a new wall, from the GM's POST to the last push rendered.

It fails if one costs over twice as much with ten times the rooms, or if sight more than doubles a move.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks.latency.__main__ import open_site


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.sight", description=__doc__)
    parser.add_argument(
        "maps", nargs="*", type=Path, metavar="MAP", help="Universal VTT files to move on too"
    )
    args = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="riposte-bench-") as data:
        open_site(data)
        # It imports models, which can load only once Django is set up.
        from benchmarks.sight import run

        return 0 if run.report(args.maps) else 1


if __name__ == "__main__":
    sys.exit(main())
