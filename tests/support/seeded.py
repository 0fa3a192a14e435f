"""The `riposte` command with dice that fall the same way on every run."""

import random
import secrets
import sys

from tabletop.cli import main

COMMAND = (sys.executable, "-m", "tests.support.seeded")

if __name__ == "__main__":
    secrets.randbelow = random.Random(3).randrange
    sys.exit(main())
