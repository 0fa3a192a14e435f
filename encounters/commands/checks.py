"""Checks: a tap on a skill, its name after /roll, and the GM's calls."""

import re
from typing import Any, cast, get_args

from django.conf import settings
from django.http import QueryDict
from django.utils.text import slugify

from encounters.access import Viewer
from encounters.screens import questions
from encounters.screens.checks import askable
from encounters.store.locked import LockedFight, roll_die
from encounters.text import typed
from encounters.text.translator import Translator
from rules.engine.checks import SKILLS, Trait
from rules.engine.play import calls
from rules.engine.state.calls import Audience, Call
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import AnyFighter
from rules.engine.state.ledger import Faces
from rules.engine.steps.driver import Reply, at_random
from rules.engine.steps.prompts import Prompt, Throw
from rules.engine.values.cards import Modifier
from rules.engine.values.fields import Json
from rules.engine.values.schema import MAX_NAME_LENGTH
from rules.engine.values.text import Refusal, Text, _

_NAMED = re.compile(r"(?P<name>.+?)(?P<modifier>[+-] *[0-9]{1,4})?")
_SHORTEST_PREFIX = 3
_CLOSED = _("That check is no longer awaited.")


def tap(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    fighter = _own(locked, viewer, str(data.get("who", "")))
    trait = next((each for each in _traits(locked, fighter) if each.id == data.get("trait")), None)
    if trait is None:
        raise Refusal(_("{who} can no longer roll that.", who=fighter))
    _make(locked, viewer, fighter, trait)


def roll_named(locked: LockedFight, viewer: Viewer, words: str, speaker: str, *, secret: bool) -> bool:
    """`/roll perception +2`. Says whether the words named something that can be checked."""
    if not (match := _NAMED.fullmatch(words.replace("−", "-"))):
        return False
    present = locked.play.fight.present
    if viewer.is_gm:
        rollers = [each for each in present if each.name.casefold() == speaker.casefold()]
        if not rollers and _named(locked, list(askable(locked.play.fight).values()), match["name"]):
            raise Refusal(_("Type who rolls in “Speak as”, or use “Ask for a check”."))
    else:
        own = (each for each in present if questions.plays(locked, viewer, each))
        rollers = sorted(own, key=lambda each: each.id != speaker)
    for fighter in rollers:
        if trait := _named(locked, locked.game.checks.traits(locked.play.fight, fighter), match["name"]):
            modifier = int((match["modifier"] or "0").replace(" ", ""))
            _make(locked, viewer, fighter, trait, modifier=modifier, secret=secret)
            return True
    return False


def _named(locked: LockedFight, traits: list[Trait], words: str) -> Trait | None:
    """In any language, whatever the case and accents. The start of a name is enough."""
    speakers = [Translator(locked.game, code) for code, _name in settings.LANGUAGES]
    names = [(trait, {_slug(each.say(trait.label)) for each in speakers}) for trait in traits]
    if not (wanted := _slug(words)):
        return None
    found = [trait for trait, known in names if wanted in known][:1]
    if not found and len(wanted) >= _SHORTEST_PREFIX:
        found = [trait for trait, known in names if any(name.startswith(wanted) for name in known)]
    if len(found) > 1:
        raise Refusal(_("That could be any of these: {names}.", names=[each.label for each in found]))
    return found[0] if found else None


def _slug(words: str) -> str:
    return slugify(words.replace("_", " ")) or slugify(words, allow_unicode=True)


def _traits(locked: LockedFight, fighter: AnyFighter) -> list[Trait]:
    rules, fight = locked.game.checks, locked.play.fight
    deeds = rules.deeds(fight, fighter) if locked.roaming else []
    return [*rules.traits(fight, fighter), *deeds]


def _make(
    locked: LockedFight,
    viewer: Viewer,
    fighter: AnyFighter,
    trait: Trait,
    *,
    modifier: int = 0,
    secret: bool = False,
) -> None:
    _require_table(locked)
    intention = locked.game.checks.intention(trait)
    if intention is not None and not viewer.is_gm and not (fighter.active or fighter.status.has_left):
        raise Refusal(_("{who} is in no state to do that.", who=fighter))
    if intention is None or viewer.is_gm or locked.roaming or locked.play.attempt().over:
        extra, reply = [Modifier(_("Modifier"), modifier)], at_random(roll_die)
        locked.play.edit(
            lambda fight: calls.roll_freely(
                fight, fight[fighter.id], trait.id, reply, extra=extra, secret=secret
            )
        )
    elif modifier or secret:
        raise Refusal(_("In a fight, a check is an open action, and its modifier is the GM’s call."))
    else:
        _declare(locked, viewer, fighter, intention)


def _declare(locked: LockedFight, viewer: Viewer, fighter: AnyFighter, intention: Json) -> None:
    """It answers the turn that is being asked for, or else becomes the plan for the next one."""
    play = locked.play
    for asked in play.attempt().asked:
        question = asked.question
        is_open = question.who.id == fighter.id and questions.may_answer(locked, viewer, asked)
        if is_open and question.role == "intention" and question.accepts(intention, overruled=True):
            play.answer(play.find(question.key), intention)
            return
    if (ahead := locked.game.ahead(play.fight, play.fight[fighter.id])) is None:
        raise Refusal(_("In a fight, a check takes an action. Tap it when you are asked what you do."))
    play.queue(ahead, intention)


def ask(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    _require_table(locked)
    fight, opponent = locked.play.fight, str(data.get("opponent", ""))
    who = [each.id for each in fight.present if each.id in data.getlist("who") and each.id != opponent]
    if not who:
        raise Refusal(_("Pick who rolls."), "who")
    if (audience := data.get("audience", "open")) not in get_args(Audience):
        raise Refusal(_("Pick who sees the result."), "audience")
    known, other = askable(fight), typed.words(data, "skill", MAX_NAME_LENGTH)
    is_typed = other and locked.game.checks.has_free_skills
    trait = Trait(other, other, SKILLS) if is_typed else known.get(str(data.get("trait")))
    if trait is None:
        raise Refusal(_("Pick what is checked."), "trait")
    call = Call(locked.play.position.step, trait.id, trait.label, who, cast("Audience", audience))
    call.difficulty = typed.integer(data, "difficulty")
    if opponent:
        if call.difficulty is not None:
            raise Refusal(_("Give a difficulty or an opponent, not both."), "difficulty")
        opposing = known.get(str(data.get("opposing")), trait)
        call.opponent = _own(locked, viewer, opponent).id
        call.opposing_trait, call.opposing_label = opposing.id, opposing.label
    attended = locked.play.attendance.attended
    locked.play.edit(lambda fight: calls.ask(fight, call, attended, at_random(roll_die)))


def answer(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    """A player names the call by its trait: its number would count the GM's secret steps."""
    _require_table(locked)
    who = _own(locked, viewer, str(data.get("who", ""))).id
    faces = typed.words(data, "faces", 200) if who in locked.play.attendance.own_dice else ""

    def roll(fight: AnyFight) -> None:
        for call in fight.calls:
            if fight[who] in calls.awaited(fight, call) and call.asks_of(who)[0] == data.get("trait"):
                return calls.answer(fight, call, fight[who], _with_real_dice(faces))
        raise Refusal(_CLOSED)

    locked.play.edit(roll)


def _with_real_dice(faces: str) -> Reply:
    """The typed faces are the check's own. The server throws whatever they lead to."""
    server, left = at_random(roll_die), [faces] if faces else []

    def reply(prompt: Prompt) -> Any:
        if not (left and isinstance(prompt, Throw)):
            return server(prompt)
        with typed.beside("faces"):
            read = prompt.dice.read(left.pop(), [])
            if prompt.dice.wants_more(read):
                raise Refusal(_("That die opens: throw another, and type both with + between."))
        return Faces(read, typed=True)

    return reply


def roll_for_the_late(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    def roll(fight: AnyFight) -> None:
        call = _call(fight, data)
        if not (late := calls.awaited(fight, call)):
            raise Refusal(_CLOSED)
        for fighter in late:
            calls.answer(fight, call, fighter, at_random(roll_die))

    _require_table(locked)
    locked.play.edit(roll)


def close(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    def put_away(fight: AnyFight) -> Text:
        fight.calls.remove(_call(fight, data))
        return _("The GM closes a check")

    _require_table(locked)
    locked.play.edit(put_away)


def _call(fight: AnyFight, data: QueryDict) -> Call:
    number = typed.integer(data, "call", 0, 2**53)
    if call := next((each for each in fight.calls if each.number == number), None):
        return call
    raise Refusal(_CLOSED)


def _own(locked: LockedFight, viewer: Viewer, who: str) -> AnyFighter:
    fighter = locked.play.fight.fighters.get(who)
    if fighter is None or fighter.gone or not questions.plays(locked, viewer, fighter):
        raise Refusal(_("That is not your character."))
    return fighter


def _require_table(locked: LockedFight) -> None:
    if not (locked.running or locked.roaming):
        raise Refusal(_("The fight is not in progress."))
