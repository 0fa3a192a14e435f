"""The numbers that players see count only those whom they have seen."""

import re

from encounters.commands import roster


def names(screen):
    return re.findall(r'<h3 class="name">(?:<button[^>]*>)?([^<]+)', screen.html)


def three_rats(yuimen_cast):
    table = yuimen_cast.open([(yuimen_cast.heroes[0], 1), (yuimen_cast.enemies[0], 3)], start=False)
    table.gm.do("present", who=table.named("Rat 1").id, hidden="on")
    table.gm.do("present", who=table.named("Rat 2").id, mask="Shadow")
    table.gm.do("start")
    return table


def test_the_only_copy_in_sight_has_no_number_and_the_gm_knows_its_label(yuimen_cast):
    table = three_rats(yuimen_cast)
    assert sorted(names(table.spectator)) == ["Phil", "Rat", "Shadow"]
    assert "Known as “Rat”" in table.gm.html


def test_copies_are_numbered_as_they_come_into_sight(yuimen_cast):
    table = three_rats(yuimen_cast)
    table.gm.do("present", who=table.named("Rat 2").id)
    table.gm.do("present", who=table.named("Rat 1").id)
    lens = table.loaded().lens(table.spectator.viewer)
    assert [lens.face(table.named(f"Rat {n}").id).name for n in (1, 2, 3)] == ["Rat 3", "Rat 2", "Rat"]


def test_a_label_outlasts_a_spell_of_hiding(yuimen_cast):
    table = three_rats(yuimen_cast)
    rat = table.named("Rat 3").id
    table.gm.do("present", who=rat, hidden="on")
    table.gm.do("present", who=table.named("Rat 1").id)
    table.gm.do("present", who=rat)
    assert table.loaded().lens(table.spectator.viewer).face(rat).name == "Rat"


def test_masks_are_numbered_among_those_in_sight(yuimen):
    with yuimen.locked() as locked:
        rat = yuimen.enemies[0]
        roster.add(
            locked, [roster.recruit(rat, 2, hidden=True, mask="Shape"), roster.recruit(rat, 2, mask="Shape")]
        )
    assert sorted(name for name in names(yuimen.spectator) if "Shape" in name) == ["Shape 1", "Shape 2"]
