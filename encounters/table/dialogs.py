"""What opens over the table: a question's form, a fighter's controls, newcomers, a narration to edit."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from encounters.access import Role, Viewer, encounter_for
from encounters.campaigns import cast
from encounters.campaigns.finding import shortlist
from encounters.live import roster
from encounters.live.room import Room
from encounters.models import Character
from encounters.sheets.forms import RecordForm
from encounters.table import order, panel, prompts, questions, stage
from encounters.table.commands import answering, chat
from encounters.table.forms.drawing import Widget
from encounters.table.refusals import refused
from encounters.table.rendering import Renderer
from rules.engine.state.fight import MAX_FIGHTERS
from rules.engine.state.fighter import PARTY
from rules.engine.steps.rounds import next_slot
from rules.engine.values.glossary import rule_behind
from rules.engine.values.text import Refusal, _

SIDES = {roster.FOES: _("Foes"), PARTY: _("The party"), "others": _("A third side")}


@dataclass(frozen=True)
class Dialog:
    view: Callable[..., HttpResponse]
    roles: tuple[Role, ...]


DIALOGS: dict[str, Dialog] = {}

Content = Callable[[HttpRequest, Room, Viewer], Any]


def dialog(*roles: Role, method: str = "GET") -> Callable[[Content], Content]:
    """Serve what a function returns through the template of the same name."""

    def register(content: Content) -> Content:
        @require_http_methods([method])
        @wraps(content)
        def view(request: HttpRequest, encounter_id: int, role: Role) -> HttpResponse:
            encounter, viewer = encounter_for(request, encounter_id, role)
            room = Room(encounter)
            try:
                shown = content(request, room, viewer)
            except Refusal as refusal:
                return refused(room, viewer, refusal)
            return HttpResponse(Renderer(encounter, role).html(f"dialogs/{content.__name__}", shown))

        DIALOGS[content.__name__] = Dialog(view, roles)
        return content

    return register


@dialog("gm", "play")
def question(request: HttpRequest, room: Room, viewer: Viewer) -> prompts.Prompt:
    moment, located = room.look(), questions.locate(room, viewer, request.GET)
    lens = moment.lens(viewer)
    shown = prompts.prompt(moment.fight, lens, located, place="dialog")
    if token := request.GET.get("pick"):
        for pick in shown.widget.picks:
            pick.checked = pick.token == token
    if viewer.is_gm and located.asked:
        shown.peers = stage.peers(moment.attempt.asked, located.asked, lens)
    return shown


@dialog("gm", "play", method="POST")
def preview(request: HttpRequest, room: Room, viewer: Viewer) -> prompts.Preview:
    located, lens = questions.locate(room, viewer, request.POST), room.lens(viewer)
    try:
        return prompts.preview(lens, located.question, answering.read(room, lens, located, request.POST))
    except Refusal as refusal:
        return prompts.Preview(lens.text(refusal.reason), refused=True)


@dialog("gm")
def fighter(request: HttpRequest, room: Room, viewer: Viewer) -> dict[str, Any]:
    fight, lens, game = room.play.load(), room.lens(viewer), room.game
    shown = roster.present(fight, request.GET.get("who", ""))
    acting = next_slot(game.slots(fight))
    return {
        "fighter": shown,
        "face": lens.face(shown.id),
        "focus": request.GET.get("focus", ""),
        "gauges": game.gauges(shown),
        "states": game.states.items(),
        "status": RecordForm(game, game.status_type, initial=shown.status, prefix="status"),
        "status_shown": msgspec.json.encode(shown.status).decode(),
        "sides": ({shown.side: shown.side} | SIDES).items(),
        "effects": [
            (prompts.handle(effect), order.effect_tag(fight, lens, effect))
            for effect in fight.effects
            if effect.on == shown.id
        ],
        "stats": game.effect_stats.items(),
        "everyone": [lens.face(each.id) for each in fight.present],
        "acting": acting.who if acting else "",
        "offers": [
            panel.offer(fight, lens, each)
            for each in questions.out_of_turn(room, fight, shown, gm=True)
            if each.intervention and room.running
        ],
        "derived": game.derived(shown.sheet, fight.options),
    }


@dialog("gm")
def newcomers(request: HttpRequest, room: Room, viewer: Viewer) -> dict[str, Any]:
    def typed(enemy: Character) -> str:
        """A search sends the counts that were typed before it."""
        return request.GET.get(f"copies-{enemy.pk}") or "0"

    enemies = shortlist(cast.enemies(room.campaign), request.GET, lambda each: typed(each) != "0")
    return {
        "heroes": cast.party(room.campaign).exclude(encounter=room.encounter).select_related("encounter"),
        "shortlist": enemies,
        "enemies": [(each, typed(each)) for each in enemies.characters],
        "sides": SIDES.items(),
        "copies": Widget("stepper", "", limits=(0, MAX_FIGHTERS, 1)),
    }


@dialog("gm")
def undo(request: HttpRequest, room: Room, viewer: Viewer) -> dict[str, object]:
    """Asks before an undo that would show the players something."""
    return {"undo": stage.next_undo(room, room.lens(viewer)), "step": room.play.position.step}


@dialog("gm", "play")
def reword(request: HttpRequest, room: Room, viewer: Viewer) -> dict[str, str]:
    entry = chat.own_entry(room, viewer, request.GET.get("entry", ""))
    return {"uid": entry.uid, "words": entry.words}


@dialog("gm", "play", "watch")
def rule(request: HttpRequest, room: Room, viewer: Viewer) -> dict[str, object]:
    """The rule behind a modifier. On the open card, the GM can strike the modifier out from here."""
    on_the_card = ("roll", "name", "struck") if viewer.is_gm else ()
    shown: dict[str, object] = {name: request.GET.get(name, "") for name in ("title", *on_the_card)}
    return shown | {"rule": rule_behind(room.game.glossary, request.GET.get("rule", ""))}
