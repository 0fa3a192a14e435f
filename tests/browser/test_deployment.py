"""The set-up of docs/deployment.md, whole: nginx with TLS, two processes, PostgreSQL and Redis."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser import table
from tests.support.nginx import Nginx
from tests.support.servers import Cluster, free_port
from tests.support.visitor import Visitor
from tooling.compilation import ROOT

HOST = "riposte.test"


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    port = free_port()
    env = {"RIPOSTE_URL": f"https://{HOST}:{port}"}
    with (
        Cluster(tmp_path_factory.mktemp("data"), env=env) as cluster,
        Nginx(HOST, port, cluster.servers) as cluster.nginx,
    ):
        yield cluster
    for server in cluster.servers:
        assert "Traceback" not in server.log, server.log


def say(page, words):
    page.locator(".say .field").fill(words)
    page.locator(".say .field").press("Enter")


def test_djangos_deployment_checks_find_nothing(cluster):
    server = cluster.servers[0]
    command = [sys.executable, "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    env = server.env | {"RIPOSTE_DATA": str(server.data), "DJANGO_SETTINGS_MODULE": "tabletop.settings"}
    result = subprocess.run(command, env=env, cwd=ROOT, capture_output=True, text=True, check=False)
    assert (result.returncode, "no issues" in result.stdout) == (0, True), result.stderr
    assert Visitor(server).get("/healthz").text == "ok\n"


def test_a_fight_goes_on_through_nginx_while_each_part_behind_it_fails(cluster, new_page, tmp_path):
    gm = table.open_sample(cluster.servers[0], new_page(ignore_https_errors=True), "yuimen")
    phil = table.join(gm, new_page(**table.PHONE, ignore_https_errors=True), "Sam", "Phil")
    assert all(cookie["secure"] for page in (gm, phil) for cookie in page.context.cookies())
    expect(gm.locator("#online")).to_have_text("1")

    cluster.postgres.run("pg_dump", "--format=custom", "--file", tmp_path / "riposte.dump")
    cluster.redis.kill()
    table.declare(phil)
    table.press(gm, "reveal")
    cluster.redis.start()

    cluster.postgres.stop()
    say(gm, "Worth the wait")
    expect(gm.locator("#toast")).to_contain_text("cannot reach its database", timeout=60_000)
    expect(gm.locator(".say .field")).to_have_value("Worth the wait")
    cluster.postgres.start()
    cluster.servers[1].kill()
    cluster.wait_until_healthy(cluster.servers[0])
    gm.locator(".say .field").press("Enter")
    table.confirm(gm)

    for page in (gm, phil):
        expect(table.log(page)).to_contain_text("Rat", timeout=60_000)
        expect(table.log(page).get_by_text("Worth the wait")).to_have_count(1, timeout=60_000)
        expect(table.log(page).locator("> li")).to_have_count(table.log(gm).locator("> li").count())
        shown = table.log(page).text_content().split()
        assert "max-age" in page.reload().headers["strict-transport-security"]
        assert table.log(page).text_content().split() == shown

    for page in (gm, phil):
        table.wait_until_live(page)
    cluster.nginx.stop()
    cluster.postgres.as_documented("pg_restore", tmp_path)
    cluster.nginx.start()
    for page in (gm, phil):
        expect(table.log(page)).not_to_contain_text("Worth the wait", timeout=60_000)
