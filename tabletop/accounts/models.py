import hashlib
import secrets
from datetime import datetime, timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.utils import timezone

LINK_LIFETIME = timedelta(days=7)


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def link_expiry() -> datetime:
    return timezone.now() + LINK_LIFETIME


class SingleUseLink(models.Model):
    """Only a digest of the token is stored, so a copy of the database opens nothing."""

    digest = models.CharField(max_length=64, unique=True)
    expires = models.DateTimeField(default=link_expiry)

    class Meta:
        abstract = True

    @classmethod
    def issue(cls, **fields: object) -> str:
        """Make a link and return its token, which cannot be recovered later."""
        cls._default_manager.filter(expires__lte=timezone.now()).delete()
        token = secrets.token_urlsafe(24)
        cls._default_manager.create(digest=digest_of(token), **fields)
        return token

    @classmethod
    def valid(cls) -> models.QuerySet[Self]:
        return cls._default_manager.filter(expires__gt=timezone.now())

    @classmethod
    def find(cls, token: str) -> Self | None:
        return cls.valid().filter(digest=digest_of(token)).first()

    def spend(self) -> bool:
        """Use the link up. Of several requests that race to do so, one gets True."""
        deleted, _by_model = self.delete()
        return deleted > 0


class SignInLink(SingleUseLink):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE)

    def __str__(self) -> str:
        return f"Sign-in link for {self.user}"


class Invitation(SingleUseLink):
    guest = models.CharField(max_length=40)

    def __str__(self) -> str:
        return f"Invitation for {self.guest}"
