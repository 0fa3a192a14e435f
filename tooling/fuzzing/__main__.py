"""Feed a reader with spoiled samples. Anything but a result or a refusal is a fault, and so is a hang."""

import argparse
import os
import signal
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import atheris

from tabletop.cli import _site
from tooling.compilation import ROOT
from tooling.fuzzing.mutating import mutate

HANG_SECONDS = 10
OPTIONS = ["-verbosity=0", "-mutate_depth=2", "-max_len=100000", "-entropic_scale_per_exec_time=1"]


class Hang(BaseException):
    pass


def hang(*_details: object) -> None:
    raise Hang


def fuzz(accepts: Callable[[bytes], bool], folder: Path, seconds: int) -> None:
    """It goes on after a fault, and keeps the first input that fails at each line."""
    end, tally, places = time.process_time() + seconds, Counter[str](), set[str]()

    def try_one(data: bytes) -> None:
        signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
        try:
            tally["read" if accepts(data) else "refused"] += 1
        except (Exception, Hang) as error:
            tally["failed"] += 1
            ours = [each for each in traceback.extract_tb(error.__traceback__) if str(ROOT) in each.filename]
            if (
                place := f"{type(error).__name__}-{Path(ours[-1].filename).stem}-{ours[-1].lineno}"
            ) not in places:
                places.add(place)
                (folder / place).write_bytes(data)
                print(folder / place, *traceback.format_exception(error, limit=-4), sep="\n", flush=True)
        signal.setitimer(signal.ITIMER_PROF, 0)
        if time.process_time() > end:
            print(dict(tally), flush=True)
            # libFuzzer never returns.
            os._exit(bool(places))

    signal.signal(signal.SIGPROF, hang)
    atheris.Setup([sys.argv[0], str(folder / "corpus"), *OPTIONS], try_one, custom_mutator=mutate)
    atheris.Fuzz()


def main() -> None:
    with atheris.instrument_imports(include=["rules", "encounters"]):
        _site.set_up(str(ROOT / "build" / "fuzzing" / "data"))
        from tooling.fuzzing.readers import READERS

    parser = argparse.ArgumentParser(prog="python -m tooling.fuzzing", description=__doc__)
    parser.add_argument("reader", choices=READERS)
    parser.add_argument("samples", nargs="*", type=Path, help="more files to start from")
    parser.add_argument("--seconds", type=int, default=180, help="of processor time (default: %(default)s)")
    args = parser.parse_args()
    reader, folder = READERS[args.reader], ROOT / "build" / "fuzzing" / args.reader
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    for number, sample in enumerate([*reader.samples(), *map(Path.read_bytes, args.samples)]):
        (folder / "corpus" / f"sample-{number}").write_bytes(sample)
    fuzz(reader.accepts, folder, args.seconds)


if __name__ == "__main__":
    main()
