"""What the server reads from its surroundings: environment variables and the data folder."""

import math
import os
import secrets
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs
from django.core.exceptions import ImproperlyConfigured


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


def data_folder() -> Path:
    """The folder for the database and the secret key, made if need be."""
    chosen = os.environ.get("RIPOSTE_DATA") or platformdirs.user_data_dir("riposte", appauthor=False)
    folder = Path(chosen).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder} ({error.strerror}). "
            "Choose another with --data or RIPOSTE_DATA."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    """The key that signs sessions. It is kept, so that a restart signs nobody out."""
    path = folder / "secret_key"
    if not path.exists():
        # Written aside, so that a crash cannot leave an empty key. Only its owner can read it.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
        _place_unless_taken(Path(draft.name), path)
    return path.read_text().strip()


def _place_unless_taken(draft: Path, path: Path) -> None:
    """Of processes that start together, all must end up with the first one's file."""
    try:
        path.hardlink_to(draft)
    except OSError:
        # Either another process was first, or this file system has no links.
        if not path.exists():
            draft.replace(path)
    draft.unlink(missing_ok=True)
