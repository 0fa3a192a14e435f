import base64
import io
import json

import pytest
from django.contrib.auth import get_user_model
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.test import Client
from django.urls import reverse
from PIL import Image

from encounters.models import Batch, Candidate, Portrait
from rules.registry import GAMES
from tests.encounters.imports.samples import text_of
from tests.encounters.sheets.posting import posted


def portrayed(name="Iñés la Zurda", image=None):
    picture = io.BytesIO()
    Image.new("RGB", (40, 40), "teal").save(picture, "PNG")
    export = json.loads(text_of("anima-spreadsheet.json"))
    export["datosElementales"] |= {
        "nombre": name,
        "imagen": image or base64.b64encode(picture.getvalue()).decode(),
    }
    return json.dumps(export)


class Box:
    def __init__(self, table):
        self.table, self.campaign, self.client = table, table.campaign, table.gm.client
        self.address = reverse("import", args=[self.campaign.pk])
        self.before = list(self.campaign.characters.values_list("pk", flat=True))

    def send(self, text="", **files):
        uploads = [SimpleUploadedFile(name, content.encode()) for name, content in files.items()]
        return self.client.post(self.address, {"text": text, "files": uploads})

    def added(self):
        return list(self.campaign.characters.exclude(pk__in=self.before))


@pytest.fixture
def box(new_table):
    return Box(new_table(GAMES["anima"]))


def test_nothing_is_saved_until_the_preview_is(box):
    preview = box.send(portrayed(), table=text_of("anima-table.csv")).url
    page = box.client.get(preview).text
    assert "Rodela: “turno” is blank" in page
    assert "Save 3 characters" in page
    assert not box.added()
    assert preview in box.client.get(box.address).text
    box.client.post(preview, {"kind": "player"})
    assert [(each.name, each.kind, each.sheet["hp"], each.portraits.count()) for each in box.added()] == [
        ("Iñés la Zurda", "player", 145, 1),
        ("Éloi le Frêle", "player", 95, 0),
        ("Golem, usé", "player", 1500, 0),
    ]
    assert not Candidate.objects.exists()


def test_saving_twice_adds_them_once(box):
    preview = box.send(portrayed()).url
    box.client.post(preview)
    assert "already been saved" in box.client.post(preview, follow=True).text
    assert len(box.added()) == 1


def test_the_gm_corrects_one_and_leaves_another_out(box):
    preview = box.send(text_of("anima-table.csv")).url
    eloi, golem = Candidate.objects.all()
    address = f"{preview}{eloi.pk}/"
    refused = box.client.post(
        address, posted(box.client.get(address).text, {"name": "Éloi", "sheet-hp": "many"})
    ).text
    assert "Type a whole number" in refused
    assert 'value="many"' in refused
    assert box.client.post(address, posted(refused, {"sheet-hp": "77"})).status_code == 302
    box.client.post(f"{preview}{golem.pk}/leave-out/")
    box.client.post(preview)
    assert [(each.name, each.sheet["hp"], each.sheet["attack"]) for each in box.added()] == [
        ("Éloi", 77, -10)
    ]


def test_an_import_that_fails_half_way_leaves_nothing_and_names_the_cause(box):
    """Row 25 of the table's manners, while reading."""
    typed = text_of("anima-table.csv").replace("1500", "many")
    response = box.send(typed, good=portrayed())
    assert response.status_code == 422
    assert "Row 3, “Life points”: “many” is not a number." in response.text
    assert "Fronde légère,30" in response.text
    assert (box.added(), Batch.objects.count(), Portrait.objects.count()) == ([], 0, 0)


def test_a_save_that_fails_half_way_leaves_nothing_and_can_be_tried_again(box, monkeypatch):
    def fail(*arguments):
        raise OperationalError("database or disk is full")

    preview = box.send(portrayed()).url
    with monkeypatch.context() as patch:
        patch.setattr(Portrait.objects, "bulk_create", fail)
        assert "database or disk is full" in box.client.post(preview).text
    assert not box.added()
    box.client.post(preview)
    assert len(box.added()) == 1


def test_a_damaged_portrait_and_a_namesake_are_warnings(box):
    page = box.client.get(box.send(portrayed(box.table.heroes[0].name, "bm9wZQ==")).url).text
    assert "Its portrait is left out" in page
    assert "already has a character of this name" in page


def test_two_thousand_sheets_are_previewed_by_the_page(box):
    rows = "".join(f"Guard {number},{'' if number == 1234 else 90},40\n" for number in range(2000))
    preview = box.send(guards="Name,PV,Attack\n" + rows).url
    assert box.client.get(preview, {"page": 80}).text.count('id="row-') == 25
    to_check = box.client.get(preview, {"check": ""}).text
    assert (to_check.count('id="row-'), "Guard 1234" in to_check) == (1, True)
    box.client.post(preview)
    assert len(box.added()) == 2000


def test_downloaded_characters_import_unchanged_into_another_campaign(new_table, game):
    source, target = Box(new_table(game)), Box(new_table(game))
    picture = io.BytesIO()
    Image.new("RGB", (8, 8)).save(picture, "WEBP")
    Portrait.of(source.table.heroes[0], picture.getvalue()).save()
    download = source.client.get(reverse("download_characters", args=[source.campaign.pk]))
    target.client.post(target.send(download.text).url)

    def described(characters):
        return [
            (each.name, each.kind, each.read_sheet(), each.read_start(), each.portraits.count())
            for each in characters
        ]

    assert described(target.added()) == described(source.campaign.characters.all())


def test_only_the_campaigns_gm_reaches_any_of_it(box):
    preview = box.send(portrayed()).url
    one = f"{preview}{Candidate.objects.get().pk}/"
    pages = [
        box.address,
        f"{box.address}template.csv",
        f"{box.address}template.xlsx",
        preview,
        one,
        f"{one}portrait.webp",
    ]
    pages.append(reverse("download_characters", args=[box.campaign.pk]))
    other = Client()
    other.force_login(get_user_model().objects.create(username="other"))
    for client in (other, box.table.players[0].client, box.table.spectator.client, Client()):
        responses = [client.get(page) for page in pages]
        responses += map(
            client.post, (box.address, preview, one, f"{one}leave-out/", f"{one}keep/", f"{preview}discard/")
        )
        assert all(each.status_code == 403 or "sign-in" in each.url for each in responses)
    assert [box.client.get(page).status_code for page in pages] == [200] * len(pages)
    box.client.post(f"{preview}discard/")
    assert not Batch.objects.exists()
