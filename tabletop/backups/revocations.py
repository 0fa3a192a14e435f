"""Who may get in is no part of the story: a restore must not let back in someone who was shut out since."""

import sqlite3
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from encounters.models import new_token
from tabletop.backups import copies

Rows = dict[tuple[Any, Any], list[Any]]


@dataclass(frozen=True)
class Access:
    """Each row goes by its id and by what never changes in it, since another server has the same ids."""

    accounts: Rows
    campaigns: Rows
    seats: Rows


def access_in(path: Path) -> Access | None:
    """None if the database is empty, or too damaged to say."""
    try:
        with copies.connect(path) as database:
            return Access(
                _rows(database, "SELECT id, date_joined, password, is_active, username FROM auth_user"),
                _rows(
                    database, "SELECT id, created_at, join_token, spectator_token FROM encounters_campaign"
                ),
                _rows(database, "SELECT id, campaign_id, token, name FROM encounters_seat"),
            )
    except sqlite3.DatabaseError:
        return None


def _rows(database: sqlite3.Connection, query: str) -> Rows:
    return {(pk, mark): values for pk, mark, *values in database.execute(query)}


def carry_over(live: Path, draft: Path) -> None:
    """Give the draft today's passwords and links, and new links to whatever has been deleted since."""
    now, then = access_in(live), access_in(draft)
    # With no account in common, the backup is moving in from another server, which revoked nothing here.
    if not (now and then and (accounts := now.accounts.keys() & then.accounts.keys())):
        return
    with copies.connect(draft) as database, database:
        for account in accounts:
            password, is_active, name = now.accounts[account]
            pk = account[0]
            database.execute(
                "UPDATE auth_user SET password = ?, is_active = ? WHERE id = ?", [password, is_active, pk]
            )
            database.execute("UPDATE OR IGNORE auth_user SET username = ? WHERE id = ?", [name, pk])
        for campaign in then.campaigns:
            database.execute(
                "UPDATE encounters_campaign SET join_token = ?, spectator_token = ? WHERE id = ?",
                [*now.campaigns.get(campaign, [new_token(), new_token()]), campaign[0]],
            )
        still_there = {pk for pk, _created in now.campaigns.keys() & then.campaigns.keys()}
        for (pk, campaign_id), (old_token, old_name) in then.seats.items():
            token, name = now.seats.get((pk, campaign_id), [None, None])
            is_the_same = campaign_id in still_there and (token == old_token or name == old_name)
            database.execute(
                "UPDATE encounters_seat SET token = ? WHERE id = ?",
                [token if is_the_same else new_token(), pk],
            )
