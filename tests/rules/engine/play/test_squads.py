"""A squad's card plays exactly as its members would one by one, and they follow their order."""

import random
from functools import partial

import msgspec
import pytest

from rules.engine.play import attempt, squad_edits
from rules.engine.play.edits import enlist
from rules.engine.simulation.simulator import Simulator
from rules.engine.state.fight import Fight
from rules.engine.state.fighter import Order
from rules.engine.state.squads import squad_of
from rules.engine.state.terrain import Terrain
from rules.registry import GAMES
from tests.support.boards import lay
from tests.support.fights import recruit, start

FIELD = Terrain("field", 20, 12)
HEROES = [f"hero{number}" for number in range(4)]
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@pytest.fixture(autouse=True)
def dice_by_meaning(monkeypatch):
    faces = attempt.StepRunner._faces

    def same_faces(run, throw):
        if run.roller:
            run.roller = partial(random.Random(f"{run.attendance.orders.get('seed')}{throw.key}").randint, 1)
        return faces(run, throw)

    monkeypatch.setattr(attempt.StepRunner, "_faces", same_faces)


def skirmish(game, *, mapped=False, size=8, order=None, seed=0, attended=(), squads=True, column=6):
    options = game.options_type()
    if hasattr(options, "group_initiative"):
        options = msgspec.structs.replace(options, group_initiative=True)
    fight = Fight(game, options, game.agenda_type())
    hero, mook = (
        next(each for each in game.sample.characters if each.player == wanted) for wanted in (True, False)
    )
    enlist(fight, recruit(game, hero, HEROES))
    mooks = [f"mook{number}" for number in range(size)]
    for each in enlist(fight, recruit(game, mook, mooks, start=game.start_type())):
        each.order = order
    if mapped:
        places = {who: (3, 2 + 2 * row) for row, who in enumerate(HEROES)}
        lay(fight, places | {who: (column, row) for row, who in enumerate(mooks)}, terrain=FIELD)
    play = start(fight, attempt.Attendance(attended=frozenset(attended), orders={"seed": seed}))
    play.terrains, play.squads = {FIELD.key: FIELD}.__getitem__, squads
    return play


def go_on(play):
    now = play.advance(lambda sides: 1)
    assert not now.fault, now.fault
    if now.complete:
        play.confirm(play.fingerprint(now))
    elif not now.over:
        play.apply_defaults(now)
    return now


def squad_card(play):
    for _ in range(100):
        if (now := play.advance(lambda sides: 1)).squad:
            return now
        go_on(play)
    raise AssertionError("the squad never had a card")


def targets(now):
    return {who for card in now.fight.record.cards if card.actor in now.squad for who in card.targets} & {
        *HEROES
    }


@every_game
@pytest.mark.parametrize("seed", range(6))
def test_a_squads_card_gives_the_results_of_playing_its_members_one_by_one(game, seed):
    order = [None, Order("focus", "hero1"), Order("nearest", stance="fall_back")][seed % 3]

    def played(*, squads):
        play = skirmish(
            game, mapped=seed % 2, order=order, seed=seed, attended=HEROES[: seed // 2], squads=squads
        )
        while not go_on(play).over and play.fight.round < 3:
            pass
        steps = [step for step in play.finished if step.after.round < 3]
        cards = [card for step in steps for card in step.cards]
        return msgspec.json.encode(cards), bytes(play.finished[len(steps) - 1].before.checkpoint), steps

    (*together, steps), (*one_by_one, _steps) = played(squads=True), played(squads=False)
    assert together[0] == one_by_one[0]
    assert steps[-1].squad or together[1] == one_by_one[1]
    assert any(step.squad for step in steps)


@every_game
@pytest.mark.parametrize("mapped", [False, True])
def test_a_squad_spreads_out_unless_it_is_told_to_focus(game, mapped):
    assert len(targets(squad_card(skirmish(game, mapped=mapped, column=5)))) > 2
    now = squad_card(skirmish(game, mapped=mapped, column=5, order=Order("focus", "hero2")))
    assert next(card.targets for card in now.fight.record.cards if set(card.targets) & {*HEROES}) == ["hero2"]
    assert targets(now) == {"hero2"} or not now.fight["hero2"].active


@every_game
def test_when_its_target_falls_the_rest_of_a_squad_go_for_another(game):
    play = skirmish(game, size=12, order=Order("focus", "hero2"))
    squad_card(play)
    play.edit(lambda fight: setattr(fight["hero2"].status, "state", "dead"))
    assert len(targets(squad_card(play)) - {"hero2"}) > 1


@pytest.mark.parametrize("game", [GAMES[name] for name in ("saga", "anima", "yuimen")])
@pytest.mark.parametrize(("stance", "sign"), [("hold", 0), ("fall_back", 1)])
def test_a_squad_holds_or_gives_ground(game, stance, sign):
    play = skirmish(game, mapped=True, column=9, order=Order(stance=stance))
    now = squad_card(play)
    before, after = (fight.board.layout.places for fight in (play.fight, now.fight))
    walked = sum(after[who][0] - before[who][0] for who in now.squad)
    assert min(walked, 1) == sign


def test_squads_are_split_merged_and_disbanded():
    fight = skirmish(GAMES["saga"], size=6).load()
    mooks = squad_of(fight, fight["mook0"])
    squad_edits.form_squad(fight, mooks[:2], "Left")
    squad_edits.give_order(fight, mooks[0], Order("nearest"))
    assert (squad_of(fight, mooks[0]), squad_of(fight, mooks[5])) == (mooks[:2], mooks[2:])
    squad_edits.form_squad(fight, mooks[5:], "Left")
    assert [each.order for each in squad_of(fight, mooks[0])] == [Order("nearest")] * 3
    squad_edits.form_squad(fight, mooks, "")
    assert not squad_of(fight, mooks[0])


@every_game
def test_the_simulator_plays_orders_on_the_map(game):
    fight = skirmish(game, mapped=True, size=3, order=Order(stance="yield")).load()
    assert Simulator(fight, 1, mapped=True).run(2).wins["heroes"] == 2
    fight = skirmish(game, mapped=True, size=3, column=15).load()
    places = dict(fight.board.layout.places)
    assert Simulator(fight, 1, mapped=True).run(2).unfinished == 0
    assert fight.board.layout.places == places
