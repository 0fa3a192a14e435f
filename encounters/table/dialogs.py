"""What opens over the table: a question's form, a fighter's controls, newcomers, a narration to edit."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

import msgspec
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from encounters.access import Role, Viewer, encounter_for
from encounters.commands import answering, chat, handouts, roster
from encounters.models import Character, Encounter, Note, Recipient, Submission
from encounters.screens import (
    checks,
    gm_panel,
    log,
    order,
    player_panel,
    prompts,
    questions,
    squad_card,
    squads,
)
from encounters.screens.forms.widgets import Widget
from encounters.screens.gear import gear_of
from encounters.screens.rendering import Renderer
from encounters.sheets.forms import RecordForm
from encounters.store import characters, notes
from encounters.store.loaded import LoadedFight
from encounters.store.search import shortlist
from encounters.visibility.lens import SeenFighter
from encounters.web.refusals import refused
from rules.engine.abilities.rules import find_ability
from rules.engine.state.fight import MAX_FIGHTERS
from rules.engine.state.squads import squad_of
from rules.engine.steps.rounds import next_slot
from rules.engine.values.glossary import ABILITY_PREFIX, rule_behind
from rules.engine.values.text import Refusal, _


@dataclass(frozen=True)
class Dialog:
    view: Callable[..., HttpResponse]
    roles: tuple[Role, ...]


DIALOGS: dict[str, Dialog] = {}

Content = Callable[[HttpRequest, LoadedFight, Viewer], Any]


def dialog(*roles: Role, method: str = "GET") -> Callable[[Content], Content]:
    """Serve what a function returns through the template of the same name."""

    def register(content: Content) -> Content:
        @require_http_methods([method])
        @wraps(content)
        def view(request: HttpRequest, encounter_id: int, role: Role) -> HttpResponse:
            encounter, viewer = encounter_for(request, encounter_id, role)
            loaded = LoadedFight(encounter)
            try:
                shown = content(request, loaded, viewer)
            except Refusal as refusal:
                return refused(loaded, viewer, refusal)
            return HttpResponse(Renderer(encounter, role).html(f"dialogs/{content.__name__}", shown))

        DIALOGS[content.__name__] = Dialog(view, roles)
        return content

    return register


@dialog("gm", "play")
def question(request: HttpRequest, loaded: LoadedFight, viewer: Viewer) -> prompts.Prompt:
    snapshot, located = loaded.snapshot(), questions.locate(loaded, viewer, request.GET)
    lens = snapshot.lens(viewer)
    shown = prompts.prompt(snapshot.fight, lens, located, in_dialog=True)
    if token := request.GET.get("pick"):
        for pick in shown.widget.picks:
            pick.checked = pick.token == token
    if viewer.is_gm and located.asked:
        shown.peers = gm_panel.peers(snapshot.attempt.asked, located.asked, lens)
    return shown


@dialog("gm", "play")
def fields(request: HttpRequest, loaded: LoadedFight, viewer: Viewer) -> dict[str, Any]:
    """A deferred part of the form that was pushed."""
    located, part = questions.locate(loaded, viewer, request.GET), request.GET.get("part", "")
    if (group := prompts.deferred_part(loaded.play.fight, loaded.lens(viewer), located, part)) is None:
        raise Refusal(questions.CLOSED)
    return {"group": group, "form": request.GET.get("form", "")}


@dialog("gm")
def adjust(request: HttpRequest, loaded: LoadedFight, viewer: Viewer) -> gm_panel.GmPanel:
    snapshot = loaded.snapshot()
    if not isinstance(panel := gm_panel.panel(snapshot, snapshot.lens(viewer), []), gm_panel.ResolvingPanel):
        raise Refusal(questions.CLOSED)
    return panel


@dialog("gm")
def squad_row(request: HttpRequest, loaded: LoadedFight, viewer: Viewer) -> squad_card.UnfoldedRow:
    snapshot = loaded.snapshot()
    return squad_card.unfolded_row(snapshot, snapshot.lens(viewer), request.GET.get("part", ""))


@dialog("gm", "play", "watch")
def working(request: HttpRequest, loaded: LoadedFight, viewer: Viewer) -> log.Line:
    """What a long entry of the log unfolds into."""
    uid = request.GET.get("part", "")
    if not (uid.isalnum() and (entry := log.readable(loaded.encounter, viewer).filter(uid=uid).first())):
        raise Refusal(_("That entry is no longer in the log."))
    return log.line(entry, loaded.lens(viewer))


@dialog("gm", "play", method="POST")
def preview(request: HttpRequest, loaded: LoadedFight, viewer: Viewer) -> prompts.Preview:
    located, lens = questions.locate(loaded, viewer, request.POST), loaded.lens(viewer)
    try:
        return prompts.preview(lens, located.question, answering.read(loaded, lens, located, request.POST))
    except Refusal as refusal:
        return prompts.Preview(lens.text(refusal.reason), refused=True)


@dialog("gm")
def fighter(request: HttpRequest, loaded: LoadedFight, viewer: Viewer) -> dict[str, Any]:
    fight, lens, game = loaded.play.load(), loaded.lens(viewer), loaded.game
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
        "sides": ({shown.side: shown.side} | roster.SIDES).items(),
        "effects": [
            (prompts.handle(effect), order.effect_tag(fight, lens, effect))
            for effect in fight.effects
            if effect.on == shown.id
        ],
        "stats": game.effect_stats.items(),
        "everyone": [lens.face(each.id) for each in fight.present],
        "may_leave": shown.active and loaded.encounter.stage in Encounter.UNDER_WAY,
        "acting": acting.who if acting else "",
        "offers": [
            player_panel.offer(fight, lens, each)
            for each in questions.out_of_turn(loaded, fight, shown, gm=True)
            if each.intervention and loaded.running
        ],
        "gear": gear_of(loaded, viewer, shown),
        "derived": game.derived(shown.sheet, fight.options),
    }


@dialog("play")
def character(request: HttpRequest, loaded: LoadedFight, viewer: Viewer) -> dict[str, Any]:
    """What lies behind a character's name, for its own player: one entry for each section of the template."""
    fight, lens, who = loaded.play.load(), loaded.lens(viewer), request.GET.get("who", "")
    if who not in lens.own:
        raise Refusal(_("That is not your character."))
    shown = fight[who]
    return {
        "face": lens.face(who),
        "gear": gear_of(loaded, viewer, shown),
        "submission": Submission.objects.filter(seat=viewer.seat, uid=who).only("state", "reply").first(),
        "checks": checks.taps(loaded, fight, lens, shown) if loaded.running or loaded.roaming else [],
        "in_a_fight": loaded.running,
        "figures": loaded.game.derived(shown.sheet, fight.options),
    }


