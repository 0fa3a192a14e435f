import html
import io
import json

import msgspec
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import translation

from encounters.abilities import editor
from encounters.abilities.forms import AbilityForm
from encounters.abilities.views import read_aloud
from encounters.archives.packing import pack
from encounters.models import Batch, Campaign
from encounters.simulations.worker import Job
from encounters.store import sheets
from encounters.store.abilities import abilities_of
from encounters.store.loaded import LoadedFight
from rules.engine.abilities.library import abilities_in
from rules.engine.abilities.rules import abilities_of as loadout_of
from rules.registry import GAMES

RAGE = {"modifiers": [{"to": "force", "add": 3}]}
MARKUP = "<i>Rage</i> {x} %s"


def address(table, path=""):
    return f"/campaigns/{table.campaign.pk}/abilities/{path}"


def save(table, name="Rage", rules=RAGE, *, path="new/", status=302, **fields):
    with table.pushing():
        response = table.gm.client.post(
            address(table, path), {"name": name, "rules": json.dumps(rules), **fields}
        )
    assert response.status_code == status
    return response


def page(table, path="", **query):
    return html.unescape(table.gm.client.get(address(table, path), query).text)


def names_in(fight):
    return [each.name for each in abilities_in(fight.library)]


def test_an_open_fight_takes_an_ability_as_one_edit_that_undo_takes_back(yuimen):
    phil = yuimen.heroes[0]
    save(yuimen, holders=[phil.uid, yuimen.enemies[0].uid])
    sheets._cached.clear()
    assert names_in(yuimen.fight) == ["Rage"]
    assert [each.sheet.abilities for each in yuimen.fight.present] == [["Rage"], ["Rage"]]
    assert b"modifiers" not in bytes(yuimen.encounter.position)
    assert names_in(Job.of(yuimen.fight, fights=1, most_turns=1, seed=1).load()) == ["Rage"]
    yuimen.undo()
    assert names_in(yuimen.fight) == []
    assert [each.sheet.abilities for each in yuimen.fight.present] == [[], []]
    assert "Always: +3 Force." in page(yuimen)


def test_an_edit_leaves_finished_cards_alone_and_sheets_follow_a_new_name(yuimen_cast):
    table, phil = yuimen_cast, yuimen_cast.heroes[0]
    save(table, rules={"modifiers": [{"to": "masteries", "add": 3}]}, everyone="on", holders=[phil.uid])
    phil.refresh_from_db()
    table.open([(phil, 1), (table.enemies[0], 1)]).until_a_card()
    table.confirm()
    finished = table.cards()
    assert b"Rage" in msgspec.json.encode(finished)
    save(table, "Fury", path=f"{table.campaign.abilities.get().pk}/", had=[phil.uid], holders=[phil.uid])
    assert table.cards()[: len(finished)] == finished
    phil.refresh_from_db()
    assert phil.sheet["abilities"] == table.fight[phil.uid].sheet.abilities == ["Fury"]


def test_a_reopened_fight_catches_up_and_a_deleted_ability_leaves_a_reminder(yuimen):
    yuimen.gm.do("end")
    save(yuimen, holders=[yuimen.heroes[0].uid])
    yuimen.gm.do("reopen")
    assert names_in(yuimen.fight) == ["Rage"]
    assert "Reminders" not in page(yuimen)
    yuimen.gm.client.post(address(yuimen, f"{yuimen.campaign.abilities.get().pk}/delete/"))
    assert names_in(yuimen.fight) == []
    assert "new/?name=Rage" in page(yuimen)
    assert f'value="{yuimen.heroes[0].uid}" checked' in page(yuimen, "new/", name="Rage")


@pytest.mark.parametrize(
    ("name", "rules", "said"),
    [
        ("Odd", {"modifiers": [{"to": "force", "add": "lots"}]}, "“Odd”: in “modifiers.1.add”"),
        ("rage!", RAGE, "already has an ability named"),
        ("Odd", [1], "unreadable"),
    ],
)
def test_a_mistake_is_named_and_nothing_typed_is_lost(yuimen, name, rules, said):
    save(yuimen)
    shown = html.unescape(save(yuimen, name, rules, text="My words", status=422).text)
    assert all(each in shown for each in (said, "My words", json.dumps(rules)))
    assert yuimen.campaign.abilities.count() == 1


def test_the_gms_words_stay_text(yuimen):
    rules = {"triggers": [{"on": "round_start", "do": [{"effect": {"force": 1}}]}], **RAGE}
    save(yuimen, MARKUP, rules, text=MARKUP, everyone="on")
    yuimen.until(lambda now: now.fight.round == 2 and now.awaited)
    pages = [
        yuimen.gm.client.get(address(yuimen, path)).text
        for path in ("", f"{yuimen.campaign.abilities.get().pk}/")
    ]
    pages += [screen.get(path).text for screen in (yuimen.gm, yuimen.players[0]) for path in ("", "log/")]
    assert all("&lt;i&gt;Rage&lt;/i&gt; {x} %s" in each and "<i>Rage" not in each for each in pages)


