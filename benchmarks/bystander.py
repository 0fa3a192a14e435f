"""Time one table's commands while a large campaign is exported, imported and deleted on the same server."""

import argparse
import tempfile
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from time import perf_counter, sleep
from typing import Any

import requests

from benchmarks.latency import server
from benchmarks.latency.__main__ import count, open_site

SECONDS_BETWEEN_COMMANDS = 0.05
QUIET_SECONDS = 3
CSRF_TOKEN = "b" * 32


class Browser:
    def __init__(self, url: str, cookies: Mapping[str, str]) -> None:
        self.url, self.session = url, requests.Session()
        self.session.trust_env = False
        self.session.cookies.update({**cookies, "csrftoken": CSRF_TOKEN})
        self.session.headers["X-CSRFToken"] = CSRF_TOKEN

    def send(self, method: str, path: str, **content: Any) -> requests.Response:
        response = self.session.request(method, self.url + path, allow_redirects=False, **content)
        response.raise_for_status()
        return response


def measure(entries: int) -> None:
    # These import models, which can load only once Django is set up.
    from benchmarks.latency import tables
    from encounters.access import GM
    from encounters.models import Checkpoint

    small, large = tables.new_table(), tables.new_table()
    tables.play_on(small, 50)
    tables.give_a_past(large, entries, like=small)
    # They are another fight's, which an import would refuse.
    Checkpoint.objects.filter(encounter=large.encounter_id).delete()
    with server.running() as running:
        bystander, owner = (Browser(running.url, table.cookies[GM]) for table in (small, large))

        def command() -> float:
            start = perf_counter()
            bystander.send("POST", f"/fights/{small.encounter_id}/gm/do/say/", data={"message": "Onward"})
            return 1000 * (perf_counter() - start)

        def during(name: str, work: Callable[[], Any]) -> Any:
            with ThreadPoolExecutor(1) as pool:
                start, working, waits = perf_counter(), pool.submit(work), list[float]()
                while not (waits and working.done()):
                    waits.append(command())
                    sleep(SECONDS_BETWEEN_COMMANDS)
            seconds = perf_counter() - start
            print(f"{name:20}{seconds:8.1f}{len(waits):10}{median(waits):11.0f}{max(waits):12.0f}")
            return working.result()

        command()
        print(f"{entries:,} log entries".ljust(20) + " Seconds  Commands  Median ms  Longest ms")
        during("Quiet", lambda: sleep(QUIET_SECONDS))
        original = f"/campaigns/{large.campaign_id}/"
        files = {"file": during("Export", lambda: owner.send("GET", f"{original}export/")).content}
        copy = during("Import", lambda: owner.send("POST", "/campaigns/import/", files=files))
        during("Delete the campaign", lambda: owner.send("POST", f"{copy.headers['Location']}delete/"))
        during(
            "Delete the fight", lambda: owner.send("POST", f"{original}fights/{large.encounter_id}/delete/")
        )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.bystander", description=__doc__)
    parser.add_argument("--entries", type=count, default=50_000, help="in its log (default: %(default)s)")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="riposte-bench-") as data:
        open_site(data)
        measure(args.entries)


if __name__ == "__main__":
    main()
