"""Signing in, by password or by link, and changing one's name and password."""

import time
from typing import cast

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from encounters.web.decorators import get_or_post
from encounters.web.throttle import allow, client_address, too_many
from tabletop.accounts.forms import AccountForm, SignInForm
from tabletop.accounts.models import SignInLink

# Whoever comes in by a link may, for this long, choose a password without knowing the old one.
RESET_SECONDS = 60 * 60
RESET_UNTIL = "reset_password_until"

password_form = LoginView.as_view(
    template_name="accounts/sign_in.html", form_class=SignInForm, redirect_authenticated_user=True
)


def may_try(request: HttpRequest) -> bool:
    """One allowance for everything that checks a secret."""
    return allow("sign-in", client_address(request), limit=10, seconds=60)


def with_password(request: HttpRequest) -> HttpResponseBase:
    if request.method not in {"GET", "HEAD"} and not may_try(request):
        return too_many(request)
    return password_form(request)


@get_or_post
@never_cache
def with_link(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST spends the link, since chat apps and mail scanners fetch every address that they see."""
    link = SignInLink.find(token)
    if link and link.user.is_active and request.method != "POST":
        return render(request, "accounts/link.html")
    if not may_try(request):
        return too_many(request)
    if link and link.user.is_active and link.spend():
        login(request, link.user)
        if link.user.has_usable_password():
            offer_reset(request)
    elif not request.user.is_authenticated:
        return render(request, "accounts/spent_link.html", status=410)
    return redirect("dashboard")


def offer_reset(request: HttpRequest) -> None:
    request.session[RESET_UNTIL] = time.time() + RESET_SECONDS
    offer = _("Forgotten your password? Choose a new one within the hour.")
    messages.info(
        request, format_html('<a class="link" href="{}">{}</a>', reverse("accounts:profile"), offer)
    )


@login_required
def profile(request: HttpRequest) -> HttpResponse:
    is_post = request.method == "POST"
    if is_post and not may_try(request):
        return too_many(request)
    user = cast(User, request.user)
    has_password = user.has_usable_password()
    ask_current = has_password and time.time() > request.session.get(RESET_UNTIL, 0)
    form = AccountForm(request.POST if is_post else None, user=user, ask_current=ask_current)
    if not form.is_valid():
        return render(request, "accounts/profile.html", {"form": form, "has_password": has_password})
    form.save()
    if form.cleaned_data["password"]:
        request.session.pop(RESET_UNTIL, None)
        update_session_auth_hash(request, user)
    messages.success(request, _("Your account is saved."))
    return redirect("dashboard")
