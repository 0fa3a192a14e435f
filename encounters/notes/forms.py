"""Writing a note."""

import io
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy

from encounters.models import Note
from encounters.store import notes, pictures
from encounters.text.pages import say
from rules.engine.values.text import Refusal, _

MAX_MEGABYTES = 20
MAX_PIXELS = 50_000_000
MAX_SIDE = 2400


class NoteForm(forms.ModelForm):  # type: ignore[type-arg]
    upload = forms.FileField(
        label=gettext_lazy("Picture"), required=False, widget=forms.FileInput({"accept": "image/*"})
    )
    no_picture = forms.BooleanField(label=gettext_lazy("Remove the picture"), required=False)
    seats: Any = forms.ModelMultipleChoiceField(None, required=False, widget=forms.CheckboxSelectMultiple)

    class Meta:
        model = Note
        fields = ["title", "text", "for_all"]
        help_texts = {"text": gettext_lazy("In Markdown: # heading, **bold**, *italics*, - list.")}

    def __init__(self, data: Any, files: Any, instance: Note) -> None:
        shared = notes.readers(instance) if instance.pk and not instance.for_all else []
        super().__init__(data, files, instance=instance, initial={"seats": shared})
        seats: Any = self.fields["seats"]
        seats.queryset = instance.campaign.seats.all()

    def clean_upload(self) -> bytes:
        upload = self.cleaned_data["upload"]
        try:
            return _reencoded(upload.read(MAX_MEGABYTES * 2**20 + 1)) if upload else b""
        except Refusal as refusal:
            raise forms.ValidationError(say(None, refusal.reason)) from None

    def store(self) -> None:
        note, typed = self.instance, self.cleaned_data
        if typed["upload"] or typed["no_picture"]:
            note.picture = typed["upload"]
        note.save()
        if {"for_all", "seats"} & {*self.changed_data}:
            notes.share(note, typed["seats"], for_all=note.for_all)


def _reencoded(data: bytes) -> bytes:
    too_large = _(
        "A picture can have up to {megabytes} MB and {pixels} million pixels.",
        megabytes=MAX_MEGABYTES,
        pixels=MAX_PIXELS // 10**6,
    )
    if len(data) > MAX_MEGABYTES * 2**20:
        raise Refusal(too_large)
    image = pictures.identify(data, _("This is not a PNG, JPEG, WebP or GIF picture."))
    if image.width * image.height > MAX_PIXELS:
        raise Refusal(too_large)
    output = io.BytesIO()
    pictures.pixels(image, MAX_SIDE).save(output, "webp", quality=85)
    return output.getvalue()
