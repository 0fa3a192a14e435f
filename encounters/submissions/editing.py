"""A player's pages: the editor of their own character, its portrait, and a new character."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import msgspec
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_POST

from encounters.access import campaign_for
from encounters.campaigns.advancement import figures_panel
from encounters.campaigns.editor import stale_figures
from encounters.imports.formats import recognition
from encounters.imports.upload import sources_of
from encounters.models import Seat, Submission
from encounters.portraits import pictures
from encounters.portraits.views import uploaded
from encounters.sheets.merging import merged
from encounters.sheets.revising import Revision
from encounters.store.abilities import abilities_of, travelling_with
from encounters.store.locked import lock_campaign
from encounters.submissions import drafts
from encounters.submissions.faces import face_of
from encounters.text.pages import say
from encounters.web import throttle
from encounters.web.decorators import get_or_post, refusals_shown, way_back
from rules.engine.importers.reader import Draft
from rules.engine.values.schema import MAX_NAME_LENGTH
from rules.engine.values.text import Refusal, _

MAX_SAVES_A_MINUTE = 20
MAX_PREVIEWS_A_MINUTE = 240
MAX_WARNINGS = 50

View = Callable[..., HttpResponse]


class NameForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=MAX_NAME_LENGTH, show_hidden_initial=True)


def for_player(limit: int = MAX_SAVES_A_MINUTE) -> Callable[[View], View]:
    """Turn the address's `campaign_id` into the visitor's seat, and limit how often it posts."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, campaign_id: int, **arguments: Any) -> HttpResponse:
            _campaign, viewer = campaign_for(request, campaign_id, "play")
            assert viewer.seat
            bucket, who = f"sheet-{view.__name__}", str(viewer.seat.pk)
            if request.method == "POST" and not throttle.allow(bucket, who, limit=limit, seconds=60):
                return throttle.too_many(request)
            return view(request, viewer.seat, **arguments)

        return guarded

    return decorate


def _find(seat: Seat, character_uid: str | None) -> Submission:
    return (
        drafts.find(seat, character_uid)
        if character_uid
        else drafts.begun(seat, seat.campaign.game.sheet_type())
    )


def _sheet_of(submission: Submission) -> Any:
    """Changes that no longer fit the character give way to it."""
    try:
        return drafts.working_sheet(submission)
    except Refusal:
        assert submission.character
        return submission.character.read_sheet()


def _form(request: HttpRequest, submission: Submission) -> Revision:
    """Of the campaign's own abilities, it knows only those that the character has: the rest are secret."""
    campaign, character = submission.seat.campaign, submission.character
    known = travelling_with(character.sheet, abilities_of(campaign)) if character else []
    return Revision(campaign.game, _sheet_of(submission), request.POST or None, library=known)


def _typed(submission: Submission, sheet: Revision) -> Any:
    return merged(submission.seat.campaign.game, sheet.shown, sheet.record, _sheet_of(submission))


def _panel(submission: Submission, typed: Any) -> dict[str, Any]:
    before = submission.character.read_sheet() if submission.character else None
    return figures_panel(submission.seat.campaign, before, drafts.outcome(submission, typed))


@for_player()
@get_or_post
def edit(request: HttpRequest, seat: Seat, character_uid: str | None = None) -> HttpResponse:
    campaign, submission = seat.campaign, _find(seat, character_uid)
    title = submission.name or (submission.character.name if submission.character else "")
    form, sheet = NameForm(request.POST or None, initial={"name": title}), _form(request, submission)
    home = reverse("my_seat", args=[campaign.pk])
    back = way_back(request, home)
    if form.is_valid() and sheet.is_valid():
        with refusals_shown(request, campaign), lock_campaign(campaign):
            waits = _save(seat, character_uid, form, sheet)
            # The table has no place to say that it waits.
            if waits or back == home:
                messages.success(request, gettext("Sent to the GM.") if waits else gettext("Saved."))
            return redirect(home if waits else back)
    context = {
        "campaign": campaign,
        "title": title or gettext("New character"),
        "submission": submission if submission.pk else None,
        "uid": character_uid,
        "face": face_of(submission),
        "form": form,
        "sheet": sheet,
        "back": back,
    }
    if sheet.errors:
        context["mistake"] = sheet.first_mistake()
    return render(request, "submissions/editor.html", context | _panel(submission, _sheet_of(submission)))


