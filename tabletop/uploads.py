"""How long a request's body may be. Each view that takes a file has a closer limit of its own."""

from importlib import import_module

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils.translation import gettext as _

MEGABYTE = 1024 * 1024
MAX_FORM_LENGTH = 3 * MEGABYTE
MAX_UPLOAD_LENGTH = 32 * MEGABYTE
MAX_UPLOAD_OF_A_GM_LENGTH = 1024 * MEGABYTE


def limit(content_type: str, *, is_gm: bool) -> int:
    if not content_type.lower().startswith("multipart/form-data"):
        return MAX_FORM_LENGTH
    return MAX_UPLOAD_OF_A_GM_LENGTH if is_gm else MAX_UPLOAD_LENGTH


def is_from_a_gm(request: HttpRequest) -> bool:
    """Only to choose a limit: the view still decides who may do what."""
    key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    user_id = import_module(settings.SESSION_ENGINE).SessionStore(key).get(SESSION_KEY)
    return User.objects.filter(pk=user_id, is_active=True).exists()


def refusal(limit: int) -> str:
    return _("That is too large: the server takes at most %(n)s MB here.") % {"n": limit // MEGABYTE}
