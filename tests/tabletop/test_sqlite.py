import sqlite3
from contextlib import closing

import pytest
from django.db import connection

from tabletop.sqlite.base import DatabaseWrapper, pooling


@pytest.fixture
def path(tmp_path):
    return make_database(tmp_path / "site.sqlite3", "first")


def make_database(path, word):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE words AS SELECT ? AS word", [word])
    return path


@pytest.fixture
def request_(path, django_db_blocker):
    """Runs statements as a request would, and returns the connection it had and the last rows."""

    def run(*statements):
        with closing(DatabaseWrapper({**connection.settings_dict, "NAME": str(path)})) as wrapper:
            with wrapper.cursor() as cursor:
                rows = [cursor.execute(statement).fetchall() for statement in statements]
            return wrapper.connection, rows[-1]

    with django_db_blocker.unblock():
        yield run


def test_requests_share_a_connection_only_while_the_server_runs(request_, path):
    with pooling():
        assert request_("SELECT 1")[0] is request_("SELECT 1")[0]
        request_("INSERT INTO words VALUES ('second')")
    assert [each.name for each in path.parent.iterdir()] == ["site.sqlite3"]
    assert request_("SELECT 1")[0] is not request_("SELECT 1")[0]


def test_a_transaction_left_open_is_rolled_back_rather_than_handed_on(request_):
    with pooling():
        request_("BEGIN", "DELETE FROM words")
        assert request_("SELECT * FROM words")[1] == [("first",)]


def test_a_database_put_in_the_place_of_another_is_the_one_that_is_read(request_, path):
    with pooling():
        request_("SELECT * FROM words")
        for part in list(path.parent.iterdir()):
            part.rename(f"{part}.damaged")
        make_database(path, "restored")
        assert request_("SELECT * FROM words")[1] == [("restored",)]


def test_a_commit_reaches_the_disk_itself_on_every_system(request_):
    assert [request_(f"PRAGMA {name}")[1] for name in ("synchronous", "fullfsync")] == [[(2,)], [(1,)]]
