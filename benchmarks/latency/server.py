"""`riposte serve` in a process of its own, with the benchmark's routes added."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class Server:
    pid: int
    port: int

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"

    def resident_kb(self) -> int:
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.pid)]))


@contextmanager
def running() -> Iterator[Server]:
    """On the data folder that the environment names."""
    checkout = Path(__file__).resolve().parents[2]
    command = [sys.executable, "-m", __name__]
    with subprocess.Popen(command, cwd=checkout, stdout=subprocess.PIPE, text=True) as process:
        try:
            greeting = re.search(r":(\d+)/", process.stdout.readline() if process.stdout else "")
            if greeting is None:
                raise SystemExit("The benchmark's server did not start.")
            yield Server(process.pid, int(greeting[1]))
        finally:
            process.kill()


if __name__ == "__main__":
    from tabletop import cli, settings
    from tabletop.cli import _site

    settings.ROOT_URLCONF = "benchmarks.latency.routes"
    # The two servers share a database, but never a table, so neither needs the other's pushes.
    vars(_site)["sole_server"] = nullcontext
    sys.exit(cli.main(["serve", "--port", "0"]))
