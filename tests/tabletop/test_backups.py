"""`riposte backup`, `riposte restore`, and the backup before a migration."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from html import unescape

import pytest
from django.apps import apps as django_apps
from django.core.management import CommandError
from django.db import connection
from django.db.migrations import Migration

from encounters.models import Campaign, new_token
from tabletop.backups import apps, copies, daily
from tabletop.backups.copies import BackupError, back_up
from tabletop.backups.restoring import restore
from tests.support.servers import Riposte, wait_for
from tests.support.visitor import Visitor


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def open_sample(gm, system):
    return gm.submit("/", to=f"/samples/{system}/")


def epoch(page):
    return json.loads(unescape(re.search(r'data-bookmark="([^"]+)"', page.text)[1]))["epoch"]


def test_a_running_server_is_backed_up_and_restored(start_server, tmp_path):
    server, backup = start_server(), tmp_path / "été 100%?.sqlite3"
    gm = Visitor(server)
    gm.sign_in(server.sign_in_link)
    fight = open_sample(gm, "yuimen")
    assert server.run("backup", backup).returncode == 0
    assert list(tmp_path.iterdir()) == [backup]
    assert backup.stat().st_mode & 0o077 == 0
    later = open_sample(gm, "saga")
    phone = Visitor(server)
    phone.sign_in(server.new_sign_in_link())
    link = server.new_sign_in_link()

    done = server.run("restore", backup)
    assert done.returncode == 0, done.stderr
    assert epoch(gm.get(fight.url)) != epoch(fight)
    assert gm.get(later.url).status == 404
    assert "Phil" in phone.get(fight.url).text
    assert len(sql(server.data / "riposte.sqlite3", "SELECT * FROM django_session")) == 2
    assert "/accounts/" in Visitor(server).get(link).url
    assert open_sample(gm, "yuimen").url not in {fight.url, later.url}
    kept = done.stdout.partition("replaced is in ")[2].strip()
    assert sql(kept, "SELECT system FROM encounters_campaign") == [("yuimen",), ("saga",)]
    server.restart()
    wait_for(server.process, lambda: any(server.data.glob("backups/daily-*")), server._log)
    assert "Traceback" not in server.log


@pytest.fixture
def live(transactional_db, settings, tmp_path, monkeypatch, django_user_model):
    """A data folder whose database has one GM, and is the one that Django is connected to."""
    django_user_model.objects.create(username="Sam", first_name="Before")
    settings.RIPOSTE_DATA = tmp_path / "data"
    settings.RIPOSTE_DATA.mkdir()
    path = settings.RIPOSTE_DATA / "riposte.sqlite3"
    back_up(path)
    connection.close()
    with monkeypatch.context() as patch:
        patch.setitem(connection.settings_dict, "NAME", str(path))
        yield path
        connection.close()


@pytest.fixture
def backup(live, tmp_path):
    back_up(tmp_path / "backup")
    sql(live, "UPDATE auth_user SET first_name = 'After'")
    return tmp_path / "backup"


def gm_in(path):
    return sql(path, "SELECT first_name FROM auth_user")[0][0]


def test_a_backup_neither_waits_for_a_write_nor_holds_half_of_it(live, backup):
    with closing(sqlite3.connect(live)) as writer:
        writer.execute("PRAGMA journal_mode=WAL")
        writer.execute("UPDATE auth_user SET first_name = 'Uncommitted'")
        back_up(backup)
    assert gm_in(backup) == "After"


def test_a_backup_replaces_nothing_but_an_earlier_backup(live, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("Precious")
    causes = {notes: "not a backup", live: "own database", tmp_path: "a folder", notes / "x": "Cannot write"}
    for target, cause in causes.items():
        with pytest.raises(BackupError, match=cause):
            back_up(target)
    assert notes.read_text() == "Precious"
    live.unlink()
    with pytest.raises(BackupError, match="There is no database in"):
        back_up(tmp_path / "new")


def test_a_backup_spares_another_programs_database_and_another_servers(live, tmp_path):
    sql(tmp_path / "recipes", "CREATE TABLE django_migrations (name)")
    back_up(tmp_path / "served")
    sql(tmp_path / "served", "PRAGMA journal_mode=WAL")
    for target in (tmp_path / "recipes", tmp_path / "served"):
        before = target.read_bytes()
        with pytest.raises(BackupError, match="not a backup"):
            back_up(target)
        assert target.read_bytes() == before


def test_a_stale_log_beside_a_backup_is_never_played_into_it(live, tmp_path):
    copy, backup = tmp_path / "by hand", tmp_path / "backup"
    with closing(sqlite3.connect(live, isolation_level=None)) as server:
        server.execute("PRAGMA journal_mode=WAL")
        server.execute("UPDATE auth_user SET first_name = 'Older'")
        for suffix in ("", "-wal"):
            shutil.copy(f"{live}{suffix}", f"{copy}{suffix}")
        server.execute("UPDATE auth_user SET first_name = 'Newer'")
    with pytest.raises(BackupError, match="part of another database"):
        back_up(copy)
    back_up(backup)
    shutil.copy(f"{copy}-wal", f"{backup}-wal")
    for file, expected in ((copy, "Older"), (backup, "Newer")):
        restore(file)
        assert gm_in(live) == expected


def test_a_path_that_starts_like_a_windows_share_is_no_uri(live, tmp_path, monkeypatch):
    monkeypatch.setattr(type(tmp_path), "as_uri", lambda path: f"file://nas{path}")
    back_up(tmp_path / "backup")
    assert gm_in(tmp_path / "backup") == "Before"


def links():
    return {
        **{each.name: (each.join_token, each.spectator_token) for each in Campaign.objects.all()},
        **{seat.name: seat.token for each in Campaign.objects.all() for seat in each.seats.all()},
    }


@pytest.mark.parametrize("damaged", [False, True])
def test_revocations_and_passwords_outlive_a_restore(live, tmp_path, django_user_model, damaged):
    gm = django_user_model.objects.create_user("Guest", password="old")
    kept, deleted = (gm.campaigns.create(name=name) for name in ("Kept", "Deleted"))
    for campaign, name in ((kept, "Same"), (kept, "Renewed"), (kept, "Removed"), (deleted, "Gone")):
        campaign.seats.create(name=name)
    back_up(tmp_path / "backup")
    then = links()
    kept.seats.filter(name="Renewed").update(token=new_token())
    kept.seats.filter(name="Removed").delete()
    gm.campaigns.filter(name="Kept").update(join_token=new_token(), spectator_token=new_token())
    deleted.delete()
    gm.set_password("new")
    gm.is_active = False
    gm.save()
    now = links()
    connection.close()
    if damaged:
        ((page,),) = sql(live, "SELECT rootpage FROM sqlite_master WHERE name = 'encounters_logentry'")
        with live.open("rb+") as file:
            file.seek((page - 1) * 4096)
            file.write(b"Rust" * 99)

    assert restore(tmp_path / "backup").name.startswith("damaged") == damaged
    gm.refresh_from_db()
    assert (gm.check_password("new"), gm.is_active) == (True, False)
    assert links().keys() == then.keys()
    assert links().items() >= now.items()
    assert [name for name, link in links().items() if link == then[name]] == ["Same"]


def test_a_backup_from_another_server_keeps_its_own_links_and_passwords(live, tmp_path, django_user_model):
    django_user_model.objects.get().campaigns.create(name="Moved").seats.create(name="Jo")
    back_up(tmp_path / "backup")
    then = links()
    Campaign.objects.all().delete()
    sql(live, "UPDATE auth_user SET date_joined = '2001-01-01', password = 'Another'")
    restore(tmp_path / "backup")
    assert (links(), django_user_model.objects.get().password) == (then, "")


def test_a_copy_is_made_each_day_and_the_last_seven_are_kept(live, django_user_model):
    folder = live.parent / "backups"
    daily.copy_if_due()
    assert not folder.exists()
    django_user_model.objects.get().campaigns.create(name="Worth keeping")
    folder.mkdir()
    for day in range(1, 10):
        (folder / f"daily-2020010{day}-120000-0.sqlite3").touch()
    daily.copy_if_due()
    daily.copy_if_due()
    *old, today = sorted(folder.iterdir())
    assert [each.name[6:14] for each in old] == [f"2020010{day}" for day in range(4, 10)]
    assert sql(today, "SELECT name FROM encounters_campaign") == [("Worth keeping",)]


def test_a_bad_backup_is_refused_and_changes_nothing(live, backup, tmp_path):
    (tmp_path / "cut").write_bytes(backup.read_bytes()[:20_000])
    (tmp_path / "zip").write_bytes(b"PK\3\4")
    sql(tmp_path / "other", "CREATE TABLE recipes (name)")
    sql(backup, "INSERT INTO django_migrations (app, name, applied) VALUES ('encounters', '9999_x', '')")
    causes = {"cut": "damaged", "zip": "campaign file", "other": "not one of Riposte's", "absent": "No such"}
    for name, cause in {**causes, "backup": "newer version", live: "own database"}.items():
        with pytest.raises(BackupError, match=cause):
            restore(tmp_path / name)
    assert gm_in(live) == "After"
    assert list(live.parent.iterdir()) == [live]


def test_a_backup_is_restored_over_a_damaged_database_or_none(live, backup):
    live.write_bytes(b"What a failing disk leaves" * 999)
    assert restore(backup).read_bytes().startswith(b"What a failing disk")
    assert gm_in(live) == "Before"
    live.unlink()
    assert restore(backup) is None
    assert gm_in(live) == "Before"


def make_older(path):
    sql(path, "DROP TABLE exports_closing")
    sql(path, "DELETE FROM django_migrations WHERE app = 'exports'")


def is_up_to_date(path):
    return bool(sql(path, "SELECT 1 FROM sqlite_master WHERE name = 'exports_closing'"))


def test_a_backup_from_an_older_version_is_updated_as_it_is_restored(live, backup):
    make_older(backup)
    restore(backup)
    assert (gm_in(live), is_up_to_date(live), is_up_to_date(backup)) == ("Before", True, False)


def test_the_database_is_backed_up_before_a_migration_and_only_then(live):
    make_older(live)
    said = [Riposte(live.parent).run("signin").stderr for _ in range(2)]
    (copy,) = (live.parent / "backups").iterdir()
    assert said == [f"Updating the database. It was first backed up to {copy}\n", ""]
    assert (is_up_to_date(copy), is_up_to_date(live)) == (False, True)


def start_migrating(name):
    apps.before_migration(django_apps.get_app_config("encounters"), [(Migration(name, "encounters"), False)])


def test_no_migration_runs_without_its_backup(live):
    (live.parent / "backups").write_text("In the way")
    with pytest.raises(CommandError, match="not updated, since it could not be backed up"):
        start_migrating("0002")


def test_old_automatic_backups_go_but_not_for_an_update_that_keeps_failing(live, monkeypatch):
    monkeypatch.setattr(copies, "AUTOMATIC_KEPT", 3)
    for attempt, name in enumerate(["0002", "0003", "0004", "0004", "0004", "0004"]):
        sql(live, f"UPDATE auth_user SET first_name = 'at {attempt}'")
        start_migrating(name)
    assert [gm_in(each) for each in sorted((live.parent / "backups").iterdir())] == ["at 1", "at 2", "at 5"]


def test_with_postgresql_the_commands_point_to_its_own_tools(tmp_path, monkeypatch):
    monkeypatch.setattr(connection, "vendor", "postgresql")
    for command in (back_up, restore):
        with pytest.raises(BackupError, match="pg_dump"):
            command(tmp_path / "backup")
