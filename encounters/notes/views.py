"""The GM's pages of notes, and a note's picture."""

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from encounters.access import GM, Role, campaign_for
from encounters.models import Campaign, Character, Encounter, Note
from encounters.notes.forms import NoteForm
from encounters.store import free_play, notes
from encounters.web.decorators import confirmation, for_gm, get_or_post, way_back


def _subject(campaign: Campaign, about: dict[str, int]) -> dict[str, Encounter | Character]:
    """The fight or the character that the address names, under its field's name."""
    if "encounter_id" in about:
        return {"encounter": get_object_or_404(free_play.fights(campaign), pk=about["encounter_id"])}
    if "character_id" in about:
        return {"character": get_object_or_404(campaign.characters, pk=about["character_id"])}
    return {}


def _list_of(note: Note) -> str:
    about = note.encounter_id or note.character_id
    name = "fight_notes" if note.encounter_id else "character_notes" if about else "notes"
    return reverse(name, args=[note.campaign_id, *([about] if about else [])])


@for_gm
@require_safe
def listing(request: HttpRequest, campaign: Campaign, **about: int) -> HttpResponse:
    subject, found = _subject(campaign, about), notes.readable(campaign, GM)
    found = found.filter(**subject) if subject else found.filter(verbatim=False)
    context = {"campaign": campaign, "subject": next(iter(subject.values()), None), "notes": found}
    return render(request, "notes/list.html", context)


@for_gm
@get_or_post
def create(request: HttpRequest, campaign: Campaign, **about: int) -> HttpResponse:
    return _edit(request, Note(campaign=campaign, **_subject(campaign, about)))


@for_gm
@get_or_post
def edit(request: HttpRequest, campaign: Campaign, note_id: int) -> HttpResponse:
    return _edit(request, get_object_or_404(Note, campaign=campaign, pk=note_id))


def _edit(request: HttpRequest, note: Note) -> HttpResponse:
    form = NoteForm(request.POST or None, request.FILES or None, instance=note)
    back = way_back(request, _list_of(note))
    if form.is_valid():
        with transaction.atomic():
            form.store()
        return redirect(back)
    return render(
        request, "notes/editor.html", {"campaign": note.campaign, "note": note, "form": form, "back": back}
    )


@for_gm
@get_or_post
def delete(request: HttpRequest, campaign: Campaign, note_id: int) -> HttpResponse:
    note = get_object_or_404(Note, campaign=campaign, pk=note_id)
    back = _list_of(note)
    if request.method != "POST":
        question = _("Delete “%(name)s”?") % {"name": note.title}
        return confirmation(
            request, question, _("It leaves every journal. This cannot be undone."), _("Delete"), back
        )
    note.delete()
    return redirect(back)


@require_safe
def picture(request: HttpRequest, campaign_id: int, role: Role, note: str) -> HttpResponse:
    found = notes.find(*campaign_for(request, campaign_id, role), note)
    if found is None or not found.picture:
        raise Http404
    return HttpResponse(
        bytes(found.picture), content_type="image/webp", headers={"Cache-Control": "private, no-cache"}
    )
