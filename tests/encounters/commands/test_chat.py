import re

import pytest

from encounters.screens import log


def readers(table, words):
    screens = {"gm": table.gm, "phil": table.players[0], "maelis": table.players[1], "tv": table.spectator}
    pushed = {name for name, screen in screens.items() if words in screen.received}
    assert pushed == {name for name, screen in screens.items() if words in screen.html}
    return pushed


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("Xyzzy", {"gm", "phil", "maelis", "tv"}),
        ("/me Xyzzy", {"gm", "phil", "maelis", "tv"}),
        ("/ROLL 2D6 # Xyzzy", {"gm", "phil", "maelis", "tv"}),
        ("/gmroll d% # Xyzzy", {"gm", "phil"}),
        ("/w GM Xyzzy", {"gm", "phil"}),
        ("/w player 2 Xyzzy", {"phil", "maelis"}),
    ],
)
def test_a_players_words_reach_those_they_are_for(yuimen, message, expected):
    yuimen.players[0].do("say", message=message)
    assert readers(yuimen, "Xyzzy") == expected


def test_the_gm_whispers_and_keeps_notes(yuimen):
    yuimen.gm.do("say", message="/w Player 2 Xyzzy")
    yuimen.gm.do("say", message="Plugh", secret="on")
    assert readers(yuimen, "Xyzzy") == {"gm", "maelis"}
    assert readers(yuimen, "Plugh") == {"gm"}


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("/w Nobody hello", "At this table: GM, Player 1 and Player 2."),
        ("/dance", "“/dance” is not a command"),
        ("/roll 2d", "cannot be read from “d”"),
        ("  ", "Write something first."),
        ("x" * 5001, "the most is 5000"),
    ],
)
def test_a_bad_message_is_refused_with_its_cause(yuimen, message, cause):
    assert cause in yuimen.players[0].refusal("say", message=message)


def test_only_its_author_edits_a_narration(yuimen):
    phil, maelis = yuimen.players
    asked = next(each for each in yuimen.attempt().asked if each.question.who.player)
    phil.do("answer", phil.form(asked.question.key, asked.value), narration="I swing wide.")
    yuimen.go_on()
    uid = yuimen.encounter.entries.get(kind="narration").uid
    for other in (maelis, yuimen.gm):
        assert other.refusal("reword", entry=uid, words="Forged") == "Only its author can edit that."
    assert "I swing wide." in phil.get("dialogs/reword/", entry=uid).text
    phil.do("reword", entry=uid, words="I swing low.")
    assert "I swing low." in yuimen.spectator.pushes[-1]["content"]
    assert "I swing wide." not in yuimen.spectator.html


def test_the_log_is_paged_back_to_its_start(yuimen):
    for number in range(log.PAGE + 5):
        yuimen.gm.do("say", message=f"Line {number}.")
    latest = yuimen.spectator.html
    earlier = yuimen.spectator.get("log/", before=re.search(r"before=(\w+)", latest)[1]).text
    assert re.findall(r"Line (\d+)\.", earlier + latest) == [str(number) for number in range(log.PAGE + 5)]
    assert "before=" not in earlier


def test_each_reader_gets_the_log_in_their_own_language(yuimen):
    yuimen.go_on()
    french = yuimen.spectator.client.get(yuimen.spectator.base, headers={"accept-language": "fr"}).text
    assert "Tour 1" in french
    assert "Les déclarations sont révélées" in french
    assert "The declarations are revealed" in yuimen.spectator.html
