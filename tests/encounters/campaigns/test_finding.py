import pytest

from encounters.models import Character
from encounters.store.characters import enemies
from encounters.store.loaded import LoadedFight
from tests.encounters.campaigns.pages import address, submit


@pytest.fixture
def bestiary(campaign, cast):
    names = [*(f"Goblin {number}" for number in range(150)), "Élémentaire de feu"]
    rows = (Character(campaign=campaign, name=name, kind="enemy", sheet=cast["Rat"].sheet) for name in names)
    return Character.objects.bulk_create(rows)


def test_a_long_list_is_cut_and_found_by_words_in_any_case_or_accent(gm, campaign, fight, bestiary):
    dialog = f"/fights/{fight.pk}/gm/dialogs/newcomers/"
    for url in (address("campaign", campaign), address("new_fight", campaign), dialog):
        whole, found = gm.get(url).text, gm.get(url, {"find": "FEU elem"}).text
        assert f"And {enemies(campaign).count() - 100} more" in whole
        assert "Élémentaire" not in whole
        assert "Élémentaire" in found
        assert "Goblin" not in found
        assert "No name has those words." in gm.get(url, {"find": "dragon"}).text


def test_a_search_keeps_the_counts_typed_before_it(gm, campaign, fight, bestiary):
    goblin, elemental = bestiary[-2:]
    dialog = gm.get(f"/fights/{fight.pk}/gm/dialogs/newcomers/", {"find": "feu", f"copies-{goblin.pk}": "2"})
    assert f'name="copies-{goblin.pk}" value="2"' in dialog.text

    url = address("new_fight", campaign)
    submit(gm, url, {elemental.uid: "1"}, page=gm.get(url, {"find": "feu", goblin.uid: "2"}))
    present = LoadedFight(campaign.encounters.get(name="Fight 2")).play.load().present
    assert [each.name for each in present] == ["Maëlis", "Goblin 149 1", "Goblin 149 2", "Élémentaire de feu"]
