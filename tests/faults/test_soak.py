"""Random play in every game, while the servers are killed. `make soak` runs the long version.

The seed fixes the players' choices and the order of the faults, but neither the dice nor the timing.
"""

import json
import os
import random
import re
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from rules.registry import GAMES
from tests.faults import sites
from tests.faults.pages import Device, eventually, sign_in
from tests.faults.playing import Party
from tests.faults.preparing import webhook_path

KILLS = int(os.environ.get("SOAK_KILLS", "2"))
SEED = int(os.environ.get("SOAK_SEED", "1"))
COMMANDS_BETWEEN_FAULTS = (8, 24)


@pytest.fixture(
    scope="module", params=[sites.one_process_on_sqlite, sites.two_processes_on_postgresql_and_redis]
)
def site(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("data")) as site:
        yield site


def test_nothing_is_lost_or_doubled_in_play(site):
    for server in site.servers:
        server.launch()
    for server in site.servers:
        server.wait_until_ready()
    parties, tally = soak(site.servers, site.redis)

    unsent = "SELECT id FROM encounters_notice WHERE due_at IS NOT NULL"
    eventually(lambda: not site.rows(unsent), "the notices to be sent")
    abilities = Counter()
    for party in parties:
        for record in party.records.values():
            log = check_fight(record, site)
            tally.update({"acknowledged commands": len(record.receipts), "log entries": len(log)})
            abilities.update(name for name in party.abilities for entry in log if f'"{name}"' in entry)
            tally.update(check_posts(record, site))
        assert party.commands, f"{party.system} was not played"
        tally.update(party.tally, **{"GM's unanswered requests": party.gm.unanswered})
    tally["Web Push messages"] = sum(each.path.startswith("/fcm/") for each in site.stand_in.got)
    site.assert_is_sound()
    assert tally["kills"] == KILLS
    report(tally, sum((party.commands for party in parties), Counter()), abilities)


def report(*tallies):
    for tally in tallies:
        print(f"\nSeed {SEED}:", ", ".join(f"{count} {name}" for name, count in tally.items()))


def soak(servers, redis):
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
        if redis and kill % 6 == 0:
            redis.kill()
            yield "Redis kills"
            redis.start()
            yield "Redis starts"


def let_them_play(parties, playing, commands):
    def acknowledged():
        for each in playing:
            assert not each.done(), each.result()
        return sum(len(record.receipts) for party in parties for record in list(party.records.values()))

    goal = acknowledged() + commands
    eventually(lambda: acknowledged() >= goal, "the fights to go on")


def check_fight(record, site):
    """Returns its log."""

    def rows(columns, table):
        return site.rows(
            f"SELECT {columns} FROM encounters_{table} WHERE encounter_id = {record.encounter_id}"
        )

    assert sorted(command for (command,) in rows("command", "receipt")) == sorted(record.receipts)
    entries = sorted(rows("number, words, detail", "logentry"))
    ((count,),) = site.rows(f"SELECT entry_count FROM encounters_encounter WHERE id = {record.encounter_id}")
    assert [number for number, *_ in entries] == list(range(1, count + 1))
    # A receipt says that a command was taken in, and its phrase that it was carried out.
    said = [words + bytes(detail).decode() for _number, words, detail in entries]
    for phrase, acknowledged in record.phrases.items():
        assert sum(phrase in each for each in said) == acknowledged, phrase
    return said


def check_posts(record, site):
    """Every round that has closed is on Discord. A kill just after a post may repeat it."""
    ((name, stage, current),) = site.rows(
        f"SELECT name, stage, round FROM encounters_encounter WHERE id = {record.encounter_id}"
    )
    path = webhook_path(record.campaign)
    posts = [json.loads(each.body)["content"] for each in site.stand_in.got if each.path == path]
    rounds = range(1, current + (stage == "ended"))
    for number in rounds:
        heading = re.compile(rf"## {re.escape(name)} · \D+ {number}$", re.MULTILINE)
        assert any(heading.match(post.replace("\\", "")) for post in posts), f"{name}, {number}: {posts}"
    return {"rounds posted": len(rounds)}
