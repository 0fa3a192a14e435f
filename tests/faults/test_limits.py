"""What one server does with too much, with nonsense, and with no room on its disk."""

import re
import resource
import socket
import sqlite3
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from tabletop.uploads import MAX_FORM_LENGTH, MAX_UPLOAD_LENGTH, MAX_UPLOAD_OF_A_GM_LENGTH, MEGABYTE
from tests.faults.pages import PATIENCE, Table, eventually
from tests.support.servers import LOOPBACK

FORM, UPLOAD = "application/x-www-form-urlencoded", "multipart/form-data; boundary=b"

on_linux = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="It needs Linux's view of a process.")


@pytest.fixture(scope="module")
def table(gm):
    table = Table(gm, "yuimen").settle()
    yield table
    table.leave()


def exchange(server, data):
    """Send some bytes and, with the connection still open, read the answer."""
    with socket.create_connection((LOOPBACK, server.port), timeout=PATIENCE) as connection:
        connection.sendall(data)
        with closing(HTTPResponse(connection)) as response:
            response.begin()
            return response.status, response.read().decode()


def head(*headers):
    return "\r\n".join(["POST / HTTP/1.1", f"Host: {LOOPBACK}", *headers, "", ""]).encode()


def upload(server, device, path, size):
    token = re.search(r"csrftoken=(\w+)", device.visitor.cookie_header)[1]
    headers = {"Content-Type": UPLOAD, "Cookie": device.visitor.cookie_header, "X-CSRFToken": token}
    body = (
        b'--b\r\nContent-Disposition: form-data; name="file"; filename="f"\r\n\r\n%b\r\n'
        b'--b\r\nContent-Disposition: form-data; name="message"\r\n\r\nAfter the file\r\n--b--\r\n'
    )
    with closing(HTTPConnection(LOOPBACK, server.port, timeout=PATIENCE)) as connection:
        connection.request("POST", path, body % bytes(size), headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


@pytest.mark.parametrize(
    ("content_type", "signed_in", "limit"),
    [
        (FORM, True, MAX_FORM_LENGTH),
        (UPLOAD, False, MAX_UPLOAD_LENGTH),
        (UPLOAD, True, MAX_UPLOAD_OF_A_GM_LENGTH),
    ],
)
def test_a_body_that_is_too_long_is_refused_before_it_is_sent(server, gm, content_type, signed_in, limit):
    cookies = gm.visitor.cookie_header if signed_in else "riposte_session=madeupmadeup"
    request = head(f"Content-Type: {content_type}", f"Content-Length: {limit + 1}", f"Cookie: {cookies}")
    words = f"That is too large: the server takes at most {limit // MEGABYTE} MB here."
    assert exchange(server, request) == (413, words)


def test_a_body_with_no_length_is_refused_once_it_has_grown_too_long(server):
    chunks = b"%x\r\n%b\r\n" % (MEGABYTE, bytes(MEGABYTE)) * 4
    status, words = exchange(server, head("Transfer-Encoding: chunked", "Accept-Language: fr") + chunks)
    assert (status, "trop volumineux" in words) == (413, True)


def test_a_player_who_sends_all_of_a_large_file_still_reads_the_refusal(server, table):
    player = table.players[0]
    assert upload(server, player.device, f"{player.path}do/say/", MAX_UPLOAD_LENGTH)[0] == 413


@on_linux
def test_a_gms_large_upload_arrives_whole_without_being_held_in_memory(server, table):
    def peak_megabytes():
        return (
            int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1])
            / 1024
        )

    before = peak_megabytes()
    assert upload(server, table.gm.device, f"{table.gm.path}do/say/", 80 * MEGABYTE)[0] == 204
    assert "After the file" in table.settle().spectator.text
    assert peak_megabytes() - before < 40


@pytest.mark.parametrize(
    "request_bytes",
    [
        b"Nonsense\r\n\r\n",
        head("Content-Length: minus one"),
        head("Content-Length: 1", "Transfer-Encoding: chunked"),
        head("Transfer-Encoding: chunked") + b"zz\r\n",
        head(*["Padding: " + "x" * 1000] * 20),
    ],
    ids=["request line", "length", "two lengths", "chunk", "long headers"],
)
def test_a_malformed_request_is_refused(server, request_bytes):
    assert exchange(server, request_bytes)[0] == 400


