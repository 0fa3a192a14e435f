from types import SimpleNamespace

import pytest

from encounters.web import throttle


@pytest.fixture(autouse=True)
def clock(settings, monkeypatch):
    settings.RIPOSTE_RATE_LIMITS = 1
    clock = SimpleNamespace(now=0, time=lambda: clock.now)
    monkeypatch.setattr("limits.storage.memory.time", clock)
    return clock


def allowed(attempts, bucket="join", who="Jo"):
    return sum(throttle.allow(bucket, who, limit=3, seconds=60) for _ in range(attempts))


def test_each_caller_has_an_allowance_per_bucket_and_period(clock):
    assert allowed(5) == 3
    assert allowed(5, who="Sam") == 3
    assert allowed(5, bucket="command") == 3
    assert allowed(1) == 0
    clock.now = 60
    assert allowed(5) == 3


@pytest.mark.parametrize(("scale", "expected"), [(2, 6), (0.01, 1), (None, 10)])
def test_limits_can_be_scaled_or_turned_off(settings, scale, expected):
    settings.RIPOSTE_RATE_LIMITS = scale
    assert allowed(10) == expected


@pytest.mark.parametrize(
    ("public_url", "peer", "client"),
    [
        ("", "127.0.0.1", "127.0.0.1"),
        ("https://table.example.org", "127.0.0.1", "203.0.113.7"),
        ("https://table.example.org", "100.64.0.9", "100.64.0.9"),
    ],
)
def test_a_forwarded_address_is_believed_only_from_a_proxy(rf, settings, public_url, peer, client):
    settings.RIPOSTE_URL = public_url
    request = rf.get("/", REMOTE_ADDR=peer, headers={"X-Forwarded-For": "198.51.100.1, 203.0.113.7"})
    assert throttle.client_address(request) == client


def test_a_refusal_leaves_an_htmx_page_as_it_was(rf):
    response = throttle.too_many(rf.post("/", headers={"HX-Request": "true"}))
    assert (response.status_code, response["HX-Reswap"]) == (429, "none")
