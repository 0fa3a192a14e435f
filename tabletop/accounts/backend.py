from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User


class Backend(ModelBackend):
    """Django's, with a quicker way to the GM whom each of their commands looks up."""

    def get_user(self, user_id: int) -> User | None:
        users = User.objects.raw("SELECT * FROM auth_user WHERE id = %s", [user_id])
        return next(filter(self.user_can_authenticate, users), None)
