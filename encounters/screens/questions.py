"""The three things that a form can answer: an open question, an intention queued ahead, an intervention."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from encounters.access import Viewer
from encounters.store.loaded import LoadedFight
from rules.engine.game import Intervention, game_of
from rules.engine.play.attempt import AskedQuestion, queue_key
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import AnyFighter
from rules.engine.state.ledger import Answer
from rules.engine.steps.prompts import Question
from rules.engine.values.fields import Field, Json
from rules.engine.values.text import Refusal, _

CLOSED = _("That question is no longer open.")


@dataclass(frozen=True)
class OpenQuestion:
    question: Question[Any]
    address: dict[str, str]
    """What a form sends to name it."""
    asked: AskedQuestion | None = None
    earlier: Answer | None = None
    intervention: Intervention[Any] | None = None

    def form(self) -> Field:
        return self.asked.form if self.asked and self.asked.form else self.question.form()

    @property
    def value(self) -> Json:
        """What its form is filled in with."""
        given = self.earlier or self.asked
        return given.value if given else self.question.default


def of_asked(asked: AskedQuestion) -> OpenQuestion:
    earlier = asked.answer or (asked.sent_back.earlier if asked.sent_back else None)
    return OpenQuestion(asked.question, {"key": asked.question.key}, asked, earlier)


def locate(
    loaded: LoadedFight, viewer: Viewer, address: Mapping[str, Any], fight: AnyFight | None = None
) -> OpenQuestion:
    """A question that this viewer may answer. One that is someone else's is refused as if it were closed."""
    if not loaded.running:
        raise Refusal(_("The fight is not in progress."))
    if "key" in address:
        asked = loaded.play.find(address["key"])
        if not may_answer(loaded, viewer, asked):
            raise Refusal(CLOSED)
        return of_asked(asked)
    fight = fight or loaded.play.fight
    fighter = fight.fighters.get(address.get("who", ""))
    if fighter and not fighter.gone and plays(loaded, viewer, fighter):
        for located in out_of_turn(loaded, fight, fighter, gm=viewer.is_gm):
            if located.address["kind"] == address.get("kind"):
                return located
    raise Refusal(CLOSED)


def out_of_turn(loaded: LoadedFight, fight: AnyFight, fighter: AnyFighter, *, gm: bool) -> list[OpenQuestion]:
    offered = [
        OpenQuestion(each.question, {"who": fighter.id, "kind": each.question.kind}, intervention=each)
        for each in game_of(fight).interventions(fight, fighter, for_gm=gm)
        if gm or each.question.role != "ruling"
    ]
    if ahead := game_of(fight).ahead(fight, fighter):
        queued = loaded.play.position.ledger.get(queue_key(ahead))
        earlier = queued if isinstance(queued, Answer) else None
        offered.insert(0, OpenQuestion(ahead, {"who": fighter.id, "kind": "ahead"}, earlier=earlier))
    return offered


def plays(loaded: LoadedFight, viewer: Viewer, fighter: AnyFighter) -> bool:
    return viewer.is_gm or (viewer.seat is not None and loaded.players.get(fighter.id) == viewer.seat)


def may_answer(loaded: LoadedFight, viewer: Viewer, asked: AskedQuestion) -> bool:
    question = asked.question
    open_to_player = question.role != "ruling" and (asked.awaited or asked.sealed)
    return viewer.is_gm or (open_to_player and plays(loaded, viewer, question.who))