@dialog("gm")
def ask_check(request: HttpRequest, loaded: LoadedFight, viewer: Viewer) -> dict[str, Any]:
    fight, lens, groups = loaded.play.load(), loaded.lens(viewer), defaultdict(list)
    for trait in checks.askable(fight).values():
        groups[trait.group].append(trait)
    return {
        "rules": loaded.game.checks,
        "groups": groups.items(),
        "heroes": [lens.face(each.id) for each in fight.present if each.player],
        "others": [lens.face(each.id) for each in fight.present if not each.player],
    }


@dialog("gm")
def squad(request: HttpRequest, loaded: LoadedFight, viewer: Viewer) -> dict[str, Any]:
    fight, lens = loaded.play.fight, loaded.lens(viewer)
    member = roster.present(fight, request.GET.get("who", ""))
    members = squad_of(fight, member) or [member]
    side = (each for each in fight.allies(member) if not each.player)
    return {
        "orders": squads.orders(fight, lens, member),
        "name": member.squad,
        "candidates": [(lens.face(each.id), each in members) for each in side],
    }


@dialog("gm")
def newcomers(request: HttpRequest, loaded: LoadedFight, viewer: Viewer) -> dict[str, Any]:
    def typed(enemy: Character) -> str:
        """A search sends the counts that were typed before it."""
        return request.GET.get(f"copies-{enemy.pk}") or "0"

    enemies = shortlist(characters.enemies(loaded.campaign), request.GET, lambda each: typed(each) != "0")
    return {
        "heroes": characters.party(loaded.campaign)
        .exclude(uid__in=[each.id for each in loaded.play.fight.present if each.player])
        .select_related("encounter"),
        "shortlist": enemies,
        "enemies": [(each, typed(each)) for each in enemies.characters],
        "sides": roster.SIDES.items(),
        "copies": Widget("stepper", "", limits=(0, MAX_FIGHTERS, 1)),
    }


