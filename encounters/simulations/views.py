"""The GM's page for simulating a fight."""

import secrets
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from encounters.access import GM, encounter_for
from encounters.commands import roster
from encounters.models import Encounter, Simulation
from encounters.models.simulations import close_orphans, live_runs
from encounters.screens.template_helpers import translators
from encounters.simulations import lineup
from encounters.simulations.forms import LineupForm
from encounters.simulations.results import results
from encounters.simulations.runner import Runner
from encounters.simulations.worker import Job
from encounters.store.loaded import LoadedFight
from encounters.store.locked import lock_campaign
from encounters.text.pages import language, say
from encounters.web import throttle
from rules.engine.simulation import report
from rules.engine.simulation.simulator import MAX_ROUNDS, require_two_sides
from rules.engine.state.fight import AnyFight
from rules.engine.values.text import Refusal

MAX_TURNS = 1_000_000
"""The cap on a run's work: a few minutes of one core."""
MAX_A_MINUTE = 20


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def simulate(request: HttpRequest, encounter_id: int) -> HttpResponse:
    encounter, _gm = encounter_for(request, encounter_id)
    encounter = roster.with_the_party(encounter)
    loaded = LoadedFight(encounter)
    fight, posted = loaded.play.load(), request.method == "POST"
    last = encounter.simulations.filter(step=loaded.play.position.step).first()
    form = LineupForm(lineup.groups(fight, loaded.campaign), request.POST if posted else None, last)
    if form.is_valid():
        if not throttle.allow("simulate", str(request.user.pk), limit=MAX_A_MINUTE, seconds=60):
            return throttle.too_many(request)
        try:
            _start(loaded, fight, form)
        except Refusal as refusal:
            form.add_error(None, say(loaded.game, loaded.lens(GM).text(refusal.reason)))
        else:
            return redirect("simulate", encounter.pk)
    notices = loaded.game.notices(fight.options)
    context = {**_latest(encounter), "form": form, "most_rounds": MAX_ROUNDS, "notices": notices}
    context["on_map"] = fight.board is not None
    return render(request, "simulations/page.html", context)


@login_required
@require_safe
def progress(request: HttpRequest, encounter_id: int) -> HttpResponse:
    encounter, _gm = encounter_for(request, encounter_id)
    return render(request, "simulations/run.html", _latest(encounter))


@login_required
@require_POST
def cancel(request: HttpRequest, encounter_id: int, run_id: int) -> HttpResponse:
    encounter, _gm = encounter_for(request, encounter_id)
    live_runs().filter(encounter=encounter, pk=run_id).update(state=Simulation.State.CANCELLED)
    if "HX-Request" in request.headers:
        return render(request, "simulations/run.html", _latest(encounter))
    return redirect("simulate", encounter.pk)


def _start(loaded: LoadedFight, fight: AnyFight, form: LineupForm) -> None:
    numbers, fights, encounter = form.numbers(), form.cleaned_data["fights"], loaded.encounter
    lineup.resize(fight, form.groups, numbers)
    require_two_sides(fight)
    job = Job.of(fight, fights=fights, most_turns=MAX_TURNS, seed=secrets.randbits(48))
    with lock_campaign(loaded.campaign):
        own = live_runs().filter(
            encounter__in=Encounter.objects.filter(campaign__owner=loaded.campaign.owner_id)
        )
        own.update(state=Simulation.State.CANCELLED)
        comparable = [run.pk for run in encounter.simulations.all() if run.tally.fights]
        encounter.simulations.exclude(pk__in=comparable[:1]).delete()
        run = encounter.simulations.create(
            fights=fights,
            round=fight.round,
            step=loaded.play.position.step,
            lineup=[(each.key, each.name, numbers[each.key]) for each in form.groups if numbers[each.key]],
        )
        transaction.on_commit(Runner(run.pk, job).start)


def _latest(encounter: Encounter) -> dict[str, Any]:
    close_orphans()
    run, previous, *_none = [*encounter.simulations.all()[:2], None, None]
    game = encounter.campaign.game
    return {
        "encounter": encounter,
        "run": run,
        "previous": previous,
        "results": results(run, previous) if run else None,
        "odds_rules": game.odds_rules,
        "words": report,
        "translators": translators(game, language()),
    }
