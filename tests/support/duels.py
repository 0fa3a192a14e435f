"""A hero and a foe at a table with no server, and two rooms for them to fight in."""

import msgspec

from rules.engine.board import edits as maps
from rules.engine.scripts.script import Script, set_up
from rules.engine.state.terrain import Door, Terrain
from rules.registry import GAMES
from tests.support.fights import start

ROOMS = Terrain("rooms", 10, 5, [((6, 0), (6, 2)), ((6, 3), (6, 5))], [Door(((6, 2), (6, 3)))])


def fifty(sides):
    return min(50, sides)


def arena(system, hero=None, foe=None, *others, places=None):
    """The hero is a player's, and the quicker."""
    combatants = [
        {"name": "Hero", "side": "heroes", "sheet": {"initiative": 50} | (hero or {})},
        {"name": "Foe", "side": "foes", "sheet": foe or {}},
        *others,
    ]
    fight = set_up(msgspec.convert({"system": system, "combatant": combatants}, Script), GAMES)
    fight["Hero"].player = True
    if places:
        maps.lay_map(fight, ROOMS, fogged=False)
        fight.board.layout.places = places
    play = start(fight)
    play.terrains = lambda _key: ROOMS
    return play


def question_of(play, who):
    return next(each.question for each in play.advance(fifty).asked if each.question.who.id == who)


def declare(play, **turns):
    """The GM allows whatever they break."""
    for asked in play.advance(fifty).awaited:
        play.answer(asked, turns.get(asked.question.who.id, []), overruled=True)
    play.advance(fifty)


def move(play, who, cell):
    play.edit(lambda fight: maps.place(fight.board, fight[who], cell))


def until(play, who):
    """Confirm cards as far as the next one about what a fighter does."""
    attempt = play.advance(fifty)
    while not any(card.actor == who for card in attempt.fight.record.cards):
        attempt = confirm(play)
    return attempt


def confirm(play):
    play.confirm(play.fingerprint(play.advance(fifty)))
    return play.advance(fifty)


def headlines(attempt):
    return [card.headline.key for card in attempt.fight.record.cards]