@dialog("gm")
def rest(request: HttpRequest, loaded: LoadedFight, viewer: Viewer) -> list[SeenFighter]:
    lens = loaded.lens(viewer)
    return [lens.face(each.id) for each in loaded.play.fight.present if each.player]


@dialog("gm", "play", "watch")
def journal(request: HttpRequest, loaded: LoadedFight, viewer: Viewer) -> dict[str, object]:
    """For the GM: the notes on this fight, on those who are in it, on the campaign, then the rest."""
    found = notes.readable(loaded.campaign, viewer).defer("text")
    if not viewer.is_gm:
        return {"notes": found}
    cast = {each.origin for each in loaded.play.fight.present}
    listed = found.filter(Q(verbatim=False) | Q(character__uid__in=cast)).prefetch_related(
        "encounter", "character"
    )

    def remoteness(note: Note) -> int:
        if note.character:
            return 2 if note.character.uid in cast else 3
        return {loaded.encounter.pk: 0, None: 1}.get(note.encounter_id, 3)

    return {"notes": sorted(listed, key=remoteness), "encounter": loaded.encounter}


@dialog("gm", "play", "watch")
def note(request: HttpRequest, loaded: LoadedFight, viewer: Viewer) -> dict[str, object]:
    """With no note named: the oldest handout that has yet to open on this player's screen, if any."""
    unopened = Recipient.objects.filter(seat=viewer.seat, unopened=True)
    uid = request.GET.get("note") or unopened.order_by("pk").values_list("note__uid", flat=True).first()
    found = notes.find(loaded.campaign, viewer, uid) if uid else None
    if uid and found is None:
        raise Refusal(handouts.GONE)
    if found and viewer.seat:
        unopened.filter(note=found).update(unopened=False)
    readers = notes.readers(found) if found and viewer.is_gm else []
    return {"note": found, "role": viewer.role, "seats": loaded.seats.values(), "readers": readers}


@dialog("gm")
def undo(request: HttpRequest, loaded: LoadedFight, viewer: Viewer) -> dict[str, object]:
    """Asks before an undo that would show the players something."""
    return {"undo": gm_panel.next_undo(loaded, loaded.lens(viewer)), "step": loaded.play.position.step}


@dialog("gm", "play")
def reword(request: HttpRequest, loaded: LoadedFight, viewer: Viewer) -> dict[str, str]:
    entry = chat.own_entry(loaded, viewer, request.GET.get("entry", ""))
    return {"uid": entry.uid, "words": entry.words}


@dialog("gm", "play", "watch")
def rule(request: HttpRequest, loaded: LoadedFight, viewer: Viewer) -> dict[str, object]:
    """The rule behind a modifier. On the open card, the GM can strike the modifier out from here."""
    on_the_card = ("roll", "name", "struck") if viewer.is_gm and request.GET.get("name") else ()
    shown: dict[str, object] = {name: request.GET.get(name, "") for name in ("title", *on_the_card)}
    name, fight, lens = request.GET.get("rule", ""), loaded.play.load(), loaded.lens(viewer)
    if name.startswith(ABILITY_PREFIX):
        known = (each for each in fight.fighters.values() if lens.knows(each.id))
        if (ability := find_ability(fight, name.removeprefix(ABILITY_PREFIX), known)) and ability.text:
            return shown | {"rule": ability.text}
    return shown | {"rule": rule_behind(loaded.game.glossary, name)}
