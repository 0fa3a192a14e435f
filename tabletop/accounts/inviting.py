"""The owner's list of GMs, and the invitations that add to it."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import user_passes_test
from django.contrib.auth.models import AbstractBaseUser, AnonymousUser, User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from encounters.web.links import absolute
from encounters.web.throttle import too_many
from tabletop.accounts.forms import AccountForm, InvitationForm
from tabletop.accounts.models import Invitation
from tabletop.accounts.signing_in import may_try

NEW_LINK = "new_invitation"


def is_owner(user: AbstractBaseUser | AnonymousUser) -> bool:
    """A stranger is sent to sign in; another GM is refused."""
    if isinstance(user, User) and not user.is_superuser:
        raise PermissionDenied
    return user.is_authenticated


owner_only = user_passes_test(is_owner)


@owner_only
@never_cache
def gms(request: HttpRequest) -> HttpResponse:
    form = InvitationForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        token = Invitation.issue(guest=form.cleaned_data["guest"])
        request.session[NEW_LINK] = absolute(request, reverse("accounts:accept", args=[token]))
        return redirect("accounts:gms")
    context = {
        "form": form,
        "new_link": request.session.pop(NEW_LINK, None),
        "gms": User.objects.order_by("pk"),
        "invitations": Invitation.valid().order_by("-pk"),
    }
    return render(request, "accounts/gms.html", context)


@owner_only
@require_POST
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    deleted, _by_model = Invitation.objects.filter(pk=pk).delete()
    if deleted:
        messages.success(request, _("The invitation is revoked."))
    else:
        messages.warning(request, _("That invitation had already been used or revoked."))
    return redirect("accounts:gms")


@owner_only
@require_POST
def set_active(request: HttpRequest, pk: int, active: bool) -> HttpResponse:
    gm = get_object_or_404(User, pk=pk, is_superuser=False)
    gm.is_active = active
    gm.save(update_fields=["is_active"])
    news = _("%(name)s can sign in again.") if active else _("%(name)s can no longer sign in.")
    messages.success(request, news % {"name": gm.username})
    return redirect("accounts:gms")


@never_cache
def accept(request: HttpRequest, token: str) -> HttpResponse:
    """Only a valid form spends the invitation, so a chat app's preview of the link does not."""
    is_post = request.method == "POST"
    if is_post and not may_try(request):
        return too_many(request)
    invitation = Invitation.find(token)
    form = AccountForm(request.POST if is_post else None, user=User())
    if invitation and not form.is_valid():
        return render(request, "accounts/accept.html", {"form": form})
    with transaction.atomic():
        gm = form.save() if invitation and invitation.spend() else None
    if gm is None:
        return render(request, "accounts/spent_invitation.html", status=410)
    login(request, gm)
    return redirect("dashboard")
