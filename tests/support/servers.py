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
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg
import pytest
import redis

from tests.support import seeded
from tests.support.visitor import Visitor
from tooling.compilation import ROOT
from tooling.programs import POSTGRES, REDIS, is_root

LOOPBACK = "127.0.0.1"
RIPOSTE = (sys.executable, "-m", "tabletop")


def require(program):
    return program.find() or pytest.skip(program.advice)


def free_port():
    with socket.create_server((LOOPBACK, 0)) as probe:
        return probe.getsockname()[1]


def wait_for(process, is_ready, log, seconds=120):
    deadline = time.monotonic() + seconds
    while not is_ready():
        if process.poll() is not None or time.monotonic() > deadline:
            pytest.fail(f"{process.args[0]} did not start:\n{log.read_text()}")
        time.sleep(0.05)


class Riposte:
    """`riposte serve` in a process of its own. `host` is the name that its URLs use for loopback."""

    stdin = subprocess.DEVNULL

    def __init__(self, data, *, host=LOOPBACK, env=None, command=RIPOSTE, cwd=ROOT, options=()):
        self.data = Path(data)
        self.host = host
        self.command, self.options = command, options
        self.cwd = cwd
        self.env = {**os.environ, "RIPOSTE_HOSTS": host, "PYTHONUTF8": "1", **(env or {})}
        # Compiling every module again is much of the time that a start takes.
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)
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
        return self.launch().wait_until_ready()

    def launch(self):
        self._log = self._log or self.data.with_name(f"{self.data.name}-{id(self)}.log")
        with self._log.open("ab") as output:
            self._last_start = len(self.log)
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(self.port), "--data", self.data, *self.options],
                env=self.env,
                cwd=self.cwd,
                stdin=self.stdin,
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        return self

    def wait_until_ready(self):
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


class SharedRiposte(Riposte):
    """One server for many tests, since starting one takes seconds. Its dice are seeded."""

    stdin = subprocess.PIPE

    def __init__(self, data, **options):
        super().__init__(data, command=seeded.COMMAND, **options)

    def start_afresh(self):
        """Leave it as a first start would: no data, the first dice, and a new sign-in link."""
        if self.process.poll() is not None:
            self.start()
        self._last_start = len(self.log)
        os.write(self.process.stdin.fileno(), b"\n")
        wait_for(self.process, lambda: self.sign_in_link, self._log)

    def kill(self):
        super().kill()
        self.process.stdin.close()


class Service:
    """A program that a test can stop and start again. As a context manager, it runs for the block."""

    account = {}

    def __init__(self, port=None):
        self.port = port or free_port()
        self._folder = tempfile.TemporaryDirectory()
        self.folder = Path(self._folder.name)
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_error):
        self.stop()
        self._folder.cleanup()

    def start(self):
        log = self.folder / "server.log"
        with log.open("ab") as output:
            self.process = subprocess.Popen(
                self.command, cwd=self.folder, stdout=output, stderr=subprocess.STDOUT, **self.account
            )
        wait_for(self.process, self._answers, log)
        return self

    def stop(self):
        # On SIGTERM, PostgreSQL would wait for its clients to leave.
        self.process.send_signal(signal.SIGINT)
        self.process.wait(timeout=60)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def ping(self):
        socket.create_connection((LOOPBACK, self.port)).close()

    def _answers(self):
        try:
            self.ping()
        except (OSError, redis.RedisError, psycopg.OperationalError):
            return False
        return True


class Redis(Service):
    def __init__(self, port=None):
        super().__init__(port)
        self.url = f"redis://{LOOPBACK}:{self.port}/0"
        self.command = [require(REDIS), "--bind", LOOPBACK, "--port", str(self.port), "--save", ""]

    def client(self):
        return redis.Redis.from_url(self.url)

    def ping(self):
        with self.client() as client:
            client.ping()


class Postgres(Service):
    def __init__(self):
        initdb = require(POSTGRES).resolve()
        super().__init__()
        self.url = f"postgres://riposte@{LOOPBACK}:{self.port}/postgres"
        # PostgreSQL refuses to run as root.
        if is_root():
            self.account = {"user": "nobody"}
            shutil.chown(self.folder, **self.account)
        cluster = ["-Dcluster", "--auth=trust", "--username=riposte", "-EUTF8", "--no-locale", "--no-sync"]
        subprocess.run([initdb, *cluster], cwd=self.folder, check=True, capture_output=True, **self.account)
        self.programs = initdb.parent
        self.command = [
            self.programs / "postgres",
            "-Dcluster",
            "-F",
            "-k",
            "",
            f"-h{LOOPBACK}",
            f"-p{self.port}",
        ]

    def ping(self):
        psycopg.connect(self.url).close()

    def run(self, program, *arguments):
        subprocess.run([self.programs / program, "--dbname", self.url, *arguments], check=True)

    def as_documented(self, program, folder, url=None):
        """Run the block of docs/deployment.md that holds a program."""
        page = (ROOT / "docs/deployment.md").read_text(encoding="utf-8")
        (script,) = [block for block in re.findall(r"```sh\n(.*?)```", page, re.DOTALL) if program in block]
        env = {"PATH": f"{self.programs}:{os.environ['PATH']}", "DATABASE_URL": url or self.url}
        subprocess.run(["sh", "-ec", script], cwd=folder, env=env, check=True)

    def crash(self):
        """Unlike a kill, this takes its sessions down with it at once."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait(timeout=60)


@contextmanager
def running_redis(port=None):
    """Yield the URL of an empty Redis. Give the port of an earlier one to end an outage."""
    with Redis(port) as server:
        yield server.url


@contextmanager
def running_postgres():
    """Yield the URL of an empty PostgreSQL database."""
    with Postgres() as server:
        yield server.url


class Cluster:
    """Two Riposte processes on one PostgreSQL and one Redis. They start at the same moment, on no data."""

    def __init__(self, data, **options):
        self.data, self.options = data, options

    def __enter__(self):
        with ExitStack() as stack:
            self.postgres, self.redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
            env = {"DATABASE_URL": self.postgres.url, "REDIS_URL": self.redis.url}
            options = self.options | {"env": env | self.options.get("env", {})}
            self.servers = [Riposte(self.data, **options).launch() for _ in range(2)]
            for server in self.servers:
                stack.callback(server.kill)
            for server in self.servers:
                server.wait_until_ready()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_error):
        self._stack.close()

    def wait_until_healthy(self, server):
        wait_for(server.process, lambda: Visitor(server).get("/healthz").status == 200, server._log)
