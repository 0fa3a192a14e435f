"""Finding accounts, and letting them in without a password."""

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.translation import gettext as _

from tabletop.accounts.models import SignInLink

DEFAULT_OWNER_NAME = "GM"


def owner() -> User:
    """The server's owner, who is made, with no password, when first asked for."""
    if existing := User.objects.filter(is_superuser=True).order_by("pk").first():
        return existing
    user, _created = User.objects.get_or_create(
        username=DEFAULT_OWNER_NAME, is_superuser=True, defaults={"password": make_password(None)}
    )
    return user


def shown_name(user: User) -> str:
    """Until the owner chooses a name, they go by the reader's word for a GM."""
    return _("GM") if user.is_superuser and user.username == DEFAULT_OWNER_NAME else user.username


def named(name: str) -> User | None:
    # Compared here because SQLite knows the case of ASCII letters only, and a server has few GMs.
    users = list(User.objects.all())
    names = {shown_name(user).casefold(): user for user in users}
    names |= {user.username.casefold(): user for user in users}
    return names.get(name.casefold())


def sign_in_path(user: User) -> str:
    return reverse("accounts:link", args=[SignInLink.issue(user=user)])
