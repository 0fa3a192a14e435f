"""Random play in every game, while the servers are killed. `make soak` runs the long version.

The seed fixes the players' choices and the order of the faults, but neither the dice nor the timing.
"""

import json
import math
import os
import random
import re
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, count

import pytest

from rules.registry import GAMES
from tests.faults import sites
from tests.faults.forking import IMPORT, MIGRATION
from tests.faults.pages import UNREACHABLE, Device, eventually
from tests.faults.playing import Party
from tests.faults.preparing import webhook_path
from tests.formats.pending import assert_plays_on

KILLS = int(os.environ.get("SOAK_KILLS", "1"))
SEED = int(os.environ.get("SOAK_SEED", "1"))
RARER_KILLS = math.ceil(KILLS / 8)
"""During a migration, and as many during an import."""
TABLES = [
    *(
        f"encounters_{name}"
        for name in ("campaign", "seat", "character", "encounter", "checkpoint", "logentry")
    ),
    *("encounters_storedsheet", "exports_closing", "maps_battlemap", "maps_maptile", "portraits_portrait"),
]
COMMANDS_BETWEEN_FAULTS = (5, 15)


@pytest.fixture(
    scope="module", params=[sites.one_process_on_sqlite, sites.two_processes_on_postgresql_and_redis]
)
def site(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("data")) as site:
        yield site


def test_the_first_releases_data_opens_whole_after_kills_in_its_migration(site):
    generator, server, kills, outcomes = random.Random(SEED), site.servers[0], 0, []
    # First the worst moment: a migration has run, and has yet to be noted.
    moments = chain(["0005_notifications"], (generator.randint(1, 100) for _ in count()))
    while kills < RARER_KILLS:
        site.load_the_first_release()
        before = census(site)
        while kills < RARER_KILLS and not server.launch(MIGRATION, next(moments)).comes_up():
            server.wait_until_killed()
            kills += 1
        site.start()
        assert census(site) == before
        outcomes.append([site.rows(f"SELECT * FROM {table} ORDER BY id") for table in TABLES])
        assert outcomes[-1] == outcomes[0]
        for (fight,) in site.rows("SELECT id FROM encounters_encounter"):
            assert_plays_on(site.gm, fight, undos=1)
        site.assert_is_sound()
    report({"kills in a migration": kills, "migrations": len(outcomes)})


def test_an_import_is_whole_or_unseen_after_a_kill(site):
    generator, server, kills = random.Random(SEED), site.servers[0], 0
    file = (sites.FORMATS / "2/saga.riposte.zip").read_bytes()
    site.start()
    gm = site.gm

    def listed():
        return set(re.findall(r"/(?:campaigns|fights)/\d+/", gm.get("/").text))

    before, shown, imported = census(site), listed(), 0
    while kills < RARER_KILLS:
        server.kill()
        server.launch(IMPORT, generator.randint(1, 15 if site.postgres else 30)).wait_until_ready()
        assert listed() == shown
        try:
            gm.visitor.upload("/campaigns/import/", "campaign.zip", file)
        except UNREACHABLE:
            server.wait_until_killed()
            kills += 1
        else:
            imported, shown = imported + 1, listed()
    site.execute("UPDATE encounters_campaign SET erase_at = created_at WHERE erase_at IS NOT NULL")
    server.start()
    assert listed() == shown
    hidden = "SELECT id FROM encounters_campaign WHERE erase_at IS NOT NULL"
    eventually(lambda: not site.rows(hidden), "the remains to be erased")
    left = census(site)
    campaign = gm.visitor.upload("/campaigns/import/", "campaign.zip", file)
    one_campaign = census(site) - left
    assert left == sum([one_campaign] * imported, before)
    assert_plays_on(gm, re.search(r"/fights/(\d+)/", campaign.text)[1], undos=1)
    site.assert_is_sound()
    report({"kills in an import": kills})


def census(site):
    return Counter({table: site.rows(f"SELECT COUNT(*) FROM {table}")[0][0] for table in TABLES})


def test_nothing_is_lost_or_doubled_in_play(site):
    site.start()
    parties, tally = soak(site.servers, site.redis, site.gm.cookies)

    unsent = "SELECT id FROM encounters_notice WHERE due_at IS NOT NULL"
    eventually(lambda: not site.rows(unsent), "the notices to be sent")
    abilities = Counter()
    for party in parties:
        for record in party.records.values():
            log = check_fight(record, site)
            tally.update({"acknowledged commands": len(record.receipts), "log entries": len(log)})
            tally["squads' turns"] += sum('"squad":' in entry for entry in log)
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
        print(f"\nSeed {SEED}:", ", ".join(f"{number} {name}" for name, number in tally.items()))


def soak(servers, redis, cookies):
    generator, faults, over = random.Random(SEED), Counter(), threading.Event()
    # In the short run, the two sites share the games between them.
    systems = list(GAMES) if KILLS > 1 else list(GAMES)[bool(redis) :: 2]
    parties = [Party(Device(lambda: generator.choice(servers), cookies), system, SEED) for system in systems]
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
    ((last,),) = site.rows(f"SELECT entry_count FROM encounters_encounter WHERE id = {record.encounter_id}")
    assert [number for number, *_ in entries] == list(range(1, last + 1))
    # A receipt says that a command was taken in, and its phrase that it was carried out.
    said = [words + bytes(detail).decode() for _number, words, detail in entries]
    for phrase, acknowledged in record.phrases.items():
        found = [each for each in said if phrase in each and "wears off" not in each]
        assert len(found) == acknowledged, (phrase, found)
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
