import pytest
from django.contrib.messages import get_messages
from django.urls import reverse

from encounters.commands import roster
from encounters.models import Character
from encounters.store.loaded import LoadedFight
from rules.registry import GAMES
from tests.encounters.campaigns.pages import address, fresh, submit


def wound(character, **start):
    Character.objects.filter(pk=character.pk).update(start=start)


def test_a_character_is_created_with_its_sheet_and_condition(gm, campaign):
    submit(gm, address("new_enemy", campaign), {"name": "Ogre", "sheet-hp": "40", "start-hp": "25"})
    ogre = campaign.characters.get(name="Ogre")
    assert (ogre.kind, ogre.read_sheet().hp, ogre.read_start().hp) == ("enemy", 40, 25)


def test_a_refused_sheet_shows_every_mistake_and_saves_nothing(gm, campaign):
    page = submit(
        gm, address("new_player", campaign), {"sheet-hp": "0", "start-ki": "much", "sheet-ki": "77"}
    )
    for words in ("This field is required.", "At least 1.", "Type a whole number.", 'value="77"'):
        assert words in page.text
    assert campaign.characters.count() == 5


def test_a_change_of_sheet_reaches_the_open_fight(gm, campaign, cast, fight):
    submit(gm, address("character", campaign, cast["Phil"].pk), {"name": "Philippe", "sheet-force": "9"})
    fighter = roster.fighter_in(fresh(fight), cast["Phil"].uid)
    assert (fighter.name, fighter.sheet.force) == ("Philippe", 9)


@pytest.mark.parametrize("name", ["Phil", "Maëlis"])
def test_an_editor_left_open_does_not_erase_wounds_taken_since(gm, campaign, cast, name):
    url = address("character", campaign, cast[name].pk)
    page = gm.get(url)
    wound(cast[name], hp=3)
    assert submit(gm, url, {"sheet-force": "9"}, page).status_code == 302
    assert fresh(cast[name]).start == {"hp": 3}


def test_a_condition_cannot_change_once_its_character_has_entered_a_fight(gm, campaign, cast):
    url = address("character", campaign, cast["Maëlis"].pk)
    page = gm.get(url)
    foe = campaign.characters.filter(kind="enemy").first()
    roster.create_encounter(campaign, "Ambush", [(cast["Maëlis"], 1), (foe, 1)], start=True)
    assert "now in a fight" in submit(gm, url, {"start-hp": "3"}, page).text


@pytest.mark.parametrize(
    ("wanted", "safe"), [("/fights/1/gm/", True), ("//elsewhere.test/", False), ("x", False)]
)
def test_saving_returns_only_to_a_path_on_this_site(gm, campaign, cast, wanted, safe):
    response = submit(gm, f"{address('character', campaign, cast['Rat'].pk)}?next={wanted}")
    assert response.url == (wanted if safe else address("campaign", campaign))


def test_one_copy_is_edited_without_its_template(gm, cast, fight):
    rat = LoadedFight(fight).play.load().present[-1]
    submit(gm, reverse("fighter_sheet", args=[fight.pk, rat.id]), {"sheet-force": "9"})
    assert roster.fighter_in(fresh(fight), rat.id).sheet.force == 9
    assert fresh(cast["Rat"]).read_sheet().force == 5


def test_a_player_characters_fighter_leads_to_its_own_editor(gm, campaign, cast, fight):
    response = gm.get(reverse("fighter_sheet", args=[fight.pk, cast["Phil"].uid]))
    assert response.url.startswith(address("character", campaign, cast["Phil"].pk) + "?next=")
    assert gm.get(reverse("fighter_sheet", args=[fight.pk, "nobody"])).status_code == 404


def test_a_duplicate_has_the_sheet_but_no_seat_and_no_fight(gm, campaign, cast, player):
    gm.post(address("duplicate_character", campaign, cast["Phil"].pk))
    copy = campaign.characters.get(name="Phil (copy)")
    assert (copy.sheet, copy.seat, copy.encounter) == (cast["Phil"].sheet, None, None)


def test_an_archived_character_is_offered_nowhere_until_restored(gm, client, campaign, cast):
    def offers():
        pages = (
            gm.get(address("new_fight", campaign)),
            client.get(reverse("join", args=[campaign.join_token])),
        )
        return [cast["Maëlis"].uid in page.text for page in pages]

    gm.post(address("archive_character", campaign, cast["Maëlis"].pk))
    assert offers() == [False, False]
    gm.post(address("restore_character", campaign, cast["Maëlis"].pk))
    assert offers() == [True, True]


def test_a_character_in_a_fight_cannot_be_archived(gm, campaign, cast):
    page = gm.post(address("archive_character", campaign, cast["Phil"].pk), follow=True)
    assert "Phil cannot be archived" in page.text
    assert not fresh(cast["Phil"]).archived


def test_the_party_rests_except_for_those_in_a_fight(gm, campaign, cast):
    wound(cast["Phil"], hp=2)
    wound(cast["Maëlis"], hp=3, broken=["hazel wand"])
    assert "<b>3</b> / 16" in gm.get(address("campaign", campaign)).text
    page = gm.post(address("campaign", campaign), {"days": "2"}, follow=True)
    assert [str(each) for each in get_messages(page.wsgi_request)] == [
        "2 days of rest for Maëlis.\nMaëlis · Hit points 3 → 16",
        "No rest for Phil until their fight has ended.",
    ]
    assert (fresh(cast["Phil"]).start, fresh(cast["Maëlis"]).start) == ({"hp": 2}, {"broken": ["hazel wand"]})


