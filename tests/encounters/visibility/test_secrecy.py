"""Marker values are planted in what players must not know, and sought in every byte that they receive."""

import random
import re

import msgspec
import pytest

from encounters.commands import roster
from encounters.screens import log
from rules.engine.values.text import Refusal
from rules.registry import GAMES

HIDDEN, MASKED, MASK = "Xyzzyhidden", "Xyzzymasked", "Stranger"


def plant_numbers(game, sheet, numbers):
    """Put a marker in each whole number of a sheet that can hold one, and return those used."""
    full = msgspec.convert(sheet, game.sheet_type)
    planted = []

    def plant(record, table):
        for name, value in msgspec.structs.asdict(record).items():
            if isinstance(value, msgspec.Struct):
                plant(value, table.setdefault(name, {}))
            elif name == "weapons":
                for weapon, written in zip(value, table.get(name, []), strict=False):
                    plant(weapon, written)
            elif type(value) is int:
                table[name] = marker = next(numbers)
                try:
                    msgspec.convert(sheet, game.sheet_type)
                    planted.append(marker)
                except (msgspec.ValidationError, Refusal):
                    table[name] = value

    plant(full, sheet)
    return planted


def look_at_everything(table):
    for screen in (*table.players, table.spectator):
        for path in ("", "refetch/"):
            assert screen.get(path).status_code == 200
        for number in range(1, table.encounter.round + 1):
            assert screen.get("log/", round=number).status_code == 200
    for asked in table.attempt().asked:
        for player in table.players:
            player.get("dialogs/question/", key=asked.question.key)


def play(table, seed, steps=45):
    generator = random.Random(seed)
    for step in range(steps):
        if table.attempt().over:
            break
        table.play_at_random(generator)
        if step % 15 == 14:
            table.undo()
        if step % 9 == 0:
            look_at_everything(table)
    look_at_everything(table)


def assert_unseen(table, secrets):
    sought = re.compile(rf"(?<![\w.-])({'|'.join(map(re.escape, map(str, secrets)))})(?!\w)")
    for screen in (*table.players, table.spectator):
        assert screen.pushes
        found = sought.search(received := screen.received.replace("−", " "))
        assert not found, received[max(0, found.start() - 300) : found.end() + 100]


def sturdy_table(new_table, game, **options):
    table = new_table(game, **options)
    for hero in table.heroes:
        hero.sheet["hp"] = 9_000_000
        hero.save()
    return table


@pytest.mark.parametrize("seed", range(2))
def test_no_number_of_an_enemy_and_no_hidden_or_masked_name_reaches_a_player(new_table, game, seed):
    table = sturdy_table(new_table, game)
    numbers = iter(random.Random(seed).sample(range(100_000, 400_000), 2000))
    markers = []
    for enemy in table.enemies:
        markers += plant_numbers(game, enemy.sheet, numbers)
        enemy.save()
    table.open(start=False)
    template = table.enemies[0]
    with table.locked() as locked:
        template.name = HIDDEN
        hidden = roster.recruit(template, 2, hidden=True)
        template.name = MASKED
        roster.add(locked, [hidden, roster.recruit(template, 1, mask=MASK)])
    table.gm.do("start")
    table.gm.do("add-effect", who=table.heroes[0].uid, name="Xyzzycurse", secret="on", rounds=1)
    table.gm.do("say", message="Xyzzynote", secret="on")
    table.gm.do("say", message="/gmroll d20 # Xyzzyroll")
    play(table, seed)
    assert any(str(marker) in table.gm.html for marker in markers)
    assert HIDDEN in table.gm.html
    assert MASK in table.spectator.html
    words = [HIDDEN, MASKED, "Xyzzycurse", "Xyzzynote", "Xyzzyroll"]
    assert_unseen(table, [*markers, *words, template.uid, *hidden.ids])


def test_secret_rolls_keep_an_enemys_totals_from_the_log(new_table, game):
    table = sturdy_table(new_table, game, secret_rolls=True).open()

    def rollers(viewer):
        loaded = table.loaded()
        lines = log.page(log.readable(loaded.encounter, viewer), loaded.lens(viewer), 999).lines
        cards = [row.card for line in lines for row in line.unfolded if row.card]
        return {roll.who.ally for card in cards for roll in card.rolls}

    for _step in range(40):
        if rollers(table.gm.viewer) != {True, False}:
            table.go_on()
    assert rollers(table.gm.viewer) == {True, False}
    assert rollers(table.spectator.viewer) == {True}


def test_a_declaration_is_seen_by_no_other_player_until_the_reveal(new_table):
    table = new_table(GAMES["yuimen"]).open()
    phil, maelis = table.players
    key = next(each.question.key for each in table.attempt().asked if each.question.who.name == "Maëlis")
    cast = [{"do": "cast", "spell": "Bark skin", "target": table.heroes[0].uid}]
    maelis.do("answer", maelis.form(key, cast), narration="Xyzzyplan")
    look_at_everything(table)
    for screen in (phil, table.spectator):
        assert "Xyzzyplan" not in screen.received
        assert "Bark skin" not in screen.received
    assert "Xyzzyplan" in table.gm.html

    table.go_on()
    assert "Xyzzyplan" in phil.html
    assert "Bark skin on Phil" in phil.html


def test_a_fight_being_set_up_is_closed_to_players(new_table, game):
    table = new_table(game).open(start=False)
    table.gm.do("add", {f"copies-{table.enemies[0].pk}": 2})
    for screen in (*table.players, table.spectator):
        assert screen.get().status_code == 403
        assert screen.pushes == []


def test_a_hero_who_has_changed_sides_reads_the_same_log_after_a_reload_as_was_pushed(yuimen):
    hero = yuimen.heroes[0].uid
    yuimen.gm.do("present", who=hero, side=roster.FOES)
    yuimen.gm.do("values", who=hero, damage=3)
    entry, loaded = yuimen.encounter.entries.latest("number"), yuimen.loaded()
    assert entry.public
    reloaded, pushed = (loaded.lens(each.viewer) for each in (yuimen.players[0], yuimen.spectator))
    assert log.line(entry, reloaded) == log.line(entry, pushed)
