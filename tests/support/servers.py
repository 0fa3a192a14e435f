"""Real servers for tests: Riposte, Redis and PostgreSQL, each on a free loopback port."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
import redis

from tooling.compilation import ROOT
from tooling.programs import POSTGRES, REDIS, is_root

LOOPBACK = "127.0.0.1"
RIPOSTE = (sys.executable, "-m", "tabletop")


def require(program):
    return program.find() or pytest.skip(program.advice)


def free_port():
    with socket.create_server((LOOPBACK, 0)) as probe:
        return probe.getsockname()[1]


def wait_for(process, is_ready, log, seconds=60):
    deadline = time.monotonic() + seconds
    while not is_ready():
        if process.poll() is not None or time.monotonic() > deadline:
            pytest.fail(f"{process.args[0]} did not start:\n{log.read_text()}")
        time.sleep(0.05)


class Riposte:
    """`riposte serve` in a process of its own. `host` is the name that its URLs use for loopback."""

    def __init__(self, data, *, host=LOOPBACK, env=None, command=RIPOSTE, cwd=ROOT):
        self.data = Path(data)
        self.host = host
        self.command = command
        self.cwd = cwd
        self.env = {**os.environ, "RIPOSTE_HOSTS": host, "PYTHONUTF8": "1", **(env or {})}
        self.port = 0
        self.process = None
        self._log = None
        self._last_start = 0

    @property
    def url(self):
        return f"http://{self.host}:{self.port}"

    @property
    def direct_url(self):
        """For clients other than the test browser, which alone can resolve `host`."""
        return f"http://{LOOPBACK}:{self.port}"

    @property
    def log(self):
        """Everything it has printed, over all its starts."""
        return self._log.read_text(encoding="utf-8")

    @property
    def sign_in_link(self):
        """The link that the latest start printed, if any."""
        return self._link_in(self.log[self._last_start :])

    def new_sign_in_link(self):
        return self._link_in(self.run("signin").stdout)

    def run(self, *arguments):
        """Run another subcommand on the same data."""
        command = [*self.command, *arguments, "--data", self.data]
        return subprocess.run(
            command, env=self.env, cwd=self.cwd, capture_output=True, text=True, check=False
        )

    def start(self):
        self._log = self._log or self.data.with_name(f"{self.data.name}-{id(self)}.log")
        with self._log.open("ab") as output:
            self._last_start = len(self.log)
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(self.port), "--data", self.data],
                env=self.env,
                cwd=self.cwd,
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        wait_for(self.process, self._announced_port, self._log)
        self.port = self._announced_port()
        return self

    def stop(self):
        """Ask it to stop, and return its exit status."""
        self.process.terminate()
        return self.process.wait(timeout=20)

    def kill(self):
        """End it with no chance to tidy up, as a crash would."""
        self.process.kill()
        self.process.wait()

    def restart(self):
        """Kill it, and start it again on the same port and data."""
        self.kill()
        return self.start()

    def _announced_port(self):
        found = re.search(r"is running at http://[\d.]+:(\d+)/", self.log[self._last_start :])
        return found and int(found[1])

    def _link_in(self, output):
        found = re.search(r"^Sign in: (\S+)$", output, re.MULTILINE)
        return found and found[1].replace(self.direct_url, self.url)


@contextmanager
def running(command, folder, is_ready, **options):
    log = Path(folder, "server.log")
    with log.open("wb") as output:
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=subprocess.STDOUT, **options)
    try:
        wait_for(process, is_ready, log)
        yield
    finally:
        # On SIGTERM, PostgreSQL would wait for its clients to leave.
        process.send_signal(signal.SIGINT)
        process.wait(timeout=20)


def connects(connect):
    try:
        connect()
    except (redis.RedisError, psycopg.OperationalError):
        return False
    return True


@contextmanager
def running_redis(port=None):
    """Yield the URL of an empty Redis. Give the port of an earlier one to end an outage."""
    port = port or free_port()
    url = f"redis://{LOOPBACK}:{port}/0"
    command = [require(REDIS), "--bind", LOOPBACK, "--port", str(port), "--save", ""]
    with (
        tempfile.TemporaryDirectory() as folder,
        redis.Redis.from_url(url) as client,
        running(command, folder, lambda: connects(client.ping)),
    ):
        yield url


@contextmanager
def running_postgres():
    """Yield the URL of an empty PostgreSQL database."""
    initdb = require(POSTGRES).resolve()
    port = free_port()
    url = f"postgres://riposte@{LOOPBACK}:{port}/postgres"
    # PostgreSQL refuses to run as root.
    account = {"user": "nobody"} if is_root() else {}
    with tempfile.TemporaryDirectory() as folder:
        if account:
            shutil.chown(folder, **account)
        cluster = [
            "-D",
            "cluster",
            "--auth=trust",
            "--username=riposte",
            "-E",
            "UTF8",
            "--no-locale",
            "--no-sync",
        ]
        subprocess.run([initdb, *cluster], cwd=folder, check=True, capture_output=True, **account)
        command = [
            initdb.with_name("postgres"),
            "-D",
            "cluster",
            "-h",
            LOOPBACK,
            "-p",
            str(port),
            "-k",
            "",
            "-F",
        ]
        with running(command, folder, lambda: connects(lambda: psycopg.connect(url).close()), **account):
            yield url
