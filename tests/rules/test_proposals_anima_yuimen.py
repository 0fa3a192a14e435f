"""In Anima and Yuimen, what the table proposes, accepts and plays comes from one judgement."""

import random

import msgspec
import pytest

from rules.engine.board import edits as maps
from rules.engine.board.routes import find_route
from rules.engine.play import edits
from rules.engine.play.attempt import Attendance
from rules.engine.state.terrain import Door, Terrain
from rules.engine.values.geometry import between
from rules.engine.values.text import Objection
from rules.registry import GAMES
from tests.support.duels import arena, declare, headlines, move, question_of, until
from tests.support.fights import sample_fight, seeded_roller, start

pytestmark = pytest.mark.parametrize("system", ["anima", "yuimen"])

ATTACK = [{"do": "attack", "target": "Foe"}]
BOWS = {
    "anima": {"name": "Bow", "kind": "fired", "damage": 40, "range": 14},
    "yuimen": {"name": "Bow", "mastery": "ranged", "force": 3},
}


def random_table(system, generator):
    fight = sample_fight(GAMES[system])
    gap = generator.randrange(8)
    walls = [((6, 0), (6, gap)), ((6, gap + 1), (6, 8)), ((0, 4), (generator.randrange(1, 6), 4))]
    terrain = Terrain("rooms", 12, 8, walls, [Door(((6, gap), (6, gap + 1)), generator.random() < 0.3)])
    maps.lay_map(fight, terrain, fogged=False)
    cells = between((0, 0), (11, 7))
    for fighter, cell in zip(fight.present, generator.sample(cells, len(fight.present)), strict=True):
        maps.place(fight.board, fighter, cell)
        fighter.hidden = not fighter.player and generator.random() < 0.15
        weapons = msgspec.to_builtins(fighter.sheet.weapons)
        if generator.random() < 0.4:
            weapons.insert(generator.randint(0, len(weapons)), BOWS[system])
        sheet = msgspec.convert(
            msgspec.to_builtins(fighter.sheet) | {"weapons": weapons}, type(fighter.sheet)
        )
        edits.rewrite(fight, fighter, fighter.status, sheet)
    maps.paint_fog(fight.board, between((generator.randint(8, 11), 0), (11, 7)), fogged=True)
    play = start(fight, Attendance())
    play.terrains = lambda _key: terrain
    return play


def check_geometry(fight, actor, turn):
    """By the board itself, so that a hole in the objections would show."""
    board = fight.board
    space = board.known(actor, actor)
    for action in turn if space else ():
        if action["do"] == "move":
            space = space.at(find_route(board, actor, [tuple(cell) for cell in action["path"]])[-1])
            continue
        if action["do"] in {"accumulate", "accumulate_ki", "technique"}:
            continue
        target = fight[action["target"]]
        assert target.active
        assert not target.hidden
        assert board.barriers.share_out_of_sight(space, board.known(actor, target)) < 1
        if action["do"] in {"cast", "power"}:
            continue
        weapon = action.get("weapon") or next((each.name for each in actor.sheet.weapons), "")
        assert weapon == "Bow" or is_ranged(actor, weapon) or space.touches(board.space(target))


def target_field(question):
    options = (option for slot in question.form().slots for option in slot.options)
    return next(option for option in options if option.value == {"do": "attack"}).fields[0]


def is_ranged(actor, name):
    weapon = next((each for each in actor.sheet.weapons if each.name == name), None)
    return getattr(weapon, "kind", "melee") != "melee" or getattr(weapon, "mastery", "") == "ranged"


@pytest.mark.parametrize("seed", range(8))
def test_no_proposal_is_objected_to_and_no_blow_is_struck_from_afar_or_on_the_fallen(system, seed):
    generator, roller = random.Random(seed), seeded_roller(seed)
    play, proposals = random_table(system, generator), 0
    for _ in range(40):
        attempt = play.advance(roller)
        assert attempt.fault is None
        if attempt.over:
            break
        for asked in attempt.awaited:
            assert asked.question.accepts(asked.value)
            check_geometry(attempt.fight, asked.question.who, asked.value)
            proposals += bool(asked.value)
        if not attempt.complete:
            play.apply_defaults(attempt)
            continue
        before, board = play.load(), attempt.fight.board
        for card in attempt.fight.record.cards:
            if any(roll.purpose == "attack" for roll in card.rolls):
                actor, target = before[card.actor], before[card.targets[0]]
                assert target.active
                assert (
                    not board.known(actor, actor)
                    or board.barriers.share_out_of_sight(board.space(actor), board.space(target)) < 1
                )
        play.confirm(play.fingerprint(attempt))
        if generator.random() < 0.15:
            play.edit(lambda fight: maps.set_door(fight.board, 0, closed=generator.random() < 0.5))
    assert proposals


