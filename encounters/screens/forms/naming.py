"""How the inputs of a form are named, and what a viewer is offered. Drawing and reading both follow it."""

from collections.abc import Sequence
from zlib import crc32

import msgspec

from encounters.visibility.lens import Lens
from rules.engine.values.fields import Field, Option, Targets

ROOT = "answer"
FOLD = "-more"
"""Ends the name of a group's fold."""
UNTOUCHED = "untouched"
"""The input by which a deferred part says that it has not been fetched, and so holds its defaults."""


def token(option: Option) -> str:
    """Made from the option, not its place, so a form stays right when others come and go."""
    label = option.label if isinstance(option.label, str) else option.label.key
    return f"{crc32(msgspec.json.encode([option.value, label])):x}"


def member_path(path: str, place: int, member: Field) -> str:
    # A name may be a fighter's id or a user's words.
    return f"{path}-{crc32(member.name.encode()):x}" if member.name else f"{path}-{place}"


def visible_options(lens: Lens, options: Sequence[Option]) -> list[Option]:
    return [option for option in options if lens.whole(option.label) is not None]


def offered_options(lens: Lens, options: Sequence[Option]) -> list[Option]:
    return [option for option in visible_options(lens, options) if lens.gm or not option.barred]


def visible_targets(lens: Lens, field: Targets) -> list[str]:
    return [fighter.mention.id for fighter in field.fighters if lens.sees(fighter.mention.id)]


def is_offered(lens: Lens, field: Field) -> bool:
    return lens.gm or (not field.gm and lens.whole(field.label) is not None)
