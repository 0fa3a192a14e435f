"""Compile the Django areas' catalogues into the one file that Django reads.

The build runs this too, so it needs Babel and nothing else.
"""

import io
import os
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ROOT = Path(__file__).resolve().parent.parent
AREAS = ROOT / "tabletop" / "locale" / "fr"
COMPILED = AREAS / "LC_MESSAGES" / "django.mo"

HEADER = r"""msgid ""
msgstr ""
"Language: fr\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"
"Plural-Forms: nplurals=2; plural=(n > 1);\n"

"""


def empty_catalog() -> Catalog:
    return read_po(io.StringIO(HEADER))


def read_catalog(path: Path) -> Catalog:
    if not path.exists():
        return empty_catalog()
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def merge_areas() -> Catalog:
    """Every translated message of every area."""
    merged = empty_catalog()
    for path in sorted(AREAS.glob("*.po")):
        for message in read_catalog(path):
            if message.id and message.string and all(message.string):
                merged[message.id] = message
    return merged


def compile_areas() -> None:
    COMPILED.parent.mkdir(parents=True, exist_ok=True)
    # Written aside and moved, so that a starting server never reads half a file.
    draft = COMPILED.with_name(f"{os.getpid()}.mo")
    with draft.open("wb") as file:
        write_mo(file, merge_areas())
    draft.replace(COMPILED)


def compile_if_stale() -> None:
    compiled_at = COMPILED.stat().st_mtime if COMPILED.exists() else 0
    if any(path.stat().st_mtime >= compiled_at for path in AREAS.glob("*.po")):
        compile_areas()


if __name__ == "__main__":
    compile_areas()
