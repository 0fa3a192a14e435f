"""Finding accounts, and letting them in without a password."""

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.urls import reverse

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


def named(name: str) -> User | None:
    # Compared here because SQLite knows the case of ASCII letters only, and a server has few GMs.
    return next((user for user in User.objects.all() if user.username.casefold() == name.casefold()), None)


def sign_in_path(user: User) -> str:
    return reverse("accounts:link", args=[SignInLink.issue(user=user)])