@pytest.mark.parametrize(
    ("fields", "headers", "status"),
    [
        ({"message": "x" * 100_000}, {}, 422),
        ({"message": "x" * (MAX_FORM_LENGTH - 100)}, {}, 400),
        ([("message", "x")] * 31_000, {}, 400),
        ({"message": "Hello"}, {"Content-Type": "multipart/form-data"}, 400),
        ({"message": "Hello"}, {"Content-Type": "application/json"}, 422),
    ],
)
def test_a_malformed_command_changes_nothing(table, fields, headers, status):
    before = table.gm.fresh().bookmark
    assert table.gm.device.post(f"{table.gm.path}do/say/", fields, headers).status == status
    assert table.gm.fresh().bookmark == before


def closing_code(connection):
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        while True:
            connection.recv(timeout=PATIENCE)
    return closed.value.rcvd and closed.value.rcvd.code


@pytest.mark.parametrize("message", ["{}", b"\xff\x00"])
def test_a_socket_takes_no_messages(table, message):
    connection = table.spectator.device.open_socket(table.spectator.address)
    connection.send(message)
    assert closing_code(connection) == 4400


@pytest.mark.parametrize(
    "frame",
    [b"\x82\xff" + (2**40).to_bytes(8) + b"mask", b"\x81\x02hi", b"\x8f\x80mask", b"\x81\x81\0\0\0\0\xff"],
    ids=["a terabyte announced", "unmasked", "unknown opcode", "not UTF-8"],
)
def test_an_oversized_or_malformed_frame_ends_the_socket(table, frame):
    connection = table.spectator.device.open_socket(table.spectator.address)
    connection.socket.sendall(frame)
    assert closing_code(connection) in {None, 1002, 1007, 1009}


def test_a_socket_that_stops_reading_is_dropped_and_holds_nobody_up(server, gm):
    table = Table(gm, "yuimen").settle()
    player = table.players[0]
    for page in table.players:
        page.drop()
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    narrow.connect((LOOPBACK, server.port))
    table.gm.until(lambda page: not page.online)
    stalled = player.device.open_socket(player.address, sock=narrow, max_queue=1)
    table.gm.until(lambda page: page.online)

    # Each quote is six bytes in a push.
    eventually(
        lambda: table.gm.do("say", {"message": '"' * 5000}) and not table.gm.listen().online, "the drop"
    )
    assert "A socket was dropped, as it had stopped reading." in server.log
    stalled.close_socket()
    table.settle().leave()


@contextmanager
def full_disk(server):
    """No file of the server's may be written past the point that its write-ahead log has reached."""
    with closing(sqlite3.connect(server.data / "riposte.sqlite3")) as holding_the_log_open:
        holding_the_log_open.execute("SELECT 1 FROM django_session").fetchall()
        size = max((server.data / "riposte.sqlite3-wal").stat().st_size, len(server.log) + 10_000)
        before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, before[1]))
        try:
            yield
        finally:
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)


@on_linux
def test_on_a_full_disk_a_command_is_refused_whole_and_can_be_sent_again(server, gm):
    table = Table(gm, "yuimen").settle()
    say = ("say", {"message": "Kept for later"}, "one-id")
    with full_disk(server):
        refusal = eventually(
            lambda: (reply := table.gm.do("say", {"message": "Filling"})).status != 204 and reply, "a refusal"
        )
        assert (refusal.status, "disk is full or failing, so that was not saved" in refusal.text) == (
            503,
            True,
        )
        assert table.gm.do(*say).status == 503
        assert upload(server, gm, "/", MAX_UPLOAD_LENGTH // 2) == (503, refusal.text)
        table.leave()
        assert "Kept for later" not in table.settle().gm.text
    assert [table.gm.do(*say).status for _ in range(2)] == [204, 204]
    assert table.settle().spectator.text.count("Kept for later") == 1
    table.leave()
