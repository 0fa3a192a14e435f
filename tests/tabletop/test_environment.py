import logging

import pytest
from django.core.exceptions import ImproperlyConfigured

from tabletop import environment
from tabletop.logs import HideTokens


def test_the_secret_key_is_kept_private_and_unique_to_its_folder(tmp_path):
    key = environment.secret_key(tmp_path)
    assert environment.secret_key(tmp_path) == key
    assert (tmp_path / "secret_key").stat().st_mode & 0o077 == 0
    (tmp_path / "other").mkdir()
    assert environment.secret_key(tmp_path / "other") != key


@pytest.mark.parametrize(
    "url", ["table.example.org", "ftp://example.org", "https://example.org/riposte", "http://["]
)
def test_a_public_address_must_be_a_bare_origin(monkeypatch, url):
    monkeypatch.setenv("RIPOSTE_URL", url)
    with pytest.raises(ImproperlyConfigured, match="RIPOSTE_URL must look like"):
        environment.origin("RIPOSTE_URL")


@pytest.mark.parametrize(("value", "factor"), [("", 1), ("2.5", 2.5), ("OFF", None)])
def test_rate_limits_are_scaled_or_off(monkeypatch, value, factor):
    monkeypatch.setenv("RIPOSTE_RATE_LIMITS", value)
    assert environment.scale("RIPOSTE_RATE_LIMITS") == factor


@pytest.mark.parametrize("value", ["0", "-1", "nan", "lots"])
def test_any_other_scale_is_refused(monkeypatch, value):
    monkeypatch.setenv("RIPOSTE_RATE_LIMITS", value)
    with pytest.raises(ImproperlyConfigured, match="a number above zero"):
        environment.scale("RIPOSTE_RATE_LIMITS")


def test_the_log_hides_the_token_of_a_link():
    record = logging.makeLogRecord(
        {"msg": "Error: %s", "args": ("/accounts/welcome/Zk3-_q8PbW1xYt7LmN0aCd/",)}
    )
    HideTokens().filter(record)
    assert record.getMessage() == "Error: /accounts/welcome/[hidden]/"
