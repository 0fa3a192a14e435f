"""The steps that tests of a map share."""

import html
import re

from django.core.files.uploadedfile import SimpleUploadedFile

from rules.registry import GAMES
from tests.encounters.maps.exports import vault


def upload(table, data, name="vault.dd2vtt", **fields):
    return table.gm.post("map/upload/", {"file": SimpleUploadedFile(name, data), **fields})


def in_the_vault(new_table, game, places, *, fogged=False, **options):
    """A fight of the sample characters named, each on a cell of the hall or the vault."""
    table = new_table(GAMES[game], **options)
    cast = [each for each in table.heroes + table.enemies if each.name in places]
    for character in cast:
        character.sheet["hp"], character.start = 5000, {}
        character.save()
    table.open([(each, 1) for each in cast], start=False)
    assert upload(table, vault(), fogged="on" if fogged else "").status_code == 204
    for name, cell in places.items():
        put(table, name, cell)
    table.gm.do("start")
    return table


def put(table, name, cell):
    table.gm.do("map-place", who=table.named(name).id, to="{},{}".format(*cell))


def place_of(table, name):
    return table.fight.board.layout.places[table.named(name).id]


def reveal_the_hall(table):
    table.gm.do("map-fog", shape="room", to="0,0")


def asked_of(table, name):
    """Play on until this fighter is asked what it does. Returns its screen and the question's key."""
    who = table.named(name).id

    def awaited(attempt):
        return [each.question for each in attempt.awaited if each.question.who.id == who]

    attempt = table.until(lambda now: any(each.role == "intention" for each in awaited(now)))
    return table.screen_of(who), awaited(attempt)[0].key


def declare(table, name, answer):
    screen, key = asked_of(table, name)
    screen.do("answer", screen.form(key, answer))


def survey(table, name, answer):
    """What the map says under a form that holds this answer."""
    screen, key = asked_of(table, name)
    return words_in(screen.post("map/survey/", screen.form(key, answer)))


def words_in(response):
    return html.unescape(re.search(r'data-words="([^"]*)"', response.json()["sketch"])[1])


def card_of(table, name):
    """Play on until the GM is shown an action of this fighter."""
    who = table.named(name).id
    attempt = table.until(
        lambda now: now.complete and now.fight.record.opening and now.fight.record.opening.actor == who
    )
    return next(card for card in attempt.fight.record.cards if card.actor == who)


def modifiers(card):
    return {each.name: each.value for roll in card.rolls for each in roll.modifiers}
