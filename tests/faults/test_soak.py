"""Random fights in every game, while the servers are killed. `make soak` runs the long version.

The seed fixes the players' choices and the order of the faults, but neither the dice nor the timing.
"""

import os
import random
import sqlite3
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg

from rules.registry import GAMES
from tests.faults.pages import Device, eventually, sign_in
from tests.faults.playing import Party
from tests.support.servers import Cluster

KILLS = int(os.environ.get("SOAK_KILLS", "2"))
SEED = int(os.environ.get("SOAK_SEED", "1"))
COMMANDS_BETWEEN_FAULTS = (15, 35)


def test_nothing_is_lost_or_doubled_on_sqlite(start_server):
    server = start_server()
    parties, faults = soak([server])
    with closing(sqlite3.connect(server.data / "riposte.sqlite3")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        check(parties, faults, database, [server])


def test_nothing_is_lost_or_doubled_on_postgresql_and_redis(tmp_path):
    with Cluster(tmp_path / "data") as cluster:
        parties, faults = soak(cluster.servers, cluster.redis)
        with psycopg.connect(cluster.postgres.url) as database:
            check(parties, faults, database, cluster.servers)


def soak(servers, redis=None):
    generator, faults, over = random.Random(SEED), Counter(), threading.Event()
    cookies = sign_in(servers[0]).cookies
    parties = [Party(Device(lambda: generator.choice(servers), cookies), system, SEED) for system in GAMES]
    with ThreadPoolExecutor(len(parties)) as pool:
        playing = [pool.submit(party.play, over) for party in parties]
        try:
            for fault in inflict(servers, redis, random.Random(SEED)):
                faults[fault] += 1
                let_them_play(parties, playing, generator.randint(*COMMANDS_BETWEEN_FAULTS))
        finally:
            over.set()
        for each in playing:
            each.result()
        list(pool.map(Party.get_up, parties))
    return parties, faults


def inflict(servers, redis, generator):
    """Yields each time that there should be some play before the next fault."""
    yield "starts"
    for kill in range(KILLS):
        # So that the kill falls anywhere in a command, and not just after one.
        time.sleep(generator.random() / 10)
        generator.choice(servers).restart()
        yield "kills"
        if redis and kill % 3 == 0:
            redis.kill()
            yield "Redis kills"
            redis.start()
            yield "Redis starts"


def let_them_play(parties, playing, commands):
    def acknowledged():
        for each in playing:
            assert not each.done(), each.result()
        return sum(len(record.receipts) for party in parties for record in party.records)

    goal = acknowledged() + commands
    eventually(lambda: acknowledged() >= goal, "the fights to go on")


def check(parties, faults, database, servers):
    tally = sum((party.tally for party in parties), faults)
    for party in parties:
        for record in party.records:
            tally.update(check_fight(record, database))
        assert any(record.receipts for record in party.records), f"{party.system} was not played"
        tally["GM's unanswered requests"] += party.gm.unanswered
    for server in servers:
        assert "Traceback" not in server.log, server.log
    assert tally["kills"] == KILLS
    print(f"\nSeed {SEED}:", ", ".join(f"{count} {name}" for name, count in tally.items()))


def check_fight(record, database):
    def rows(columns, table):
        query = f"SELECT {columns} FROM encounters_{table} WHERE encounter_id = {record.encounter_id}"
        return database.execute(query).fetchall()

    assert sorted(command for (command,) in rows("command", "receipt")) == sorted(record.receipts)
    entries = sorted(rows("number, words, detail", "logentry"))
    query = f"SELECT entry_count FROM encounters_encounter WHERE id = {record.encounter_id}"
    assert [number for number, *_ in entries] == list(range(1, database.execute(query).fetchone()[0] + 1))
    # A receipt says that a command was taken in, and its phrase that it was carried out.
    said = [words + bytes(detail).decode() for _number, words, detail in entries]
    for phrase, acknowledged in record.phrases.items():
        assert sum(phrase in each for each in said) == acknowledged, phrase
    return {"acknowledged commands": len(record.receipts), "log entries": len(entries)}
