"""Reading files into a batch, and saving a batch into its campaign. Each is all or nothing."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

import msgspec
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext
from msgspec.structs import replace

from encounters.commands import library, roster
from encounters.imports.formats import recognition
from encounters.models import Batch, Campaign, Candidate, Character, Note, Portrait
from encounters.portraits import pictures
from encounters.store.abilities import abilities_of, travelling_with
from encounters.store.locked import lock_campaign
from rules.engine.abilities.checking import MAX_ABILITIES, TOO_MANY
from rules.engine.abilities.definitions import Ability
from rules.engine.importers.reader import Draft, check_count
from rules.engine.values.text import Refusal, Text, _
from rules.engine.values.words import tidy

KEPT_FOR = timedelta(days=7)
_ROWS_AT_ONCE = 500


def stage(campaign: Campaign, sources: Sequence[tuple[str, bytes]]) -> Batch:
    """Each source is a file's name, or none for a paste, with its content."""
    whole = recognition.Reading()
    for name, data in sources:
        try:
            reading = recognition.read(campaign.game, data)
        except Refusal as refusal:
            raise Refusal(_from(name, refusal.reason)) from None
        whole.drafts += reading.drafts
        whole.formats += [each for each in reading.formats if each not in whole.formats]
        whole.warnings += [_from(name if sources[1:] else "", each) for each in reading.warnings]
        check_count(len(whole.drafts))
    _warn_of_namesakes(campaign, whole.drafts)
    whole.warnings += _about_abilities(campaign, whole.drafts)
    batch = Batch(
        campaign=campaign,
        formats=msgspec.to_builtins(whole.formats),
        warnings=msgspec.to_builtins(whole.warnings),
    )
    candidates = [_candidate(batch, draft) for draft in whole.drafts]
    with transaction.atomic():
        Batch.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
        batch.save()
        Candidate.objects.bulk_create(candidates, _ROWS_AT_ONCE)
    return batch


def _from(name: str, message: Text) -> Text:
    return _("“{name}”: {reason}", name=tidy(name), reason=message) if name else message


def _warn_of_namesakes(campaign: Campaign, drafts: list[Draft]) -> None:
    present, earlier = set(campaign.characters.filter(archived=False).values_list("name", flat=True)), set()
    for draft in drafts:
        if draft.name in present:
            draft.warn(_("The campaign already has a character of this name, which stays as it is."))
        elif draft.name in earlier:
            draft.warn(_("Another character of this import has the same name."))
        earlier.add(draft.name)


def _about_abilities(campaign: Campaign, drafts: list[Draft]) -> Iterator[Text]:
    brought = [each for draft in drafts for each in travelling_with(draft.sheet, draft.abilities)]
    known = {each.id: replace(each, everyone=False) for each in abilities_of(campaign)} if brought else {}
    new = {each.id: each for each in reversed(brought) if each.id not in known}
    if len(known) + len(new) > MAX_ABILITIES:
        raise Refusal(TOO_MANY)
    if new:
        yield _("These abilities join the campaign’s: {names}.", names=[each.name for each in new.values()])
    kept = known | new
    if differing := {each.name: None for each in brought if kept[each.id] != each}:
        yield _("The campaign keeps another version of these abilities: {names}.", names=list(differing))


def _candidate(batch: Batch, draft: Draft) -> Candidate:
    portrait = b""
    try:
        portrait = pictures.from_base64(draft.portrait) if draft.portrait else b""
    except Refusal as refusal:
        draft.warn(_("Its portrait is left out. {reason}", reason=refusal.reason))
    return Candidate(
        batch=batch,
        name=draft.name,
        kind={True: Character.Kind.PLAYER, False: Character.Kind.ENEMY, None: ""}[draft.player],
        sheet=draft.sheet,
        start=draft.start,
        abilities=msgspec.to_builtins(travelling_with(draft.sheet, draft.abilities)),
        portrait=portrait,
        source=draft.source,
        warnings=msgspec.to_builtins(draft.warnings),
        to_check=bool(draft.warnings),
    )


def save(campaign: Campaign, batch: Batch, kind: str) -> int:
    """`kind` is for those that have none. A batch that is saved twice adds nothing the second time."""
    with lock_campaign(campaign):
        candidates = list(batch.candidates.filter(left_out=False))
        characters = Character.objects.bulk_create(
            (
                Character(
                    campaign=campaign,
                    name=each.name,
                    kind=each.kind or kind,
                    sheet=each.sheet,
                    start=each.start,
                )
                for each in candidates
            ),
            _ROWS_AT_ONCE,
        )
        pairs = list(zip(characters, candidates, strict=True))
        portraits = [
            Portrait.of(character, bytes(each.portrait)) for character, each in pairs if each.portrait
        ]
        Portrait.objects.bulk_create(portraits, _ROWS_AT_ONCE)
        title = gettext("Original text")
        originals = [
            Note(campaign=campaign, character=character, title=title, text=each.source, verbatim=True)
            for character, each in pairs
            if each.source
        ]
        Note.objects.bulk_create(originals, _ROWS_AT_ONCE)
        brought = [each for candidate in candidates for each in candidate.abilities]
        if brought:
            library.merge(campaign, msgspec.convert(brought, list[Ability]))
        batch.delete()
        roster.refresh_free_play(campaign)
    return len(characters)
