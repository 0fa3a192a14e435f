import pytest

from tabletop.sockets import is_own_origin


@pytest.mark.parametrize(
    ("origin", "allowed"),
    [
        ("http://192.168.1.9:8000", True),
        ("http://192.168.1.9:8001", False),
        ("http://192.168.1.9", False),
        ("http://example.org:8000", False),
        ("null", False),
        ("", False),
    ],
)
def test_the_origin_must_equal_the_host_even_when_any_host_is_allowed(settings, origin, allowed):
    settings.ALLOWED_HOSTS = ["*"]
    assert is_own_origin(origin, "192.168.1.9:8000") is allowed


def test_a_foreign_name_pointed_at_this_machine_is_refused():
    assert not is_own_origin("http://example.org:8000", "example.org:8000")


def test_the_public_address_is_trusted_when_a_proxy_rewrites_the_host(settings):
    settings.RIPOSTE_URL = "https://table.example.org"
    assert is_own_origin("https://table.example.org", "127.0.0.1:8000")
