"""The `riposte` command with dice that fall the same way on every run. A line of input empties its data."""

import random
import secrets
import sys
from threading import Thread

from tabletop.cli import main

COMMAND = (sys.executable, "-m", "tests.support.seeded")
DICE_SEED = 3


def start_afresh():
    """Empty the database and print a new sign-in link. Ids are not given out again, as on any server."""
    from django.contrib.auth import get_user_model
    from django.contrib.sessions.models import Session
    from django.core.cache import cache
    from django.db import connection

    from tabletop.accounts import people
    from tabletop.cli import _site

    get_user_model().objects.all().delete()
    Session.objects.all().delete()
    cache.clear()
    secrets.randbelow = random.Random(DICE_SEED).randrange
    link = people.sign_in_path(people.owner())
    connection.close()
    print(f"Sign in: {_site.address()}{link}", flush=True)


def start_afresh_at_each_line():
    # Unbuffered, since a thread that holds the buffer's lock would abort the interpreter as it exits.
    while sys.stdin.buffer.raw.readline():
        start_afresh()


if __name__ == "__main__":
    secrets.randbelow = random.Random(DICE_SEED).randrange
    Thread(target=start_afresh_at_each_line, daemon=True).start()
    sys.exit(main())
