import io
import json
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from encounters.archives.packing import pack
from encounters.models import Portrait


class CampaignFile:
    """A campaign file, opened so that a test can compare it or spoil it."""

    def __init__(self, campaign):
        output = io.BytesIO()
        pack(campaign, output)
        with zipfile.ZipFile(output) as archive:
            self.members = {name: archive.read(name) for name in archive.namelist()}

    def rows(self, label):
        return [json.loads(line) for line in self.members[f"tables/{label}.jsonl"].splitlines()]

    def content(self):
        """Whatever the order of keys, which PostgreSQL does not keep."""
        labels = json.loads(self.members["manifest.json"])["tables"]
        binary = {name: data for name, data in self.members.items() if name.startswith("binary/")}
        return {label: self.rows(label) for label in labels} | binary

    def change(self, label, line=1, /, **values):
        rows = self.rows(label)
        rows[line - 1].update(values)
        self.members[f"tables/{label}.jsonl"] = "".join(f"{json.dumps(row)}\n" for row in rows).encode()
        return self

    def state(self, **values):
        self.members["manifest.json"] = json.dumps(
            json.loads(self.members["manifest.json"]) | values
        ).encode()
        return self

    def zipped(self, method=zipfile.ZIP_DEFLATED):
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w", method) as archive:
            for name, content in self.members.items():
                archive.writestr(name, content)
        return io.BytesIO(output.getvalue())


@pytest.fixture
def file_of():
    return CampaignFile


@pytest.fixture
def illustrated(yuimen):
    """In its second round, with a portrait and a fogged map."""
    picture = io.BytesIO()
    Image.effect_noise((64, 64), 50).save(picture, "WEBP")
    Portrait.of(yuimen.heroes[0], picture.getvalue()).save()
    upload = SimpleUploadedFile("Cellar.webp", picture.getvalue())
    assert yuimen.gm.post("map/upload/", {"file": upload, "fogged": "on"}).status_code < 300
    yuimen.until(lambda _now: yuimen.encounter.round == 2)
    return yuimen
