"""Whatever map is stored can be exported and imported."""

import json

import pytest

from encounters.models import BattleMap, Campaign
from encounters.store.maps import saved_maps
from tests.encounters.maps.exports import vault
from tests.encounters.maps.playing import upload


@pytest.mark.parametrize("side", [1e-7, 0.4, -3, 250.5])
def test_a_map_with_no_whole_cell_or_too_many_is_refused(yuimen, side):
    assert upload(yuimen, vault(resolution={"map_size": {"x": 12, "y": side}})).status_code == 422
    assert not BattleMap.objects.exists()


def test_a_map_of_no_cells_from_the_first_release_travels_as_one_cell(yuimen, file_of):
    upload(yuimen, vault(resolution={"map_size": {"x": 1, "y": 1}}))
    plan = json.loads(bytes(BattleMap.objects.get().plan)) | {"columns": 0, "rows": 0}
    plan["picture"]["frame"] |= {"width": 0, "height": 0}
    BattleMap.objects.update(format=1, plan=json.dumps(plan).encode())
    yuimen.gm.client.post("/campaigns/import/", {"file": file_of(yuimen.campaign).zipped()})
    assert Campaign.objects.count() == 2
    copy = BattleMap.objects.latest("pk")
    assert saved_maps.terrain(copy.encounter_id, copy.key).columns == 1
    assert saved_maps.picture(copy.encounter_id, copy.key).frame.width == 1
