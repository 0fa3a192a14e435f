"""The GM's page: what players have sent, before and after."""

from dataclasses import dataclass, field

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext

from encounters.campaigns.advancement import figure_changes
from encounters.campaigns.character_cards import figures
from encounters.models import Campaign, Submission
from encounters.models.submissions import MAX_REPLY_LENGTH
from encounters.sheets.differences import Difference, differences
from encounters.sheets.outline import Outline, outline
from encounters.store.abilities import abilities_of
from encounters.store.locked import lock_campaign
from encounters.submissions import drafts
from encounters.submissions.faces import face_of
from encounters.text import typed
from encounters.text.pages import PageTranslator, language, say
from encounters.visibility.lens import SeenFighter
from encounters.web.decorators import for_gm, get_or_post, refusals_shown, way_back
from rules.engine.values.text import Refusal, _


@dataclass
class Review:
    submission: Submission
    fingerprint: str
    face: SeenFighter
    changes: list[Difference] = field(default_factory=list)
    consequences: list[Difference] = field(default_factory=list)
    outline: Outline | None = None
    """The whole sheet, if the character is new."""
    figures: list[tuple[str, ...]] = field(default_factory=list)
    error: str = ""


def _pending(campaign: Campaign) -> QuerySet[Submission]:
    found = Submission.objects.filter(seat__campaign=campaign, state=Submission.State.PENDING)
    return found.select_related("seat__campaign", "character__campaign")


@for_gm
@get_or_post
def review(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    back = way_back(request, reverse("campaign", args=[campaign.pk]))
    if request.method == "POST":
        with refusals_shown(request, campaign), lock_campaign(campaign):
            _decide(request, campaign)
            return redirect(request.get_full_path() if _pending(campaign).exists() else back)
    reviews = [_review(campaign, each) for each in _pending(campaign)]
    context = {"campaign": campaign, "reviews": reviews, "back": back, "most": MAX_REPLY_LENGTH}
    return render(request, "submissions/review.html", context)


def _decide(request: HttpRequest, campaign: Campaign) -> None:
    data = request.POST
    submission = _pending(campaign).filter(uid=typed.words(data, "uid", 24)).first()
    if submission is None or drafts.fingerprint(submission) != data.get("fingerprint"):
        raise Refusal(_("Its player has changed or withdrawn that since you opened this page. Look again."))
    if "accept" in data:
        drafts.accept(submission)
    else:
        drafts.decline(submission, " ".join(typed.words(data, "reply", MAX_REPLY_LENGTH).split()))


def _review(campaign: Campaign, submission: Submission) -> Review:
    shown = Review(submission, drafts.fingerprint(submission), face_of(submission, "gm"))
    translator, character = PageTranslator(campaign.game, language()), submission.character
    try:
        as_typed = drafts.working_sheet(submission)
        after = drafts.outcome(submission, as_typed)
    except Refusal as refusal:
        shown.error = say(campaign.game, refusal.reason)
        return shown
    if character is None:
        shown.outline = outline(translator, after, abilities_of(campaign))
        shown.figures = figures(campaign, after)
        return shown
    if submission.name:
        shown.changes.append(Difference(gettext("Name"), character.name, submission.name))
    shown.changes += differences(translator, character.read_sheet(), as_typed)
    shown.consequences = figure_changes(campaign, character.read_sheet(), after)
    return shown
