"""The GM's hand on the open card. Each change reruns the step, with the same dice unless it is a reroll."""

from django.http import QueryDict

from encounters.access import Viewer
from encounters.commands.running import require
from encounters.models import Encounter
from encounters.store.locked import LockedFight, roll_die
from encounters.text import typed
from rules.engine.state.ledger import Adjustment, Faces, Override
from rules.engine.state.record import StepRecord
from rules.engine.values.cards import EVERYONE, GM_ONLY, Modifier, Roll
from rules.engine.values.schema import MAX_NAME_LENGTH
from rules.engine.values.text import Refusal, _

MAX_MODIFIERS = 30
GONE = _("That is no longer on the card.")


def _scene(locked: LockedFight) -> StepRecord:
    require(locked, Encounter.Stage.RUNNING)
    return locked.play.attempt().fight.record


def _roll(scene: StepRecord, data: QueryDict) -> Roll:
    for roll in (roll for card in scene.cards for roll in card.rolls):
        if roll.key == data.get("roll"):
            return roll
    raise Refusal(GONE)


def modify(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    scene = _scene(locked)
    roll = _roll(scene, data)
    earlier = scene.entry(roll.key, Adjustment) or Adjustment()
    if len(earlier.added) >= MAX_MODIFIERS:
        raise Refusal(_("A roll takes at most {n} added modifiers.", n=MAX_MODIFIERS))
    label = typed.words(data, "label", MAX_NAME_LENGTH) or _("GM’s modifier")
    modifier = Modifier(
        label, typed.required_integer(data, "value"), GM_ONLY if data.get("secret") else EVERYONE
    )
    scene.ledger[roll.key] = Adjustment([*earlier.added, modifier], earlier.struck)


def strike(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    """Take back a modifier that the GM added; strike out, or restore, one that the rules gave."""
    scene = _scene(locked)
    roll, name = _roll(scene, data), str(data.get("name", ""))
    earlier = scene.entry(roll.key, Adjustment) or Adjustment()
    added, struck = list(earlier.added), [each for each in earlier.struck if each != name]
    if own := next((modifier for modifier in reversed(added) if modifier.name == name), None):
        added.remove(own)
    elif not data.get("restore") and any(modifier.name == name for modifier in roll.modifiers):
        struck.append(name)
    scene.ledger[roll.key] = Adjustment(added, struck)


def reroll(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    """Throw a roll's dice again, or replace them by typed ones."""
    require(locked, Encounter.Stage.RUNNING)
    attempt = locked.play.attempt()
    throw = next((each for each in attempt.thrown if each.key.startswith(f"{data.get('roll')}:")), None)
    if throw is None:
        raise Refusal(GONE)
    faces = typed.words(data, "faces", 5000)
    with typed.beside("faces"):
        thrown = throw.dice.read(faces) if faces else throw.dice.throw(roll_die)
    if throw.dice.wants_more(thrown):
        raise Refusal(_("This roll takes another die: type them all, as in 94 + 37."), "faces")
    locked.play.position.ledger[throw.key] = Faces(thrown, typed=bool(faces))


def override(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    scene = _scene(locked)
    verdict = next((each for each in scene.verdicts if each.key == data.get("verdict")), None)
    if verdict is None:
        raise Refusal(GONE)
    value = typed.integer(data, "value", 0)
    if value is None or value == verdict.proposed:
        scene.ledger.pop(verdict.key, None)
    else:
        scene.ledger[verdict.key] = Override(value)
