import io
import json
import zipfile

import pytest

from encounters.archives.packing import pack


class CampaignFile:
    """A campaign file, opened so that a test can compare it or spoil it."""

    def __init__(self, campaign):
        output = io.BytesIO()
        pack(campaign, output)
        with zipfile.ZipFile(output) as archive:
            self.members = {name: archive.read(name) for name in archive.namelist()}

    def rows(self, label):
        return [json.loads(line) for line in self.members[f"tables/{label}.jsonl"].splitlines()]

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
