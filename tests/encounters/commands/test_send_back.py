"""Once an action is sent back or changed, no screen goes on showing the old one."""

import pytest


@pytest.fixture
def sent_back(yuimen):
    phil = yuimen.heroes[0].uid
    yuimen.until(lambda now: now.complete and now.fight.record.opening.actor == phil)
    key = yuimen.attempt().asked[0].question.key
    yuimen.gm.do("send-back", key=key)
    return key


def test_every_screen_shows_the_new_intention(yuimen, sent_back):
    phil = yuimen.players[0]
    assert "Attack Rat" not in yuimen.spectator.html
    phil.do("answer", phil.form(sent_back, [{"do": "flee"}]))
    for screen in (yuimen.gm, phil, yuimen.spectator):
        assert "Attack Rat" not in screen.html
        assert "Flee" in screen.html


def test_the_default_is_not_the_action_that_was_refused(yuimen, sent_back):
    yuimen.gm.do("defaults", step=yuimen.step)
    now = yuimen.attempt()
    assert not any(card.rolls for card in now.fight.record.cards if card.actor == yuimen.heroes[0].uid)
