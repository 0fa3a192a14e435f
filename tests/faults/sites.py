"""The two ways to run Riposte, with servers that have yet to start."""

import sqlite3
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass

import psycopg

from tests.faults.forking import ForkedRiposte
from tests.support.servers import Postgres, Redis
from tests.support.stand_in import standing_in


@dataclass
class Site:
    servers: list
    stand_in: object
    postgres: Postgres | None = None
    redis: Redis | None = None

    @property
    def file(self):
        return self.servers[0].data / "riposte.sqlite3"

    def rows(self, query):
        with closing(
            psycopg.connect(self.postgres.url) if self.postgres else sqlite3.connect(self.file)
        ) as db:
            return db.execute(query).fetchall()

    def kill(self):
        for server in self.servers:
            server.kill()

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
