import pytest

from encounters.maps import uvtt
from encounters.store.maps import limits
from rules.engine.values.text import Refusal
from tests.encounters.maps.exports import picture, points, vault

VAULT = {
    "columns": 12,
    "rows": 8,
    "walls": [[[8, 0], [8, 3]], [[8, 4], [8, 8]], [[10.25, 6.125], [10.75, 6.125]]],
    "doors": [{"bounds": [[8, 3], [8, 4]], "closed": True}],
    "windows": [],
    "lights": [],
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_geometry_is_counted_from_the_pictures_corner(encoding):
    data = vault().decode().encode(encoding)
    assert uvtt.is_map("renamed.json", data)
    assert uvtt.convert(data) == VAULT


def test_an_older_file_needs_no_objects_no_doors_and_no_picture():
    old = vault(format="0.2", objects_line_of_sight=None, portals=None, image=None)
    assert uvtt.convert(old) == VAULT | {"walls": VAULT["walls"][:2], "doors": []}


def test_walls_beyond_a_cropped_picture_are_kept():
    cropped = vault(line_of_sight=[points((-5, 2), (40, 2))], objects_line_of_sight=[])
    assert uvtt.convert(cropped)["walls"] == [[[-5, 2], [40, 2]]]


def test_the_picture_may_be_a_data_url():
    assert uvtt.read(vault().replace(b'"image": "', b'"image": "data:image/png;base64,')).picture == picture()


def test_a_map_is_known_by_its_name_or_its_keys():
    assert uvtt.is_map("Cellar.DD2VTT", b"broken")
    assert not uvtt.is_map("knight.json", b'{"name": "line_of_sight"}')


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "damaged or cut short"),
        (vault()[:300], "damaged or cut short"),
        (b"[" * 100_000, "damaged or cut short"),
        (b'{"name": "Knight"}', "not a Universal VTT map"),
        (vault(line_of_sight=[[{"x": float("nan"), "y": 0}]]), "not a Universal VTT map"),
        (vault(portals=[{"bounds": []}]), "not a Universal VTT map"),
        (vault(resolution={"map_size": {"x": 251, "y": 8}}), "cells each way"),
        (vault(resolution={"map_size": {"x": 0, "y": 8}}), "cells each way"),
        (vault(image="é"), "picture inside"),
        (vault(image="\ud800"), "picture inside"),
        (vault(portals="\ud800"), "not a Universal VTT map"),
    ],
    ids=range(11),
)
def test_a_broken_file_is_refused_with_its_cause(data, reason):
    with pytest.raises(Refusal) as refused:
        uvtt.convert(data)
    assert reason in refused.value.reason.key


def test_a_file_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_MEGABYTES", 1)
    with pytest.raises(Refusal) as refused:
        uvtt.convert(vault() + b" " * 2**20)
    assert "can weigh up to" in refused.value.reason.key
