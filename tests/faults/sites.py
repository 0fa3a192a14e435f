"""The two ways to run Riposte, with servers that have yet to start."""

import gzip
import sqlite3
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass

import psycopg

from tests.faults.forking import ForkedRiposte
from tests.faults.pages import Device, sign_in
from tests.support.servers import Postgres, Redis
from tests.support.stand_in import standing_in
from tooling.compilation import ROOT

FORMATS = ROOT / "tests" / "formats"


@dataclass
class Site:
    servers: list
    stand_in: object
    postgres: Postgres | None = None
    redis: Redis | None = None
    _gm: Device | None = None

    @property
    def gm(self):
        """A browser that is signed in, on the first server."""
        self._gm = self._gm or sign_in(self.servers[0])
        return self._gm

    @property
    def file(self):
        return self.servers[0].data / "riposte.sqlite3"

    def connect(self):
        if self.postgres:
            return closing(psycopg.connect(self.postgres.url, autocommit=True))
        return closing(sqlite3.connect(self.file, isolation_level=None))

    def execute(self, statement):
        with self.connect() as database:
            database.execute(statement)

    def rows(self, query):
        with self.connect() as database:
            return database.execute(query).fetchall()

    def kill(self):
        for server in self.servers:
            server.kill()

    def start(self):
        for server in self.servers:
            if not server.is_running:
                server.launch()
        for server in self.servers:
            server.wait_until_ready()

    def load_the_first_release(self):
        self.kill()
        self._gm = None
        if self.postgres:
            self.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
            self.execute(gzip.decompress((FORMATS / "1-postgresql.sql.gz").read_bytes()).decode())
        else:
            self.file.parent.mkdir(exist_ok=True)
            for path in self.file.parent.glob(f"{self.file.name}*"):
                path.unlink()
            with self.connect() as database:
                database.execute("PRAGMA synchronous=OFF")
                database.executescript(gzip.decompress((FORMATS / "1/database.sql.gz").read_bytes()).decode())
        # With no password, each start prints a sign-in link.
        self.execute("UPDATE auth_user SET password = '!'")

    def assert_is_sound(self):
        if not self.postgres:
            assert self.rows("PRAGMA integrity_check") == [("ok",)]
            assert self.rows("PRAGMA foreign_key_check") == []
        for server in self.servers:
            assert "Traceback" not in server.log, server.log
            assert "A notice" not in server.log, server.log


@contextmanager
def one_process_on_sqlite(data):
    with standing_in() as stand_in, ForkedRiposte(data, stand_in, {}) as server:
        yield Site([server], stand_in)


@contextmanager
def two_processes_on_postgresql_and_redis(data):
    with standing_in() as stand_in, Postgres() as postgres, Redis() as redis, ExitStack() as stack:
        env = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        servers = [stack.enter_context(ForkedRiposte(data, stand_in, env)) for _ in range(2)]
        yield Site(servers, stand_in, postgres, redis)
