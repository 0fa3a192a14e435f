import pytest
from django.contrib.auth.models import User

from tabletop.accounts import people


@pytest.fixture
def owner(db):
    return people.owner()


@pytest.fixture
def guest(db):
    """An invited GM."""
    return User.objects.create_user("Élodie", password="a brass lantern")