def test_try_it_compares_an_attack_in_every_game(new_table, game):
    table = new_table(game)
    data = {
        "rules": json.dumps(
            {"triggers": [{"on": "hits", "when": ["half_hp"], "do": [{"lose": 7, "who": "opponent"}]}]}
        ),
        "option": "on",
        "try-attack": f"{table.heroes[0].pk}-0",
        "try-target": table.enemies[0].pk,
        "try-target_life": "full",
        "try-owner": "attacker",
    }
    for life, differs in (("full", False), ("half", True)):
        shown = table.gm.client.post(address(table, "try/"), data | {"try-attacker_life": life}).text
        assert "When its owner hits and its owner is at half life or less, the opponent loses 7." in shown
        assert "Mean damage" in shown
        assert ("trial__changed" in shown) == differs


def upload(table, content):
    data = {"file": SimpleUploadedFile("abilities.json", content)}
    return html.unescape(table.gm.client.post(address(table, "import/"), data, follow=True).text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_shared_file_adds_what_is_new_and_overwrites_nothing(new_table, encoding):
    ours, theirs = new_table(GAMES["yuimen"]), new_table(GAMES["yuimen"])
    save(ours, "Colère", everyone="on")
    save(ours, "Rage")
    save(theirs, "Rage", {})
    shown = upload(theirs, ours.gm.client.get(address(ours, "export/")).text.encode(encoding))
    assert "1 ability is added." in shown
    assert "its own of the same name: Rage." in shown
    kept, added = abilities_of(theirs.campaign)
    assert (kept.modifiers, added) == ([], abilities_of(ours.campaign)[0])


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"format": "other"}, "not an abilities file"),
        ({"version": 99}, "A newer Riposte"),
        ({"system": "anima"}, "another game"),
        ({"abilities": [{"name": "Good"}, {"name": "Bad", "triggers": [{"on": "dawn"}]}]}, "no event “dawn”"),
        ({"abilities": None}, "cannot be read"),
        ({"abilities": "\ud800"}, "not text"),
        ({"padding": " " * 2**21}, "at most 2 MB"),
    ],
)
def test_a_bad_file_is_refused_whole(yuimen_cast, changes, said):
    file = {"format": "riposte-abilities", "version": 1, "system": "yuimen", "abilities": []} | changes
    assert said in upload(yuimen_cast, json.dumps(file).encode())
    assert not yuimen_cast.campaign.abilities.exists()


def test_characters_bring_their_abilities_but_no_house_rule(new_table):
    ours, theirs = new_table(GAMES["yuimen"]), new_table(GAMES["yuimen"])
    save(ours, everyone="on", holders=[ours.heroes[0].uid])
    save(ours, "Unused")
    text = ours.gm.client.get(f"/campaigns/{ours.campaign.pk}/characters.json").text
    box = f"/campaigns/{theirs.campaign.pk}/import/"
    assert "join the campaign’s: Rage" in theirs.gm.client.post(box, {"text": text}, follow=True).text
    theirs.gm.client.post(f"{box}{Batch.objects.get().uid}/")
    assert [(each.name, each.everyone, len(each.modifiers)) for each in abilities_of(theirs.campaign)] == [
        ("Rage", False, 1)
    ]


def test_a_campaign_file_carries_the_library_and_each_fights_copy(yuimen):
    save(yuimen)
    pack(yuimen.campaign, packed := io.BytesIO())
    sheets._cached.clear()
    yuimen.gm.client.post("/campaigns/import/", {"file": SimpleUploadedFile("c.zip", packed.getvalue())})
    copy = Campaign.objects.exclude(pk=yuimen.campaign.pk).get()
    assert abilities_of(copy) == abilities_of(yuimen.campaign)
    assert names_in(LoadedFight(copy.encounters.get(name="Fight")).play.fight) == ["Rage"]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_built_in_ability_opens_as_a_valid_copy_and_reads_aloud(language):
    game = GAMES["saga"]
    with translation.override(language):
        for key, built_in in game.abilities.catalogue.items():
            blank = AbilityForm(
                game, None, editor.from_built_in(Campaign(system="saga"), key, replacing=True)
            )
            form = AbilityForm(
                game, {name: each for name, each in blank.initial.items() if each is not False}
            )
            assert form.is_valid(), form.errors
            assert (form.ability.id, form.ability.modifiers, form.ability.uses) == (
                key,
                built_in.modifiers,
                built_in.uses,
            )
            assert all(read_aloud(game, form.ability))


def test_a_replacement_takes_a_built_in_abilitys_place_under_any_name(new_table):
    table = new_table(GAMES["saga"]).open()
    rules = {"alias": "point_blank_shot", "modifiers": [{"to": "attack", "add": 4}]}
    save(
        table,
        "Tir de près",
        rules,
        path="new/?built_in=point_blank_shot&replace",
        holders=[table.heroes[0].uid],
    )
    fight = table.fight
    (held,) = loadout_of(fight, fight[table.heroes[0].uid]).named("point_blank_shot")
    assert held.ability.modifiers[0].add == 4
    assert 'value="Point-Blank Shot 2"' in page(table, "new/", built_in="point_blank_shot")
