"""A form fetches its odds by itself, so that no command and no push ever waits for them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from encounters.access import Role, Viewer, encounter_for
from encounters.commands import answering
from encounters.odds.forecast import Forecast, forecast
from encounters.screens import questions
from encounters.screens.template_helpers import translators
from encounters.store.loaded import LoadedFight
from encounters.text.pages import language
from encounters.web import throttle
from rules.engine.values.text import Refusal

MAX_A_MINUTE = 240


@require_POST
def odds(request: HttpRequest, encounter_id: int, role: Role) -> HttpResponse:
    """Where there are none to give, it is empty: the odds of an earlier choice must not stay."""
    encounter, viewer = encounter_for(request, encounter_id, role)
    asker = f"{encounter.campaign_id}:{viewer.seat.pk if viewer.seat else role}"
    if not throttle.allow("odds", asker, limit=MAX_A_MINUTE, seconds=60):
        return HttpResponse()
    loaded = LoadedFight(encounter)
    try:
        shown = _forecast(request, loaded, viewer)
    except Refusal:
        # The preview beside it says what is wrong.
        shown = None
    if shown is None:
        return HttpResponse()
    return render(
        request, "odds/odds.html", {"view": shown, "translators": translators(loaded.game, language())}
    )


def _forecast(request: HttpRequest, loaded: LoadedFight, viewer: Viewer) -> Forecast | None:
    located, lens = questions.locate(loaded, viewer, request.POST), loaded.lens(viewer)
    question = located.question
    answer = question.check(answering.read(loaded, lens, located, request.POST), overruled=viewer.is_gm)
    fight = loaded.play.attempt(stop_at=question.key).fight if located.asked else loaded.play.fight
    attack = loaded.game.odds_rules.declared(fight, fight[question.who.id], answer)
    return forecast(fight, attack, lens, open_odds=loaded.campaign.open_odds) if attack else None
