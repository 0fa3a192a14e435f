"""Adding loose items, such as the spells of a pack, to a character. The page itself carries what was read."""

from dataclasses import dataclass
from typing import Any

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import ngettext

from encounters.commands import roster
from encounters.imports.formats import documents
from encounters.imports.formats.checking import check, storable
from encounters.imports.formats.decoding import decode
from encounters.imports.upload import sources_of
from encounters.models import Campaign, Character
from encounters.store.locked import lock_campaign
from encounters.text.pages import say
from encounters.web.decorators import for_gm, get_or_post
from rules.engine.importers.reader import Draft, ItemReader, check_count
from rules.engine.values.text import Refusal, _

MAX_TICKED_AT_FIRST = 30
"""More than this is a whole pack, to choose from."""


@dataclass(frozen=True)
class Item:
    name: str
    value: str
    """Its list on the sheet, and the entry, as JSON."""
    warnings: list[str]
    ticked: bool


@for_gm
@get_or_post
def add(request: HttpRequest, campaign: Campaign, character_id: int) -> HttpResponse:
    character, game = get_object_or_404(campaign.characters, pk=character_id), campaign.game
    if (reader := game.item_reader) is None:
        return redirect("character", campaign.pk, character.pk)
    items: list[Item] = []
    text, error = request.POST.get("text", ""), ""
    try:
        if chosen := request.POST.getlist("item"):
            entries = list(map(_entry, chosen))
            items = [
                Item(entry["name"], value, [], True)
                for value, (_key, entry) in zip(chosen, entries, strict=True)
            ]
            _save(character, entries)
            added = ngettext("%(n)s entry added.", "%(n)s entries added.", len(chosen))
            messages.success(request, added % {"n": len(chosen)})
            return redirect("character", campaign.pk, character.pk)
        if "add" in request.POST:
            return redirect("character", campaign.pk, character.pk)
        if request.method == "POST":
            items = _read(character, reader, sources_of(request, text))
    except Refusal as refusal:
        error = say(game, storable(refusal.reason))
    context = {
        "campaign": campaign,
        "character": character,
        "title": say(game, reader.name),
        "items": items,
        "text": text,
        "error": error,
    }
    return render(request, "imports/items.html", context, status=422 if error else 200)


def _read(character: Character, reader: ItemReader, sources: list[tuple[str, bytes]]) -> list[Item]:
    game = character.campaign.game
    drafts: list[Draft] = []
    for _name, data in sources:
        for document in documents.objects(documents.json_in(decode(data, []))):
            if draft := reader.read(document):
                given = set(draft.sheet)
                # A checked sheet also holds the game's default lists, such as fists.
                draft.sheet = {key: each for key, each in check(game, draft).sheet.items() if key in given}
                drafts.append(draft)
                check_count(len(drafts))
    if not drafts:
        raise Refusal(_("No item was recognised. Give the JSON of one item, or of a pack."))
    items = []
    for draft in drafts:
        for key, entries in draft.sheet.items():
            for entry in entries:
                warnings = draft.warnings
                if any(each["name"] == entry["name"] for each in character.sheet.get(key, ())):
                    warnings = [*warnings, _("It replaces the one of this name on the sheet.")]
                value, said = (
                    msgspec.json.encode([key, entry]).decode(),
                    [say(game, each) for each in warnings],
                )
                items.append(Item(entry["name"], value, said, len(drafts) <= MAX_TICKED_AT_FIRST))
    return sorted(items, key=lambda each: each.name.casefold())


def _entry(value: str) -> tuple[str, dict[str, Any]]:
    try:
        key, entry = msgspec.json.decode(value, type=tuple[str, dict[str, Any]])
    except (msgspec.DecodeError, RecursionError):
        key, entry = "", {}
    if not isinstance(entry.get("name"), str):
        raise Refusal(_("No item was recognised. Give the JSON of one item, or of a pack."))
    return key, entry


def _save(character: Character, entries: list[tuple[str, dict[str, Any]]]) -> None:
    with lock_campaign(character.campaign):
        character.refresh_from_db()
        sheet = dict(character.sheet)
        for key in dict.fromkeys(key for key, _entry in entries):
            stored = sheet.get(key)
            kept = [each for each in stored if isinstance(each, dict)] if isinstance(stored, list) else []
            added = [entry for own, entry in entries if own == key]
            sheet[key] = list({each.get("name"): each for each in kept + added}.values())
        character.sheet = check(character.campaign.game, Draft(character.name, sheet)).sheet
        character.save(update_fields=["sheet"])
        roster.apply_character(character)
