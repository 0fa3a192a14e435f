"""The three things that a form can answer: an open question, an intention queued ahead, an intervention."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from encounters.access import Viewer
from encounters.live.room import Room
from rules.engine.game import Intervention, game_of
from rules.engine.play.attempt import AskedQuestion, queue_key
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import AnyFighter
from rules.engine.state.ledger import Answer
from rules.engine.steps.prompts import Question
from rules.engine.values.text import Refusal, _

CLOSED = _("That question is no longer open.")


@dataclass(frozen=True)
class Located:
    question: Question[Any]
    address: dict[str, str]
    """What a form sends to name it."""
    asked: AskedQuestion | None = None
    earlier: Answer | None = None
    intervention: Intervention[Any] | None = None


def of_asked(asked: AskedQuestion) -> Located:
    earlier = asked.answer or (asked.sent_back.earlier if asked.sent_back else None)
    return Located(asked.question, {"key": asked.question.key}, asked, earlier)


def locate(room: Room, viewer: Viewer, address: Mapping[str, Any], fight: AnyFight | None = None) -> Located:
    """A question that this viewer may answer. One that is someone else's is refused as if it were closed."""
    if not room.running:
        raise Refusal(_("The fight is not in progress."))
    if "key" in address:
        asked = room.play.find(address["key"])
        if not may_answer(room, viewer, asked):
            raise Refusal(CLOSED)
        return of_asked(asked)
    fight = fight or room.play.load()
    fighter = fight.fighters.get(address.get("who", ""))
    if fighter and not fighter.gone and plays(room, viewer, fighter):
        for located in out_of_turn(room, fight, fighter, gm=viewer.is_gm):
            if located.address["kind"] == address.get("kind"):
                return located
    raise Refusal(CLOSED)


def out_of_turn(room: Room, fight: AnyFight, fighter: AnyFighter, *, gm: bool) -> list[Located]:
    offered = [
        Located(each.question, {"who": fighter.id, "kind": each.question.kind}, intervention=each)
        for each in game_of(fight).interventions(fight, fighter)
        if gm or each.question.role != "ruling"
    ]
    if ahead := game_of(fight).ahead(fight, fighter):
        queued = room.play.position.ledger.get(queue_key(ahead))
        earlier = queued if isinstance(queued, Answer) else None
        offered.insert(0, Located(ahead, {"who": fighter.id, "kind": "ahead"}, earlier=earlier))
    return offered


def plays(room: Room, viewer: Viewer, fighter: AnyFighter) -> bool:
    return viewer.is_gm or (viewer.seat is not None and room.players.get(fighter.id) == viewer.seat)


def may_answer(room: Room, viewer: Viewer, asked: AskedQuestion) -> bool:
    question = asked.question
    open_to_player = question.role != "ruling" and (asked.awaited or asked.sealed)
    return viewer.is_gm or (open_to_player and plays(room, viewer, question.who))
