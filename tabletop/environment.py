"""What the server reads from its surroundings: environment variables and the data folder."""

import math
import os
import secrets
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs
from django.core.exceptions import ImproperlyConfigured

DATABASE_FILE = "riposte.sqlite3"


def flag(name: str) -> bool:
    return os.environ.get(name, "").lower() in {"1", "true", "yes", "on"}


def words(name: str) -> list[str]:
    return os.environ.get(name, "").replace(",", " ").split()


def origin(name: str) -> str:
    """A scheme and host with no trailing slash, or "" if the variable is not set."""
    value = os.environ.get(name, "").strip().rstrip("/").lower()
    if value and not is_origin(value):
        raise ImproperlyConfigured(f"{name} must look like https://table.example.org, with no path.")
    return value


def is_origin(url: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    return parts.scheme in {"http", "https"} and bool(parts.hostname) and url.endswith(f"//{parts.netloc}")


def scale(name: str) -> float | None:
    """A positive factor, 1 by default, or None for "off"."""
    value = os.environ.get(name) or "1"
    if value.lower() == "off":
        return None
    try:
        factor = float(value)
    except ValueError:
        factor = 0
    if not 0 < factor < math.inf:
        raise ImproperlyConfigured(f'{name} must be "off" or a number above zero.')
    return factor


def count(name: str, default: int) -> int:
    value = os.environ.get(name) or str(default)
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, 0 or more.")
    return int(value)


def data_path(chosen: str | None = None) -> Path:
    chosen = chosen or os.environ.get("RIPOSTE_DATA")
    return Path(chosen or platformdirs.user_data_dir("riposte", appauthor=False)).expanduser().absolute()


def unwritable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot write to the data folder {folder} ({error.strerror}). "
        "Choose another with --data or RIPOSTE_DATA."
    )


def data_folder() -> Path:
    """The folder for the database and the secret key, made if need be."""
    folder = data_path()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise unwritable(folder, error) from error
    return folder


def secret_key(folder: Path) -> str:
    """The key that signs sessions. It is kept, so that a restart signs nobody out."""
    path = folder / "secret_key"
    try:
        if not path.exists():
            # Written aside, so that a crash cannot leave an empty key. Only its owner can read it.
            with tempfile.TemporaryDirectory(dir=folder) as scratch:
                draft = Path(scratch, path.name)
                draft.touch(0o600)
                with draft.open("w") as file:
                    file.write(secrets.token_urlsafe(50))
                    file.flush()
                    os.fsync(file.fileno())
                _place_unless_taken(draft, path)
        return path.read_text().strip()
    except OSError as error:
        raise unwritable(folder, error) from error


def _place_unless_taken(draft: Path, path: Path) -> None:
    """Of processes that start together, all must end up with the first one's file."""
    try:
        path.hardlink_to(draft)
    except OSError:
        # Either another process was first, or this file system has no links.
        if not path.exists():
            draft.replace(path)
