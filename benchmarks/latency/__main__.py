"""Time a Confirm from its POST to the last of seven sockets, on servers of its own on loopback."""

import argparse
import json
import os
import tempfile

from tabletop.cli import _site, serve


def count(text: str) -> int:
    if not (text.isdecimal() and int(text) >= 1):
        raise argparse.ArgumentTypeError("it must be a whole number above zero")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.latency", description=__doc__)
    parser.add_argument("--json", action="store_true", help="print only the medians")
    parser.add_argument("--turns", type=count, default=20, help="of six Confirms a case (default: 20)")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="riposte-bench-") as data:
        open_site(data)
        # These import models, which can load only once Django is set up.
        from benchmarks.latency import report, run

        plan = run.Plan(args.turns, clicks=0) if args.json else run.Plan(args.turns)
        results = run.measure(plan)
    print(json.dumps(report.medians(results)) if args.json else "\n".join(report.lines(plan, results)))


def open_site(data: str) -> None:
    """Never the developer's own data or servers. The benchmark's servers inherit this environment."""
    for name in list(os.environ):
        if name.startswith("RIPOSTE_") or name in {"DATABASE_URL", "REDIS_URL"}:
            del os.environ[name]
    # Raised rather than turned off, so that commands still pay for being counted.
    os.environ["RIPOSTE_RATE_LIMITS"] = "1000"
    os.environ["RIPOSTE_DAILY_COPIES"] = "0"
    _site.open_site(data)
    serve.raise_open_file_limit()


if __name__ == "__main__":
    main()
