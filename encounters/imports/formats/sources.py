"""Gives each character of an import the text that it was read from."""

import json
import re
from itertools import pairwise

from rules.engine.importers.reader import Draft
from rules.engine.values.fields import Json

MAX_SOURCE_LENGTH = 100_000
_EMBEDDED_PICTURE = re.compile(r"[A-Za-z0-9+/=]{1000,}")


def of_text(text: str, drafts: list[Draft]) -> None:
    """Several stat blocks are cut at the lines that open with their names. A name not found cuts nothing."""
    lines = text.splitlines()
    openings = [line.casefold().lstrip(" \t#*\"'=[") for line in lines]
    starts, last = [0], _find(openings, drafts[0].name, 0) or 0
    for draft in drafts[1:]:
        if found := _find(openings, draft.name, last + 1):
            last = found
        starts.append(found or starts[-1])
    ends = dict(pairwise([*dict.fromkeys(starts), len(lines)]))
    blocks = {start: _storable("\n".join(lines[start:end])) for start, end in ends.items()}
    for draft, start in zip(drafts, starts, strict=True):
        draft.source = blocks[start]


def _find(openings: list[str], name: str, start: int) -> int | None:
    name = name.casefold()
    # No stat block is longer, and a search to the end for each of thousands of names would be slow.
    near = range(start, min(start + 400, len(openings)))
    return next((at for at in near if openings[at].startswith(name)), None)


def of_json(entry: Json, drafts: list[Draft]) -> None:
    """Not for Riposte's own files, whose sheets lose nothing."""
    if len(drafts) == 1:
        drafts[0].source = _storable(
            _EMBEDDED_PICTURE.sub("…", json.dumps(entry, ensure_ascii=False, default=str))
        )


def of_row(cells: list[tuple[str, str]], draft: Draft) -> None:
    """Each cell beside its header, those of unknown columns too."""
    draft.source = _storable("\n".join(f"{header}: {cell}" for header, cell in cells))


def _storable(text: str) -> str:
    return text.strip()[:MAX_SOURCE_LENGTH].replace("\0", "").encode(errors="replace").decode()
