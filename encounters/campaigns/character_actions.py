"""Duplicating, archiving and restoring characters."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from encounters.commands import roster
from encounters.models import Campaign, Character
from encounters.store.locked import lock_campaign
from encounters.web.decorators import for_gm
from rules.engine.values.schema import MAX_NAME_LENGTH


@for_gm
@require_POST
def duplicate(request: HttpRequest, campaign: Campaign, character_id: int) -> HttpResponse:
    """With `recast`, the copy is of the other kind. The original keeps its own, for its past fights."""
    original = get_object_or_404(campaign.characters, pk=character_id)
    recast = "recast" in request.POST
    suffix = "" if recast else " " + _("(copy)")
    copy = campaign.characters.create(
        name=original.name[: MAX_NAME_LENGTH - len(suffix)] + suffix,
        kind=Character.Kind.PLAYER if original.is_player != recast else Character.Kind.ENEMY,
        sheet=original.sheet,
        # A template's start is part of its design; a player character's is its own wounds.
        start={} if original.is_player else original.start,
    )
    for portrait in original.portraits.all():
        copy.portraits.create(digest=portrait.digest, image=portrait.image)
    roster.refresh_free_play(campaign)
    return redirect("campaign", campaign.pk) if recast else redirect("character", campaign.pk, copy.pk)


@for_gm
@require_POST
def shelve(request: HttpRequest, campaign: Campaign, character_id: int, archived: bool) -> HttpResponse:
    with lock_campaign(campaign):
        character = get_object_or_404(campaign.characters, pk=character_id)
        names = {"name": character.name, "fight": character.encounter}
        if archived and character.encounter:
            messages.error(request, _("%(name)s cannot be archived until “%(fight)s” has ended.") % names)
        else:
            character.archived = archived
            character.save(update_fields=["archived"])
            roster.refresh_free_play(campaign)
            done = _("%(name)s is in the archive.") if archived else _("%(name)s is back.")
            messages.success(request, done % names)
    return redirect("campaign", campaign.pk)