@pytest.mark.parametrize(
    ("foe", "reason"), [((1, 1), "out of reach"), ((6, 0), "A wall"), ((5, 1), "out of sight")]
)
def test_a_blow_that_the_map_forbids_is_refused_and_never_preselected(system, foe, reason):
    play = arena(system, places={"Hero": (5, 0), "Foe": foe})
    play.edit(lambda fight: maps.paint_fog(fight.board, [(5, 1)], fogged=True))
    question = question_of(play, "Hero")
    with pytest.raises(Objection) as objection:
        question.check(ATTACK)
    assert reason in objection.value.reason.key
    assert target_field(question).proposed == []


def test_a_swordsman_walks_up_to_his_enemy_and_waits_behind_a_closed_door(system):
    play = arena(system, places={"Hero": (5, 2), "Foe": (8, 2)})
    assert question_of(play, "Foe").default == []
    play.edit(lambda fight: maps.set_door(fight.board, 0, closed=False))
    step, blow = question_of(play, "Foe").default
    assert (list(step["path"][0]), blow["target"]) == ([6, 2], "Hero")


def test_a_bow_is_proposed_where_the_sword_would_not_reach(system):
    weapons = [{"name": "Sword"}, BOWS[system] | ({"range": 60} if system == "anima" else {})]
    play = arena(system, {"weapons": weapons}, places={"Hero": (0, 0), "Foe": (5, 4)})
    (shot,) = question_of(play, "Hero").default
    assert shot["weapon"] == "Bow"


def test_an_attack_lapses_if_its_target_has_gone_behind_a_door(system):
    play = arena(system, places={"Hero": (5, 2), "Foe": (4, 2)})
    declare(play, Hero=ATTACK)
    move(play, "Foe", (6, 2))
    (card,) = until(play, "Hero").fight.record.cards
    assert not card.rolls
    assert "A wall" in card.notes[0].text.key


@pytest.mark.parametrize("when", ["declared", "on the card"])
def test_what_the_gm_allows_anyway_is_played(system, when):
    play = arena(system, places={"Hero": (5, 2), "Foe": (6 if when == "declared" else 4, 2)})
    declare(play, Hero=ATTACK)
    if when == "on the card":
        move(play, "Foe", (6, 2))
        asked = play.find(until(play, "Hero").asked[0].question.key)
        play.answer(asked, asked.value, overruled=True)
    assert until(play, "Hero").fight.record.cards[0].rolls


def test_a_walk_towards_someone_who_has_left_is_asked_again(system):
    play = arena(system, places={"Hero": (0, 0), "Foe": (3, 0)})
    declare(play, Hero=question_of(play, "Hero").default)
    move(play, "Foe", (0, 1))
    attempt = until(play, "Hero")
    assert headlines(attempt) == ["{actor} has to think again: things have changed"]
    assert [action["do"] for action in attempt.awaited[0].value] == ["attack"]


@pytest.mark.parametrize("change", ["hidden", "walled off"])
def test_last_rounds_attack_is_not_repeated_once_it_makes_no_sense(system, change):
    play = arena(system, places={"Hero": (5, 2), "Foe": (4, 2)})
    play.edit(lambda fight: fight["Foe"].last.update(turn=[{"do": "attack", "target": "Hero"}]))
    if change == "hidden":
        play.edit(lambda fight: edits.disguise(fight, fight["Hero"], hidden=True, mask=""))
    else:
        move(play, "Foe", (6, 2))
    assert [
        each.value for each in play.advance(seeded_roller(0)).awaited if each.question.who.id == "Foe"
    ] == [[]]


def test_a_lapsed_attack_reopens_on_the_target_that_it_describes(system):
    play = arena(system, {}, {}, {"name": "Spare", "side": "foes"})
    declare(play, Hero=ATTACK)
    play.edit(lambda fight: setattr(fight["Foe"].status, "state", "dead"))
    question = play.find(until(play, "Hero").asked[0].question.key).question
    field = target_field(question)
    assert [each.id for each in field.fighters] == ["Spare", "Foe"]
    assert [each.id for each in field.proposed] == ["Spare"]
    assert not question.accepts(question.default)