def test_one_character_recovers_fully_whatever_the_days(gm, campaign, cast, fight):
    fight.delete()
    wound(cast["Phil"], hp=2)
    wound(cast["Maëlis"], hp=0, dead=True)
    gm.post(address("campaign", campaign), {"who": cast["Maëlis"].uid, "days": "", "fully": ""})
    assert (fresh(cast["Phil"]).start, fresh(cast["Maëlis"]).start) == ({"hp": 2}, {})


def test_a_rest_is_undone_for_those_who_have_not_changed_since(gm, campaign, cast, fight):
    fight.delete()
    wound(cast["Phil"], hp=2)
    wound(cast["Maëlis"], hp=0, dead=True)
    page = gm.post(address("campaign", campaign), {"fully": ""}, follow=True)
    assert "Undo this rest" in page.text
    assert "Undo this rest" not in gm.get(address("campaign", campaign)).text
    wound(fresh(cast["Phil"]), hp=5)
    assert "no longer" in gm.post(address("undo_rest", campaign), {"rest": "x"}, follow=True).text
    page = gm.post(address("undo_rest", campaign), {"rest": page.context["last_rest"]}, follow=True)
    assert "undone for Maëlis." in page.text
    assert "since: Phil." in page.text
    assert (fresh(cast["Phil"]).start, fresh(cast["Maëlis"]).start) == ({"hp": 5}, {"hp": 0, "dead": True})


def test_a_rest_lasts_at_least_a_day(gm, campaign):
    assert list(gm.post(address("campaign", campaign), {"days": "0"}).context["rest_form"].errors) == ["days"]


def test_two_tabs_that_change_different_fields_keep_both_changes(gm, campaign, cast):
    url = address("character", campaign, cast["Phil"].pk)
    older = gm.get(url)
    submit(gm, url, {"name": "Philippe", "sheet-force": "9"})
    assert submit(gm, url, {"sheet-hp": "77"}, older).status_code == 302
    phil = fresh(cast["Phil"])
    assert (phil.name, phil.read_sheet().force, phil.read_sheet().hp) == ("Philippe", 9, 77)


def test_a_field_changed_in_two_tabs_is_overwritten_only_after_a_warning(gm, campaign, cast):
    url = address("character", campaign, cast["Rat"].pk)
    older = gm.get(url)
    submit(gm, url, {"name": "Big rat", "sheet-force": "9", "sheet-hp": "77"})
    warned = submit(gm, url, {"sheet-force": "12"}, older)
    assert "since you opened this page: Force." in warned.text
    assert fresh(cast["Rat"]).read_sheet().force == 9
    submit(gm, url, page=warned)
    rat = fresh(cast["Rat"])
    assert (rat.name, rat.read_sheet().force, rat.read_sheet().hp) == ("Big rat", 12, 77)


def test_two_tabs_on_one_copy_keep_both_changes(gm, fight):
    rat = LoadedFight(fight).play.load().present[-1]
    url = reverse("fighter_sheet", args=[fight.pk, rat.id])
    older = gm.get(url)
    submit(gm, url, {"sheet-force": "9"})
    submit(gm, url, {"sheet-hp": "77"}, older)
    sheet = roster.fighter_in(fresh(fight), rat.id).sheet
    assert (sheet.force, sheet.hp) == (9, 77)


def test_rows_are_saved_in_the_order_of_the_page(gm, campaign, cast):
    (staff,) = cast["Phil"].read_sheet().weapons
    changes = {
        "sheet-weapons": ["n1", "0"],
        "sheet-weapons-n1-name": "axe",
        "sheet-weapons-n1-mastery": "armed",
    }
    submit(gm, address("character", campaign, cast["Phil"].pk), changes)
    assert [each.name for each in fresh(cast["Phil"]).read_sheet().weapons] == ["axe", staff.name]


def test_saving_can_lead_straight_to_another_blank_sheet(gm, campaign):
    url = address("new_player", campaign)
    assert submit(gm, url, {"name": "Oda", "another": ""}).url == url
    assert campaign.characters.get(name="Oda").is_player


@pytest.mark.parametrize(("name", "kinds"), [("Phil", ["player", "enemy"]), ("Rat", ["enemy", "player"])])
def test_a_character_is_copied_to_the_other_list(gm, campaign, cast, name, kinds):
    gm.post(address("duplicate_character", campaign, cast[name].pk), {"recast": ""})
    both = campaign.characters.filter(name=name)
    assert [(each.kind, each.sheet) for each in both] == [(kind, cast[name].sheet) for kind in kinds]


def test_the_sample_heroes_fill_an_empty_party_once(gm, campaign, fight):
    fight.delete()
    campaign.characters.all().delete()
    for _click in range(2):
        gm.post(address("sample_characters", campaign), {"kind": "player"})
    assert [each.name for each in campaign.characters.all()] == ["Phil", "Maëlis"]


@pytest.mark.parametrize("system", ["yuimen", "anima", "saga"])
def test_the_dead_are_not_said_to_rest(new_table, system):
    table = new_table(GAMES[system])
    dead = table.heroes[0]
    dead.start = {"hp": 0, "dead": True}
    dead.save()
    page = table.gm.client.post(
        address("campaign", table.campaign), {"who": dead.uid, "days": 1}, follow=True
    )
    assert [str(each) for each in get_messages(page.wsgi_request)] == [
        f"Rest does nothing for {dead.name} (Dead)."
    ]