def _save(seat: Seat, character_uid: str | None, form: NameForm, sheet: Revision) -> bool:
    seat.campaign.refresh_from_db()
    if character_uid is None:
        drafts.check_room(seat)
    submission = _find(seat, character_uid)
    character, name = submission.character, " ".join(form.cleaned_data["name"].split())
    if character is None or form.has_changed():
        submission.name = "" if character and name == character.name else name
    drafts.revise(submission, _typed(submission, sheet))
    return drafts.send(submission)


@for_player(MAX_PREVIEWS_A_MINUTE)
@require_POST
def preview(request: HttpRequest, seat: Seat, character_uid: str | None = None) -> HttpResponse:
    submission = _find(seat, character_uid)
    sheet = _form(request, submission)
    if not sheet.is_bound:
        return HttpResponse(status=204)
    if not sheet.is_valid():
        return stale_figures(request, sheet)
    try:
        return render(request, "campaigns/parts/figures.html", _panel(submission, _typed(submission, sheet)))
    except Refusal:
        # Saving says why.
        return HttpResponse(status=204)


@for_player()
@require_POST
def portrait(request: HttpRequest, seat: Seat, character_uid: str) -> HttpResponse:
    """It saves by itself, so that what is typed in the sheet stays."""
    error = ""
    drafts.find(seat, character_uid)
    try:
        picture = b"" if "remove" in request.POST else uploaded(request)
        with lock_campaign(seat.campaign):
            submission = drafts.find(seat, character_uid)
            has_one = submission.character is not None and submission.character.portraits.exists()
            submission.picture, submission.removes_portrait = picture, has_one and not picture
            if submission.state == Submission.State.PENDING:
                drafts.send(submission)
            else:
                submission.save()
    except Refusal as refusal:
        error = say(seat.campaign.game, refusal.reason)
    submission = drafts.find(seat, character_uid)
    context = {"campaign": seat.campaign, "uid": character_uid, "face": face_of(submission), "error": error}
    waits = submission.pk and submission.state == Submission.State.PENDING
    return render(request, "submissions/portrait.html", context | {"waits": waits and not error})


@for_player()
@require_POST
def withdraw(request: HttpRequest, seat: Seat, character_uid: str) -> HttpResponse:
    with lock_campaign(seat.campaign):
        drafts.withdraw(drafts.find(seat, character_uid))
    return redirect("my_seat", seat.campaign_id)


@for_player()
@get_or_post
def import_one(request: HttpRequest, seat: Seat) -> HttpResponse:
    """What is read opens in the editor, for its player to check before the GM sees it."""
    campaign, text, error = seat.campaign, request.POST.get("text", ""), ""
    if request.method == "POST":
        try:
            drafts.check_room(seat)
            submission = _imported(seat, _read_one(request, seat, text))
            with lock_campaign(campaign):
                drafts.check_room(seat)
                submission.save()
            return redirect("own_character", campaign.pk, submission.uid)
        except Refusal as refusal:
            error = say(campaign.game, refusal.reason)
    formats = [say(campaign.game, name) for name in recognition.formats_of(campaign.game)]
    context = {"campaign": campaign, "text": text, "error": error, "formats": formats}
    return render(request, "submissions/import.html", context, status=422 if error else 200)


def _read_one(request: HttpRequest, seat: Seat, text: str) -> Draft:
    (_name, data), *others = sources_of(request, text)
    if others:
        raise Refusal(_("Give a text or a file, not both."))
    reading = recognition.read(seat.campaign.game, data)
    if len(reading.drafts) != 1:
        raise Refusal(_("That holds {n} characters. Submit one at a time.", n=len(reading.drafts)))
    reading.drafts[0].warnings += reading.warnings
    return reading.drafts[0]


def _imported(seat: Seat, draft: Draft) -> Submission:
    game, picture = seat.campaign.game, b""
    try:
        picture = pictures.from_base64(draft.portrait) if draft.portrait else b""
    except Refusal as refusal:
        draft.warn(_("Its portrait is left out. {reason}", reason=refusal.reason))
    if draft.abilities:
        names = [each.name for each in draft.abilities]
        draft.warn(_("Only the GM can add abilities to the campaign: {names}.", names=names))
    return drafts.begun(
        seat,
        msgspec.convert(draft.sheet, game.sheet_type),
        state=Submission.State.DRAFT,
        name=draft.name,
        picture=picture,
        source=draft.source,
        warnings="\n".join(say(game, each) for each in draft.warnings[:MAX_WARNINGS]),
    )
