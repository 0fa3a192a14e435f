"""The portrait that a submission would give its character."""

from hashlib import sha256

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from encounters.access import Role, campaign_for
from encounters.models import Submission
from encounters.store import portraits
from encounters.visibility.lens import SeenFighter


def face_of(submission: Submission, role: Role = "play") -> SeenFighter:
    campaign_id, uid, character = submission.seat.campaign_id, submission.uid, submission.character
    if submission.picture:
        version = sha256(submission.picture).hexdigest()[:12]
        address = f"{reverse('submitted_portrait', args=[campaign_id, role, uid])}?{version}"
    elif submission.removes_portrait or character is None:
        address = ""
    else:
        address = portraits.of_characters(campaign_id, [uid]).get(uid, "")
    return SeenFighter(uid, submission.name or (character.name if character else ""), True, portrait=address)


@require_safe
def picture(request: HttpRequest, campaign_id: int, role: Role, character_uid: str) -> HttpResponse:
    campaign, viewer = campaign_for(request, campaign_id, role)
    found = Submission.objects.filter(seat__campaign=campaign, uid=character_uid)
    submission = (found if viewer.is_gm else found.filter(seat=viewer.seat)).first()
    if submission is None or not submission.picture:
        raise Http404
    headers = {"Cache-Control": "private, max-age=86400"}
    return HttpResponse(bytes(submission.picture), content_type="image/webp", headers=headers)
