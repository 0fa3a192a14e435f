"""Downloading a campaign file, and uploading one."""

import tempfile
from collections.abc import AsyncIterator
from typing import IO

from asgiref.sync import sync_to_async
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from encounters.access import campaign_for
from encounters.archives import layout
from encounters.archives.packing import pack
from encounters.archives.reading import too_large
from encounters.archives.unpacking import unpack
from encounters.text.pages import say
from encounters.web import throttle
from encounters.web.decorators import get_or_post
from rules.engine.values.text import Refusal


class UploadForm(forms.Form):
    file = forms.FileField(label=gettext_lazy("Campaign file"), widget=forms.FileInput({"accept": ".zip"}))


@login_required
@require_safe
def download(request: HttpRequest, campaign_id: int) -> HttpResponseBase:
    campaign, _viewer = campaign_for(request, campaign_id)
    file = tempfile.TemporaryFile()  # noqa: SIM115
    if not pack(campaign, file):
        file.close()
        advice = _("This campaign is too large for one file. Delete old fights, or back up the whole server.")
        messages.error(request, advice)
        return redirect("campaign_settings", campaign.pk)
    name = f"{slugify(campaign.name) or 'campaign'}-{timezone.now():%Y-%m-%d}.riposte.zip"
    headers = {
        "Content-Disposition": content_disposition_header(True, name),
        "Content-Length": file.tell(),
        # It is compressed already, and browsers cut short an asynchronous stream that Django gzips.
        "Content-Encoding": "identity",
    }
    return StreamingHttpResponse(_chunks(file), content_type="application/zip", headers=headers)


async def _chunks(file: IO[bytes]) -> AsyncIterator[bytes]:
    with file:
        file.seek(0)
        while chunk := await sync_to_async(file.read)(layout.MEGABYTE):
            yield chunk


@login_required
@get_or_post
def upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid() and (owner_id := request.user.pk):
        if not throttle.allow("campaign files", str(owner_id), limit=20, seconds=60):
            return throttle.too_many(request)
        try:
            campaign = unpack(form.cleaned_data["file"].file, owner_id)
        except Refusal as refusal:
            form.add_error("file", [_("Nothing was imported."), say(None, refusal.reason)])
        else:
            done = _(
                "“%(name)s” is imported. Its links are new: send each player theirs from the seats page."
            )
            messages.success(request, done % {"name": campaign.name})
            return redirect("campaign", campaign.pk)
    context = {"form": form, "largest": layout.MAX_FILE_SIZE, "limit": say(None, too_large().reason)}
    return render(request, "archives/upload.html", context, status=422 if form.errors else 200)
