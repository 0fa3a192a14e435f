"""Worked fights, played by filling in the live table's forms and typing its dice.

The rules' own tests replay every one. Here, enough are played to send each kind of answer through a form.
"""

import re
import tomllib
import zlib

import msgspec
import pytest

from encounters.commands import roster
from encounters.screens import prompts
from rules.engine.play.edits import Recruit
from rules.engine.play.play import Position
from rules.engine.scripts.replay import Replay, replay
from rules.engine.scripts.script import ScriptedReplies, read_script, set_up
from rules.engine.values.text import Refusal
from rules.registry import GAMES
from tests.support.fights import CASES, case_name


class Refused(Exception):
    pass


def seat_the_script(table, script):
    table.encounter_id = roster.blank_draft(table.campaign, "Fight").pk
    sheets = set_up(script, GAMES)
    with table.locked() as locked:
        for each in script.combatant:
            start = msgspec.convert(each.start, table.game.start_type)
            recruit = Recruit([each.name], each.name, each.side, sheets[each.name].sheet, start, player=True)
            roster.add(locked, [recruit])
        roster.begin(locked)


def give(table, asked, value):
    question = table.loaded().play.find(asked.question.key).question
    if value == asked.value and not asked.awaited:
        return
    if not question.accepts(value):
        # The form either has no way to say it, or is refused.
        table.gm.attempt("answer", table.gm.form(question.key, value))
        kept = table.loaded().play.position.ledger.get(question.key)
        assert kept is None or question.accepts(kept.value)
        raise Refused(question.who.name)
    table.gm.do("answer", table.gm.form(question.key, same_choice(question, value)))


def same_choice(question, value):
    """A script may have two words for what the form offers as one button."""
    options = getattr(question.form(), "options", []) if isinstance(value, str) else []
    described = question.describe(question.read(value))
    return next((each.value for each in options if each.label == described and not each.fields), value)


def play(table, script):
    cues, seen = ScriptedReplies(script, table.fight), set()
    while table.fight.rounds_done < script.last_round and not (attempt := table.attempt()).over:
        if asked := next((each for each in attempt.asked if each.question.key not in seen), None):
            question = asked.question
            seen.add(question.key)
            try:
                given = cues.answer(question, question.who.name, attempt.fight.round)
            except Refusal:
                raise Refused(question.who.name) from None
            default = question.default if question.script_default is None else question.script_default
            give(table, asked, given[0] if given else default)
        elif attempt.throws:
            throw, _typed = attempt.throws[0]
            faces = " + ".join(map(str, cues.faces(throw, throw.who.name)))
            table.gm.do("dice", throw=prompts.handle(throw.key), faces=faces)
        else:
            table.confirm()
    assert list(cues.unused()) == []


def result(table, script):
    """The fight where the script stops: the live table has gone on into the next round."""
    play = table.loaded().play
    for stored in table.encounter.checkpoints.order_by("step"):
        earlier = table.loaded().play
        earlier.position = msgspec.json.decode(zlib.decompress(stored.position), type=Position)
        if earlier.load().rounds_done >= script.last_round:
            play = earlier
            break
    return Replay(play.load(), table.cards(step__lt=play.position.step))


def actions_of(played, name):
    return [card.headline for card in played.cards if card.actor == name]


def words_in(value, names, path=()):
    """Each field of some answers, with the choice made in it. Numbers and names make no new kind."""
    if isinstance(value, dict):
        for field, inner in value.items():
            yield from words_in(inner, names, (*path, value.get("do"), "" if field in names else field))
    elif isinstance(value, list):
        for inner in value:
            yield from words_in(inner, names, path)
    else:
        is_choice = isinstance(value, str | bool) and value not in names
        yield (*path, value if is_choice else None)


def kinds_in(path):
    text = path.read_text(encoding="utf-8")
    script = tomllib.loads(text)
    if "map" in script:
        return set()
    fighters = script["combatant"]
    asked = [{part: each.get(part, {}) for part in ("turns", "answers", "dice")} for each in fighters]
    asked += [script.get("gm", {}), script.get("options", {})]
    # Each refusal is a rule that a form must hold to.
    if "refused" in script.get("expect", {}):
        asked.append({"refused": path.stem})
    names = {*(each["name"] for each in fighters), *re.findall(r'\bname = "([^"]+)"', text)}
    return {(script["system"], *kind) for kind in words_in(asked, names)}


def covering(paths):
    """Few scripts that hold every kind between them. One that brings a new kind is always among them."""
    left, chosen = {path: kinds_in(path) for path in paths}, []
    while any(left.values()):
        chosen.append(max(left, key=lambda path: len(left[path])))
        left = {path: kinds - left[chosen[-1]] for path, kinds in left.items()}
    return sorted(chosen)


@pytest.mark.parametrize("path", covering(CASES), ids=case_name)
def test_a_worked_fight_ends_the_same_at_the_live_table(new_table, path):
    script = read_script(path.read_text(encoding="utf-8"))
    table = new_table(GAMES[script.system], options=script.options, own_dice="everyone")
    for definition in script.ability:
        table.campaign.abilities.create(definition=definition)
    seat_the_script(table, script)
    try:
        play(table, script)
    except Refused as refusal:
        refused = str(refusal)
    else:
        # A turn that ends by itself never asks for the action that the script is refused.
        refused, live, scripted = script.expect.refused, result(table, script), replay(script, GAMES)
        if refused:
            assert actions_of(live, refused) == actions_of(scripted, refused)
        else:
            assert live.combatants() == scripted.combatants()
    assert refused == script.expect.refused
    assert table.gm.get("log/", round=1).status_code == 200
