"""Serving a portrait, and changing one from the character editor."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from encounters.access import Role, identify
from encounters.commands.pipeline import lock_fight
from encounters.models import Campaign, Character, Encounter, Portrait
from encounters.portraits import pictures
from encounters.store.loaded import LoadedFight
from encounters.store.locked import lock_campaign
from encounters.store.portraits import origin_of
from encounters.text.pages import say
from encounters.web.decorators import for_gm
from rules.engine.values.text import Refusal, _


@require_safe
def portrait(request: HttpRequest, campaign_id: int, digest: str) -> HttpResponse:
    """Whoever may not see it is not told that it exists."""
    campaign = get_object_or_404(Campaign, pk=campaign_id)
    alike = Portrait.objects.filter(character__campaign=campaign, digest=digest)
    characters = campaign.characters.filter(portraits__digest=digest)

    def is_a(role: Role) -> bool:
        return identify(campaign, role, request.user.pk, request.COOKIES) is not None

    allowed = is_a("gm") or ((is_a("play") or is_a("watch")) and _is_public(campaign, list(characters)))
    if not allowed or not (found := alike.first()):
        raise Http404
    headers = {"Cache-Control": "private, max-age=86400"}
    return HttpResponse(bytes(found.image), content_type="image/webp", headers=headers)


def _is_public(campaign: Campaign, characters: list[Character]) -> bool:
    """Whether one of them is in the party, or has stood in a fight neither hidden nor masked."""
    if any(each.is_player and not each.archived for each in characters):
        return True
    uids = {each.uid for each in characters}
    return bool(uids) and any(
        origin_of(fighter) in uids
        and fighter.name in fighter.seen_as
        and not (fighter.hidden or fighter.mask)
        for encounter in campaign.encounters.exclude(stage=Encounter.Stage.SETUP).iterator(chunk_size=10)
        for fighter in LoadedFight(encounter).play.load().fighters.values()
    )


@for_gm
@require_POST
def change(request: HttpRequest, campaign: Campaign, character_id: int) -> HttpResponse:
    character, error = get_object_or_404(campaign.characters, pk=character_id), ""
    try:
        _replace(character, None if "remove" in request.POST else uploaded(request))
    except Refusal as refusal:
        error = say(None, refusal.reason)
    return render(request, "portraits/panel.html", {"character": character, "error": error})


def uploaded(request: HttpRequest) -> bytes:
    for upload in request.FILES.getlist("picture"):
        return pictures.reencode(upload.read(pictures.MAX_MEGABYTES * 2**20 + 1))
    raise Refusal(_("Choose a picture."))


def _replace(character: Character, image: bytes | None) -> None:
    with lock_campaign(character.campaign):
        character.portraits.all().delete()
        if image:
            Portrait.of(character, image).save()
        for encounter in character.campaign.encounters.exclude(stage=Encounter.Stage.ENDED):
            # Releasing the lock pushes whatever now looks different.
            with lock_fight(encounter.pk):
                pass
