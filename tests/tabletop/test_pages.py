import re
from unittest.mock import Mock

import pytest
from django import forms
from django.conf import settings
from django.db import OperationalError
from django.template import engines
from django.test import Client

SIGN_IN = "/accounts/sign-in/"


def test_pages_are_private_and_forbid_inline_code_and_other_hosts(client):
    headers = client.get(SIGN_IN).headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Referrer-Policy"] == "same-origin"
    assert "private" in client.get("/nowhere/").headers["Cache-Control"]


def test_the_language_follows_the_browser_until_it_is_switched(client):
    french = {"Accept-Language": "fr-CA,fr;q=0.9"}
    assert "Se connecter" in client.get(SIGN_IN, headers=french).text
    assert client.post("/preferences/language/", {"language": "en", "next": SIGN_IN}).url == SIGN_IN
    assert '<html lang="en"' in client.get(SIGN_IN, headers=french).text


@pytest.mark.parametrize(("chosen", "shown"), [("dark", "dark"), ("light", "light"), ("plaid", "auto")])
def test_the_theme_is_remembered(client, chosen, shown):
    page = client.post("/preferences/theme/", {"theme": chosen, "next": SIGN_IN}, follow=True)
    assert f'data-theme="{shown}"' in page.text


@pytest.mark.parametrize("back", ["https://example.org/", "//example.org/", "nonsense", ""])
def test_the_theme_switch_returns_only_to_this_site(client, back):
    assert client.post("/preferences/theme/", {"theme": "dark", "next": back}).url == "/"


def test_an_unknown_address_gets_advice(client):
    response = client.get("/nowhere/")
    assert (response.status_code, "Nothing here" in response.text) == (404, True)


def test_an_expired_form_gets_advice():
    response = Client(enforce_csrf_checks=True).post(SIGN_IN)
    assert (response.status_code, "This form has expired" in response.text) == (403, True)


def test_an_oversized_form_gets_advice(client):
    response = client.post(SIGN_IN, {"username": "x" * 3_000_000})
    assert (response.status_code, "This request was refused" in response.text) == (400, True)


def test_a_crash_gets_a_page_that_needs_no_database(monkeypatch):
    monkeypatch.setattr("tabletop.accounts.signing_in.password_form", Mock(side_effect=KeyError))
    response = Client(raise_request_exception=False).get(SIGN_IN, headers={"Accept-Language": "fr"})
    assert (response.status_code, "Une erreur est survenue" in response.text) == (500, True)


def test_health_follows_the_database(client, db, monkeypatch):
    assert client.get("/healthz").status_code == 200
    monkeypatch.setattr("tabletop.views.Session.objects.exists", Mock(side_effect=OperationalError))
    assert client.get("/healthz").status_code == 503


@pytest.mark.parametrize(
    "field",
    [
        forms.IntegerField(),
        forms.BooleanField(),
        forms.ChoiceField(choices={1: "One"}, widget=forms.RadioSelect),
    ],
)
def test_a_field_points_to_its_help_and_its_error(field):
    field.help_text = "A hint"
    form = type("Form", (forms.Form,), {"life": field})({})
    html = engines["jinja2"].env.get_template("parts/fields.html").module.form_fields(form)
    assert 'aria-describedby="id_life_helptext id_life_error"' in html
    assert 'id="id_life_helptext"' in html
    assert 'id="id_life_error"' in html


def test_every_icon_that_a_template_names_is_in_the_sprite():
    drawn = set(re.findall(r'id="i-([\w-]+)"', (settings.ASSETS / "static/icons.svg").read_text()))
    templates = [path.read_text("utf-8") for path in settings.ASSETS.glob("templates/**/*.html")]
    named = re.findall(r'icon\((?:"([\w-]+)")?(?:[^()]* (?:else|or) "([\w-]+)")?\)', "".join(templates))
    assert {name for pair in named for name in pair if name} - drawn == set()
    assert ("sword", "") in named
