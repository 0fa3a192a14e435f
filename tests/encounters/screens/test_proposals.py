"""On walled maps, whatever the table proposes is legal, sensible, and what Declare sends."""

import random

import pytest

from encounters.access import GM
from encounters.screens import prompts, questions
from rules.engine.board.measure import measurements
from tests.encounters.maps.playing import upload
from tests.support.maps import two_rooms


def scatter(table, generator):
    cells = generator.sample([(x, y) for x in range(1, 12) for y in range(2, 8)], len(table.fight.present))
    for fighter, (x, y) in zip(table.fight.present, cells, strict=True):
        table.gm.do("map-place", who=fighter.id, to=f"{x},{y}")


def check_proposal(table, key):
    loaded = table.loaded()
    fight, asked = loaded.play.load(), loaded.play.find(key)
    question, actor = asked.question, fight[asked.question.who.id]
    screen = table.screen_of(actor.id)
    lens = loaded.lens(screen.viewer)
    shown = prompts.prompt(fight, lens, questions.of_asked(asked))
    assert not shown.preview.refused, shown.preview
    sent = prompts.untouched(shown.widget)
    answer = prompts.read_form(fight, lens, question, question.form(), sent)
    for value in (asked.value, answer):
        assert question.accepts(value)
        start = fight.board.space(actor)
        for survey in measurements(fight, actor, value):
            assert not survey.objections
            start = start.at(survey.route[-1]) if survey.route else start
            if survey.target:
                target = fight[survey.target]
                assert target.active
                assert not target.hidden
                assert fight.board.barriers.share_out_of_sight(start, fight.board.space(target)) < 1
                assert not actor.player or fight.board.shown(target)
    screen.do("answer", {"key": key, **dict(sent.lists())})
    given = {each.question.key: each for each in table.attempt().asked}.get(key)
    if given:
        assert lens.text(given.summary) == shown.preview.summary
    return loaded.lens(GM).text(asked.summary)


@pytest.mark.parametrize("fogged", [False, True], ids=["clear", "fogged"])
def test_every_proposal_is_legal_sensible_and_what_declare_sends(new_table, game, fogged):
    generator = random.Random(fogged)
    table = new_table(game).open(start=False)
    assert upload(table, two_rooms(), fogged="on" if fogged else "").status_code == 204
    table.gm.do("map-fog", shape="room", to="0,0")
    scatter(table, generator)
    table.gm.do("start")
    proposals = []
    for step in range(40):
        now = table.attempt()
        if now.over:
            break
        intentions = [each.question.key for each in now.awaited if each.question.role == "intention"]
        if step % 15 == 14:
            scatter(table, generator)
            table.gm.do("values", who=generator.choice(now.fight.active).id, hp="0")
        elif intentions and not now.awaited[0].sent_back:
            proposals.append(check_proposal(table, intentions[0]))
        else:
            table.go_on()
    assert len(set(map(repr, proposals))) > 2
