"""`riposte serve --share`, with a stand-in for cloudflared. The tests add Cloudflare's headers."""

import os
import re
import signal
import sys
import time
from http.client import HTTPConnection
from pathlib import Path

import pytest

from tests.support.servers import LOOPBACK, Riposte
from tests.support.visitor import Visitor

HOST = "quiet-river-stone.trycloudflare.com"
WORKS = f"""
print("INF Requesting new quick Tunnel on trycloudflare.com...", file=sys.stderr)
print("INF |  https://{HOST}  |", file=sys.stderr, flush=True)
time.sleep(120)
"""
FAILS = (
    """sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no route')"""
)


class Shared(Riposte):
    def __init__(self, folder, behaviour):
        self.pid_file = folder / "pid"
        if behaviour:
            program = folder / "cloudflared"
            opening = f"#!{sys.executable}\nimport os, sys, time\n"
            program.write_text(
                f"{opening}open({str(self.pid_file)!r}, 'w').write(str(os.getpid()))\n{behaviour}"
            )
            program.chmod(0o755)
        super().__init__(
            folder / "data", env={"PATH": str(folder), "RIPOSTE_RATE_LIMITS": "1"}, options=["--share"]
        )

    def ask(self, path, host=HOST, visitor="203.0.113.7", **headers):
        connection = HTTPConnection(LOOPBACK, self.port)
        edge = {"Host": host, "Cf-Connecting-Ip": visitor, "X-Forwarded-Proto": "https"}
        connection.request("GET", path, headers=edge | {k.replace("_", "-"): v for k, v in headers.items()})
        response = connection.getresponse()
        response.read()
        connection.close()
        return response

    def tunnel_has_ended(self):
        stat = Path(f"/proc/{self.pid_file.read_text()}/stat")
        return not stat.exists() or ") Z" in stat.read_text()


def eventually(holds):
    deadline = time.monotonic() + 20
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def shared(tmp_path):
    server = Shared(tmp_path, WORKS).start()
    yield server
    server.kill()


def test_visitors_come_by_the_tunnel_while_the_gm_stays_on_localhost(shared):
    assert f"Other devices: https://{HOST}/" in shared.log
    gm = Visitor(shared)
    gm.sign_in(shared.sign_in_link)
    gm.post("/samples/yuimen/", {})
    join = re.search(rf'https://{HOST}(/join/[^"]+)', gm.get("/campaigns/1/invite/").text)[1]

    page = shared.ask(join)
    assert page.status == 200
    assert page.getheader("Set-Cookie").endswith("Secure")
    assert shared.ask(join, X_Forwarded_Proto="http").getheader("Location") == f"https://{HOST}{join}"
    assert [shared.ask("/healthz", host=host).status for host in ("localhost", "example.org")] == [400, 400]

    # More than two minutes' allowance, so that the turn of a minute cannot hide the limit.
    tries = [shared.ask("/join/wrong/", X_Forwarded_For=f"198.51.100.{n}").status for n in range(125)]
    assert 429 in tries
    assert shared.ask("/join/wrong/", visitor="203.0.113.8").status == 404

    os.kill(int(shared.pid_file.read_text()), signal.SIGKILL)
    eventually(lambda: "cloudflared has stopped" in shared.log)
    assert HOST not in gm.get("/campaigns/1/invite/").text


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_the_tunnel_ends_with_the_server(shared, ending):
    assert not shared.tunnel_has_ended()
    shared.process.send_signal(ending)
    eventually(shared.tunnel_has_ended)


@pytest.mark.parametrize(
    ("behaviour", "advice"), [("", "not on the PATH"), (FAILS, "no route")], ids=["missing", "fails"]
)
def test_a_tunnel_that_cannot_open_says_why(tmp_path, behaviour, advice):
    server = Shared(tmp_path, behaviour).launch()
    assert server.process.wait(30) != 0
    assert advice in server.log
    assert "Traceback" not in server.log
