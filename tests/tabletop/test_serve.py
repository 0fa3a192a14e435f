"""The `riposte` command, run for real."""

import gzip
import os
import resource
import socket
import subprocess
import sys

import pytest
from django.conf import settings
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tabletop.cli import main
from tests.support.servers import LOOPBACK, RIPOSTE, Riposte, free_port
from tests.support.visitor import Visitor
from tooling.compilation import ROOT

NO_BYTECODE = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1"}
PASSWORD = {"password": "seven silver rats", "password_again": "seven silver rats"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Riposte(tmp_path_factory.mktemp("data"), env={"RIPOSTE_HOSTS": "table.test"}).start()
    yield server
    server.kill()


def riposte(*arguments, **options):
    return subprocess.run(
        [*RIPOSTE, *map(str, arguments)], cwd=ROOT, capture_output=True, text=True, check=False, **options
    )


def test_a_link_is_printed_at_each_start_until_there_is_a_password(start_server):
    server = start_server()
    first_link = server.sign_in_link
    gm = Visitor(server)
    dashboard = gm.sign_in(first_link)
    assert (dashboard.status, dashboard.url) == (200, f"{server.url}/")

    server.restart()
    assert server.sign_in_link not in {None, first_link}
    assert gm.submit("/accounts/", username="Sam", **PASSWORD).url == f"{server.url}/"

    assert server.stop() == 0
    server.start()
    assert server.sign_in_link is None
    assert "Forgotten your password?" in Visitor(server).sign_in(server.new_sign_in_link()).text
    assert server.log.count(first_link.split("/")[-2]) == 1


def test_it_runs_on_postgresql_and_redis(start_server, postgres_url, redis_url):
    env = {"DATABASE_URL": postgres_url, "REDIS_URL": redis_url, "RIPOSTE_RATE_LIMITS": "0.3"}
    server = start_server(env=env)
    gm = Visitor(server)
    assert gm.sign_in(server.sign_in_link).url == f"{server.url}/"
    assert "/accounts/welcome/" in gm.submit("/accounts/gms/", guest="Jo").text
    assert 429 in {Visitor(server).get("/accounts/sign-in/wrong/").status for _ in range(8)}
    # More requests than the pool has connections, so each must have given its own back.
    assert {gm.get("/healthz").status for _ in range(25)} == {200}
    assert not (server.data / "riposte.sqlite3").exists()
    assert "WARNING" not in server.log


def test_people_can_sign_in_while_redis_is_down(start_server):
    server = start_server(
        env={"REDIS_URL": f"redis://{LOOPBACK}:{free_port()}/0", "RIPOSTE_RATE_LIMITS": "1"}
    )
    gm = Visitor(server)
    gm.sign_in(server.sign_in_link)
    assert gm.get("/accounts/").url == f"{server.url}/accounts/"
    assert "Rate limits are not being applied" in server.log


def test_behind_a_tls_proxy_links_are_public_and_cookies_secure(start_server):
    server = start_server(env={"RIPOSTE_URL": "https://table.example.org/"})
    assert server.sign_in_link.startswith("https://table.example.org/accounts/")
    page = Visitor(server).get(
        "/accounts/sign-in/", {"Host": "table.example.org", "X-Forwarded-Proto": "https"}
    )
    assert page.status == 200
    assert "Secure" in page.headers["Set-Cookie"]


@pytest.mark.parametrize(("host", "status"), [("localhost", 200), ("table.test", 200), ("example.org", 400)])
def test_on_loopback_it_answers_only_to_its_own_names(server, host, status):
    reply = Visitor(server).get("/healthz", {"Host": host})
    assert reply.status == status
    assert ("RIPOSTE_HOSTS" in reply.text) is (status == 400)


def test_pages_and_static_files_are_compressed(server):
    visitor = Visitor(server)
    original = (settings.ASSETS / "static/vendor/htmx.min.js").read_bytes()
    script = visitor.get("/static/vendor/htmx.min.js", {"Accept-Encoding": "gzip"})
    assert gzip.decompress(script.body) == original
    assert visitor.get("/static/vendor/htmx.min.js").body == original
    assert visitor.get("/static/vendor/htmx.min.js", {"If-None-Match": script.headers["ETag"]}).status == 304
    assert b"Sign in" in gzip.decompress(visitor.get("/accounts/sign-in/", {"Accept-Encoding": "gzip"}).body)


def test_a_socket_to_nowhere_is_refused_quietly(server):
    address = f"ws://{LOOPBACK}:{server.port}/nowhere/"
    with (
        pytest.raises(InvalidStatus, match="403"),
        connect(address, origin=server.url, proxy=None),
    ):
        pass
    assert "Traceback" not in server.log


def test_signin_names_an_unknown_gm(server):
    result = server.run("signin", "Nobody")
    assert (result.returncode, result.stderr) == (1, 'riposte: No GM is named "Nobody".\n')


def test_a_second_server_on_one_folder_is_refused(server):
    result = riposte("serve", "--port", 0, "--data", server.data, timeout=120)
    assert result.returncode == 1
    assert result.stderr.startswith(f"riposte: Another Riposte is already running on {server.data}.")


@pytest.mark.parametrize("command", [["signin"], ["backup", "tonight.sqlite3"]])
def test_a_mistyped_folder_is_not_made_into_a_server(tmp_path, capsys, command):
    assert main([*command, "--data", str(tmp_path / "typo")]) == 1
    assert "There is no database in" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("room", "cause"), [(0, "Cannot write to the data folder"), (50_000, "disk is full")]
)
def test_a_first_start_on_a_full_disk_gets_a_sentence(tmp_path, room, cause):
    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    command = ["serve", "--port", 0, "--data", tmp_path]
    result = riposte(*command, preexec_fn=fill_the_disk, env=NO_BYTECODE, timeout=120)
    assert (result.returncode, cause in result.stderr, result.stderr.count("\n")) == (1, True, 1), (
        result.stderr
    )


def test_output_that_is_redirected_loses_no_character():
    script = min(ROOT.glob("tests/**/anima/**/*.toml"))
    runs = [
        riposte("replay", script, env={**os.environ, "PYTHONIOENCODING": encoding}, encoding="utf-8")
        for encoding in ("cp1252", "utf-8")
    ]
    assert not runs[0].stdout.isascii()
    assert (runs[0].returncode, runs[0].stdout) == (0, runs[1].stdout)


def test_a_port_in_use_gets_a_sentence(tmp_path):
    with socket.create_server((LOOPBACK, 0)) as taken:
        result = riposte("serve", "--port", taken.getsockname()[1], "--data", tmp_path)
    assert result.returncode == 1
    assert "is already in use" in result.stderr


def test_an_unwritable_data_folder_gets_a_sentence(tmp_path):
    (tmp_path / "file").touch()
    result = riposte("serve", "--port", 0, "--data", tmp_path / "file" / "data")
    assert result.returncode == 1
    assert result.stderr.startswith("riposte: Cannot write to the data folder")


def test_listing_the_subcommands_does_not_set_django_up():
    script = (
        "from django.conf import settings; from tabletop.cli import build_parser\n"
        "build_parser(); print(settings.configured)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True) == "False\n"


def test_the_migrations_match_the_models():
    command = [sys.executable, "manage.py", "makemigrations", "--check", "--dry-run"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
