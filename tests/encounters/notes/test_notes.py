import io
import json
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from encounters.archives.packing import pack
from encounters.archives.unpacking import unpack
from encounters.imports import batches
from encounters.realtime import groups
from encounters.text.prose import markdown
from rules.registry import GAMES


@pytest.fixture
def free(yuimen_cast):
    return yuimen_cast.sit_down()


def png():
    picture = io.BytesIO()
    Image.new("RGB", (300, 200), "teal").save(picture, "png")
    return picture.getvalue()


def write(table, about="", **fields):
    response = table.gm.client.post(
        f"/campaigns/{table.campaign.pk}/{about}notes/new/", {"title": "Letter", **fields}
    )
    assert response.status_code == 302, response.text
    return table.campaign.notes.latest("pk")


def reads(screen, note):
    picture = f"/campaigns/{note.campaign_id}/{screen.viewer.role}/notes/{note.uid}.webp"
    ways = {
        note.title in screen.get("dialogs/journal/").text,
        screen.get("dialogs/note/", note=note.uid).status_code == 200,
        screen.client.get(picture).status_code == 200,
    }
    (agreed,) = ways
    return agreed


def test_a_note_is_the_gms_until_it_is_shown_and_then_only_theirs_who_were_shown_it(free):
    note = write(free, text="Meet *me*", upload=SimpleUploadedFile("seal.png", png()))
    screens = first, _second, _spectator = *free.players, free.spectator
    assert reads(free.gm, note)
    assert [reads(each, note) for each in screens] == [False, False, False]

    free.gm.do("show", note=note.uid, seat=first.viewer.seat.pk)
    told = [group for group, message in free.sent if "handout" in json.loads(message["text"])]
    assert told == [groups.pass_group(free.campaign.pk, first.viewer.seat.pk)]
    assert "Meet <em>me</em>" in first.get("dialogs/note/").text
    assert not first.get("dialogs/note/").text.strip()
    assert [reads(each, note) for each in screens] == [True, False, False]
    assert "Letter" not in free.spectator.html

    free.gm.do("show", note=note.uid, all="on")
    assert [reads(each, note) for each in screens] == [True, True, True]
    free.gm.do("withdraw", note=note.uid)
    assert [reads(each, note) for each in screens] == [False, False, False]


def test_a_shared_note_does_not_name_the_draft_that_it_is_about(yuimen_cast):
    table = yuimen_cast.open(start=False)
    table.campaign.encounters.update(name="Ambush")
    write(table, f"fights/{table.encounter_id}/", for_all="on")
    assert "Ambush" in table.gm.get("dialogs/journal/").text
    journal = table.sit_down().players[0].get("dialogs/journal/").text
    assert ("Letter" in journal, "Ambush" in journal) == (True, False)


def test_markdown_lets_no_script_or_outside_picture_through():
    html = markdown("# Hi\n<script>x</script> [a](javascript:x) ![b](http://example.org/b.png) **c**")
    assert "<h1>Hi</h1>" in html
    assert "<strong>c</strong>" in html
    assert not any(each in html for each in ("<script", "<img", 'href="javascript'))


def test_a_bad_picture_is_refused_and_the_text_is_kept(free):
    data = {"title": "Letter", "text": "Dear all", "upload": SimpleUploadedFile("a.png", b"words")}
    page = free.gm.client.post(f"/campaigns/{free.campaign.pk}/notes/new/", data).text
    assert "not a PNG" in page
    assert "Dear all" in page


def test_each_imported_character_keeps_its_own_text(new_table):
    table = new_table(GAMES["saga"])
    block = (Path(__file__).parent.parent / "imports/files/saga-book.txt").read_text().strip()
    name = batches.stage(table.campaign, [("", block.encode())]).candidates.get().name
    other = block.replace(name, "Understudy")
    batches.save(
        table.campaign, batches.stage(table.campaign, [("", f"{block}\n\n{other}".encode())]), "enemy"
    )
    assert {each.character.name: each.text for each in table.campaign.notes.all()} == {
        name: block,
        "Understudy": other,
    }


def test_a_row_of_a_table_keeps_the_cells_that_no_sheet_holds(free):
    batch = batches.stage(free.campaign, [("", b"Name,HP,Smells of\nOgre,30,onions\n")])
    batches.save(free.campaign, batch, "enemy")
    assert free.campaign.notes.get().text == "Name: Ogre\nHP: 30\nSmells of: onions"


def test_an_uploaded_map_is_kept_once_and_laid_again_as_it_was_lined_up(free):
    for _again in range(2):
        free.gm.post("map/upload/", {"file": SimpleUploadedFile("Cellar.png", png()), "across": 6})
    free.gm.do("map-line-up", across=12)
    kept = free.campaign.maps.get()
    assert kept.name == "Cellar"
    free.open(start=False).gm.do("map-reuse", map=kept.pk)
    free.gm.do("map-forget", map=kept.pk)
    assert free.fight.board.terrain.columns == 12
    assert free.gm.client.get(f"{free.gm.base}map/tiles/0-0.webp").status_code == 200


def test_free_play_notes_and_maps_travel_in_a_campaign_file(free):
    seat = free.players[0].viewer.seat
    write(free, f"characters/{free.heroes[0].pk}/", upload=SimpleUploadedFile("a.png", png()), seats=seat.pk)
    free.gm.post("map/upload/", {"file": SimpleUploadedFile("Cellar.png", png())})
    free.gm.do("say", message="Welcome", speaker="Innkeeper")
    pack(free.campaign, file := io.BytesIO())
    copy = unpack(file, free.campaign.owner_id)
    note = copy.notes.get()
    assert (note.character.name, note.recipients.get().seat.name) == (free.heroes[0].name, seat.name)
    assert bytes(note.picture) == bytes(free.campaign.notes.get().picture)
    assert copy.maps.get().tiles.exists()
    assert "Innkeeper" in free.gm.client.get(f"/campaigns/{copy.pk}/gm/", follow=True).text
