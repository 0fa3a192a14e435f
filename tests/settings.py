"""The real settings, kept away from the developer's own data and servers."""

import os
from pathlib import Path

for name in list(os.environ):
    if name.startswith("RIPOSTE_") or name in {"DATABASE_URL", "REDIS_URL"}:
        del os.environ[name]
os.environ["RIPOSTE_DATA"] = str(Path(__file__).resolve().parent.parent / "build" / "test-data")
os.environ["RIPOSTE_RATE_LIMITS"] = "off"

from tabletop.settings import *  # noqa: E402, F403
from tabletop.settings import DATABASES, MIDDLEWARE, RIPOSTE_DATA  # noqa: E402

# A file, because an in-memory database does not lock as the real one does.
DATABASES["default"]["TEST"] = {"NAME": str(RIPOSTE_DATA / f"test-{os.getpid()}.sqlite3")}
# It would list every static file for each test client. Tests on real servers have it.
MIDDLEWARE.remove("tabletop.middleware.StaticFilesMiddleware")
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
