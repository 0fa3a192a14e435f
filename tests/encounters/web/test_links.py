import pytest

from encounters.web.links import absolute, qr_svg

LAN = "http://192.168.1.9:8000"


@pytest.mark.parametrize(
    ("public", "lan", "host", "expected"),
    [
        ("", "", "localhost:8000", "http://localhost:8000"),
        ("", LAN, "localhost:8000", LAN),
        ("", LAN, "127.0.0.1:8000", LAN),
        ("", LAN, "[::1]:8000", LAN),
        ("", LAN, "attic.local:8000", "http://attic.local:8000"),
        ("https://table.example.org", LAN, "localhost:8000", "https://table.example.org"),
    ],
)
def test_a_link_uses_an_address_that_other_devices_can_reach(rf, settings, public, lan, host, expected):
    settings.ALLOWED_HOSTS = ["*"]
    settings.RIPOSTE_URL, settings.RIPOSTE_LAN_URL = public, lan
    assert absolute(rf.get("/", headers={"Host": host}), "/join/") == f"{expected}/join/"


def test_a_qr_code_scales_and_needs_no_inline_style():
    svg = qr_svg(LAN)
    assert "viewBox" in svg
    assert "style" not in svg
