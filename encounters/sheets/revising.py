"""Editing a stored record that may change, in another tab or in a fight, while its page is open."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Any

import msgspec
from django.http import QueryDict
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import asdict, replace

from encounters.sheets.forms import RecordForm
from rules.engine.abilities.definitions import Ability
from rules.engine.game import AnyGame
from rules.engine.values.text import Refusal


class Clash(Exception):
    """Which fields were changed on both sides, in the reader's language."""


class Revision(RecordForm):
    """The page carries the record as it first showed it, so that only what was changed there is saved."""

    def __init__(
        self,
        game: AnyGame,
        stored: Struct,
        data: QueryDict | None,
        prefix: str = "sheet",
        library: Sequence[Ability] = (),
    ) -> None:
        posted = data or QueryDict()
        try:
            self._shown = msgspec.json.decode(str(posted.get(f"{prefix}_shown", "")), type=type(stored))
        except (msgspec.DecodeError, Refusal):
            self._shown = stored
        self._warned_of = posted.get(f"{prefix}_warned", "")
        super().__init__(game, type(stored), self._shown, data, prefix, library)

    @property
    def shown(self) -> Any:
        return self._shown

    @property
    def changes(self) -> dict[str, Any]:
        shown = asdict(self._shown)
        return {name: value for name, value in asdict(self.record).items() if value != shown[name]}

    def applied_to(self, current: Struct) -> Any:
        """Raises `Clash` once for each version that would lose a change: saving again overwrites it."""
        changes, shown, theirs = self.changes, asdict(self._shown), asdict(current)
        contested = [name for name, mine in changes.items() if theirs[name] not in (shown[name], mine)]
        version = sha256(msgspec.json.encode(current)).hexdigest()
        if contested and version != self._warned_of:
            self._warned_of = version
            warning = _("Changed elsewhere since you opened this page: %(fields)s. Save again to overwrite.")
            raise Clash(warning % {"fields": ", ".join(self._root.parts[name].title for name in contested)})
        # Two sound sets of changes may not be sound together, so the rules check the result.
        return msgspec.convert(msgspec.to_builtins(replace(current, **changes)), type(current))

    def __str__(self) -> SafeString:
        return format_html(
            '<input type="hidden" name="{prefix}_shown" value="{shown}">'
            '<input type="hidden" name="{prefix}_warned" value="{warned}">{fields}',
            prefix=self._root.name,
            shown=msgspec.json.encode(self._shown).decode(),
            warned=self._warned_of,
            fields=super().__str__(),
        )
