from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.db.models import QuerySet

from encounters.store.prepared import Prepared


class Backend(ModelBackend):
    """Django's, with a quicker way to the GM whom each of their commands looks up."""

    def get_user(self, user_id: int) -> User | None:
        return next(filter(self.user_can_authenticate, _user(user_id)), None)


@Prepared
def _user(pk: int) -> QuerySet[User]:
    return User.objects.filter(pk=pk)
