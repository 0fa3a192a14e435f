"""What a request works on is deleted while it runs."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from encounters.imports import batches
from encounters.models import Campaign, Encounter, Seat
from encounters.play_by_post import visits
from encounters.portraits import pictures
from encounters.web import throttle

pytestmark = pytest.mark.django_db(transaction=True)


def picture():
    file = io.BytesIO()
    Image.new("RGB", (400, 400)).save(file, "png")
    return SimpleUploadedFile("cellar.png", file.getvalue())


@pytest.fixture
def delete_during(monkeypatch):
    def arrange(module, name, model):
        work = getattr(module, name)

        def interrupted(*arguments, **options):
            result = work(*arguments, **options)
            model.objects.all().delete()
            return result

        monkeypatch.setattr(module, name, interrupted)

    return arrange


@pytest.mark.parametrize("model", [Encounter, Campaign])
@pytest.mark.parametrize("path", ["map/upload/", "simulate/"])
def test_an_upload_or_a_simulation_finds_its_fight_gone(yuimen, delete_during, model, path):
    form = yuimen.gm.get("simulate/").context["form"]
    data = {field.name: field.value() for field in form} | {"file": picture(), "across": 8}
    delete_during(throttle, "allow", model)
    assert yuimen.gm.post(path, data).status_code == 404


def test_an_import_finds_its_campaign_gone(yuimen, monkeypatch):
    base, stage = f"/campaigns/{yuimen.campaign.pk}/", batches.stage
    text = yuimen.gm.client.get(f"{base}characters.json").text
    monkeypatch.setattr(batches, "stage", lambda *given: Campaign.objects.all().delete() and stage(*given))
    assert yuimen.gm.client.post(f"{base}import/", {"text": text}).status_code == 404


def test_a_portrait_finds_its_campaign_gone(yuimen, delete_during):
    delete_during(pictures, "reencode", Campaign)
    address = f"/campaigns/{yuimen.campaign.pk}/characters/{yuimen.heroes[0].pk}/portrait/"
    assert yuimen.gm.client.post(address, {"picture": picture()}).status_code == 404


def test_a_player_finds_their_seat_gone(yuimen, delete_during):
    delete_during(visits, "encounter_for", Seat)
    entry = yuimen.encounter.entries.filter(public=True).first()
    assert yuimen.players[0].post("read/", {"entry": entry.uid}).status_code == 404


def test_a_bug_is_still_a_bug(yuimen, monkeypatch):
    monkeypatch.setattr(visits, "news", lambda *_given: Seat.objects.get(pk=0))
    with pytest.raises(Seat.DoesNotExist):
        yuimen.players[0].get()
