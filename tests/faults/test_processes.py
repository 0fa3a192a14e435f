"""Two processes on PostgreSQL and Redis, with the GM on the first and everyone else on the second."""

import re
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psycopg
import pytest

from encounters.table.dispatch import MAX_COMMANDS
from tests.faults.pages import Device, Page, Table, eventually, sign_in
from tests.support.servers import Cluster


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("data"), env={"RIPOSTE_RATE_LIMITS": "10"}) as cluster:
        yield cluster
    for server in cluster.servers:
        assert "Traceback" not in server.log, server.log


@pytest.fixture(scope="module")
def gm(cluster):
    return sign_in(cluster.servers[0])


@pytest.fixture
def table(cluster, gm):
    table = Table(gm, "yuimen", lambda: cluster.servers[1]).settle()
    yield table
    table.leave()


def elsewhere(page, server):
    """The same page in another tab, which reaches another process."""
    device = Device(lambda: server, page.device.cookies)
    return Page(device, device.get(page.path))


def seat_of(player):
    return int(player.tree.body.get("data-viewer"))


def say(page, words):
    assert page.do("say", {"message": words}).status == 204


def is_pushed(speaker, listener):
    """Whether a line reaches a page by a push, and not by its catching up."""
    words, refetches = f"Line {len(listener.entries)}.", listener.refetches
    say(speaker, words)
    listener.until(lambda page: words in page.text)
    return listener.refetches == refetches


def assert_pushes_cross(table):
    for speaker, listener in ((table.gm, table.players[0]), (table.players[0], table.gm)):
        eventually(lambda pair=(speaker, listener): is_pushed(*pair), "a push")
        table.settle()


def test_a_command_on_one_process_is_pushed_to_the_pages_on_the_other(table):
    assert_pushes_cross(table)


def test_the_gm_sees_who_is_connected_to_any_process(cluster, table):
    first, second = table.players
    table.gm.until(lambda page: page.online == [seat_of(first), seat_of(second)])
    other_device = elsewhere(first, cluster.servers[0]).listen()
    first.drop()
    second.drop()
    table.gm.until(lambda page: page.online == [seat_of(first)])
    other_device.drop()
    table.gm.until(lambda page: page.online == [])


def test_a_rate_limit_counts_the_commands_sent_to_both(cluster, table):
    tabs = [elsewhere(table.players[0], server) for server in cluster.servers]
    with cluster.redis.client() as redis:

        def is_refused_by_the_second():
            """One process starts the count, and the test brings it up to the limit."""
            redis.flushall()
            say(tabs[0], "Hello")
            for key in redis.keys("*throttle*/commands/*"):
                redis.incr(key, 10 * MAX_COMMANDS["play"])
            return tabs[1].do("say", {"message": "Hello"}).status == 429

        eventually(is_refused_by_the_second, "the limit")


def test_a_removed_seats_socket_is_closed_by_the_removal_itself(table):
    assert_pushes_cross(table)
    player = table.players[0]
    assert table.gm.device.post(f"{table.campaign}seats/{seat_of(player)}/remove/").status == 200
    say(table.gm, "Now that they are gone")
    player.until(lambda page: page.close_code == 4403)
    # Messages keep their order, so a socket that had waited for a heartbeat would have heard this.
    assert "Now that they are gone" not in player.text
    assert player.do("say", {"message": "Hello?"}).status == 403


def test_a_simulation_started_on_one_is_followed_and_cancelled_on_the_other(cluster, table):
    path, other = f"{table.gm.path}simulate/", elsewhere(table.gm, cluster.servers[1]).device
    assert table.gm.device.post(path, {"fights": 20_000}).status == 200

    def state():
        with psycopg.connect(cluster.postgres.url) as database:
            return database.execute("SELECT state, progress > 0 FROM simulations_simulation").fetchone()

    eventually(lambda: state() == ("running", True), "some progress")
    cancel = re.search(rf"{path}\d+/cancel/", other.get(f"{path}progress/").text)[0]
    assert other.post(cancel).status == 200
    assert state() == ("cancelled", True)
    assert cancel not in table.gm.device.get(f"{path}progress/").text


def test_changes_that_reach_a_campaign_from_every_side_never_deadlock(cluster, table):
    gm, other = table.gm, elsewhere(table.gm, cluster.servers[1])
    away = f"{table.campaign}seats/{seat_of(table.players[0])}/away/"
    hero = re.search(r"characters/\d+/", gm.device.get(table.campaign).text)[0]
    everyone = dict.fromkeys(
        re.findall(r'name="(\w{12})"', gm.device.get(f"{table.campaign}fights/new/").text), 1
    )
    changes = [
        lambda: gm.do("end"),
        lambda: other.do("reopen"),
        lambda: other.device.post(away),
        lambda: gm.device.post(f"{table.campaign}{hero}restore/"),
        lambda: other.device.post(f"{table.campaign}fights/new/", everyone),
    ]
    with ThreadPoolExecutor(len(changes)) as pool:
        assert {reply.status for reply in pool.map(lambda change: change(), changes * 5)} <= {200, 204, 422}
    assert "deadlock" not in (cluster.postgres.folder / "server.log").read_text()


def test_a_command_locks_its_campaign_before_its_fight(cluster, table):
    with ThreadPoolExecutor() as pool, psycopg.connect(cluster.postgres.url) as holder:
        holder.execute("SELECT FROM encounters_campaign FOR NO KEY UPDATE")
        waiting = pool.submit(table.players[0].do, "say", {"message": "Too late"})
        eventually(lambda: holder.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone(), "the lock")
        holder.execute("SELECT FROM encounters_encounter FOR UPDATE NOWAIT")
        holder.execute(
            "UPDATE encounters_seat SET token = 'renewed' WHERE id = %s", [seat_of(table.players[0])]
        )
    assert waiting.result().status == 403


@contextmanager
def frozen(service):
    service.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        service.process.send_signal(signal.SIGCONT)


@contextmanager
def killed(service):
    service.kill()
    yield
    service.start()


@pytest.mark.parametrize("outage", [killed, frozen])
def test_play_goes_on_without_redis_and_pushes_resume_after(cluster, table, outage):
    with outage(cluster.redis):
        table.players[0].drop()
        table.players[0].listen()
        say(table.gm, "Can you hear me?")
        assert "Can you hear me?" in table.settle().players[0].text
    assert_pushes_cross(table)


def test_a_command_cut_off_by_a_database_outage_is_refused_whole(cluster, table):
    effect = (
        "add-effect",
        {"who": table.gm.tree.xpath("//*[starts-with(@id, 'unit-')]/@id")[0][5:], "name": "Dazed"},
        "one-id",
    )
    with ThreadPoolExecutor() as pool:
        # Held up at its last write but one, with its receipt and its checkpoint already in.
        holder = psycopg.connect(cluster.postgres.url)
        holder.execute("LOCK encounters_logentry IN EXCLUSIVE MODE")
        command = pool.submit(table.gm.do, *effect)
        eventually(lambda: holder.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone(), "the lock")
        cluster.postgres.crash()
        holder.close()
    assert (command.result().status, "cannot reach its database" in command.result().text) == (503, True)
    page = table.spectator.device.visitor.get(table.spectator.path, {"Accept-Language": "fr"})
    assert (page.status, "La table est en pause" in page.text) == (503, True)

    cluster.postgres.start()
    for server in cluster.servers:
        cluster.wait_until_healthy(server)
    assert "Dazed" not in table.settle().gm.text
    assert [table.gm.do(*effect).status for _ in range(2)] == [204, 204]
    assert sum("Dazed" in entry.text_content() for entry in table.settle().gm.entries) == 1
