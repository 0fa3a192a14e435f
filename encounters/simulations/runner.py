"""Starts a simulation's process, and carries news between it and the database."""

import logging
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import IO

import msgspec
from django.db import connection
from django.utils import timezone

from encounters.models import Simulation
from encounters.models.simulations import close_orphans, live_runs
from encounters.simulations import worker
from encounters.simulations.worker import Job, Report

logger = logging.getLogger(__name__)

MAX_AT_ONCE = 2
"""Across every server process. The others wait their turn."""
SECONDS_A_BEAT = 0.5

State = Simulation.State


class Runner(Thread):
    """It only waits and writes, so it takes no time from the tables."""

    def __init__(self, run_id: int, job: Job) -> None:
        super().__init__(name=f"simulation-{run_id}", daemon=True)
        self.run_id, self.job, self.latest = run_id, job, Report()

    def run(self) -> None:
        try:
            if self._wait_for_a_turn():
                self._supervise()
        except Exception:
            logger.exception("Simulation %s failed", self.run_id)
            self._save(State.FAILED)
        finally:
            connection.close()

    def _wait_for_a_turn(self) -> bool:
        while True:
            close_orphans()
            if self.run_id in live_runs().order_by("pk").values_list("pk", flat=True)[:MAX_AT_ONCE]:
                return self._save(State.RUNNING)
            if not self._save(State.WAITING):
                return False
            time.sleep(SECONDS_A_BEAT)

    def _supervise(self) -> None:
        with _spawn() as process:
            talk = Thread(target=self._talk, args=(process.stdin, process.stdout), daemon=True)
            talk.start()
            try:
                while talk.is_alive():
                    talk.join(SECONDS_A_BEAT)
                    if not self._save(State.RUNNING):
                        return
            finally:
                process.kill()
                talk.join()
        if self.latest.progress < 1:
            raise ChildProcessError(f"The simulator ended early, with status {process.returncode}.")
        self._save(State.DONE if self.latest.tally.fights == self.job.fights else State.CAPPED)

    def _talk(self, to_worker: IO[bytes], from_worker: IO[bytes]) -> None:
        # A process that is killed may leave its job unread, or half a line.
        with suppress(OSError, msgspec.DecodeError):
            with to_worker:
                to_worker.write(msgspec.json.encode(self.job))
            for line in from_worker:
                self.latest = msgspec.json.decode(line, type=Report)

    def _save(self, state: State) -> bool:
        """False once the run has been cancelled, or its fight deleted."""
        report, mine = self.latest, live_runs().filter(pk=self.run_id)
        result = msgspec.json.encode(report.tally)
        saved = mine.update(state=state, result=result, progress=report.progress, heard_at=timezone.now())
        # The tables need the pool's connections more.
        connection.close()
        return bool(saved)


def _spawn() -> "subprocess.Popen[bytes]":
    # It must import this very copy of Riposte, whatever the working directory holds.
    paths = [str(Path(worker.__file__).parents[2]), os.environ.get("PYTHONPATH", "")]
    return subprocess.Popen(
        [sys.executable, "-P", "-m", worker.__name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, paths))},
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )
