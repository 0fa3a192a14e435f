"""Simulating a fight from its page, through a real worker process."""

import sys
from collections import Counter

import msgspec
import pytest
from django.test import Client
from django.utils import timezone

from encounters.models import Simulation
from encounters.models.simulations import SILENCE
from encounters.simulations import runner, views, worker
from rules.engine.simulation.simulator import Simulator
from rules.registry import GAMES


def start(table, *numbers, fights=200):
    """Send the form, with these numbers for the first groups of enemies."""
    keys = [group.key for group in table.gm.get("simulate/").context["form"].groups]
    return table.gm.post("simulate/", {"fights": fights, **dict(zip(keys, numbers, strict=False))})


def finish(waiting, fights=20):
    """Play a run out in this process, which is quicker."""
    tally = Simulator(waiting.job.load(), seed=1).run(fights)
    Simulation.objects.filter(pk=waiting.run_id).update(state="done", result=msgspec.json.encode(tally))


def test_a_run_is_played_by_another_process_and_leaves_the_fight_alone(yuimen, runners):
    before = yuimen.stored()
    assert start(yuimen).status_code == 302
    assert "<progress" in yuimen.gm.get("simulate/progress/").text
    runners[0].run()
    run = Simulation.objects.get()
    assert (run.state, run.progress) == ("done", 1)
    assert run.tally == Simulator(runners[0].job.load(), runners[0].job.seed).run(200)
    page = yuimen.gm.get("simulate/").text
    assert all(words in page for words in ("The party", "95% interval", "Goes down", "Spells, techniques"))
    assert "<progress" not in page
    assert yuimen.stored() == before


@pytest.mark.parametrize("started", [False, True])
def test_every_game_is_simulated_with_more_and_fewer_enemies(new_table, game, runners, started):
    table = new_table(game)
    table.open([(table.heroes[0], 1), (table.enemies[0], 2)], start=started)
    if started:
        table.until_a_card()
        table.confirm()
    for numbers in [(4, 0), (1, 0), (0, 2)]:
        start(table, *numbers)
        enemies = Counter(each.origin for each in runners[-1].job.load().active if not each.player)
        assert tuple(enemies[template.uid] for template in table.enemies[:2]) == numbers
        finish(runners[-1], fights=2)
        assert "Who falls" in table.gm.get("simulate/").text


def test_a_run_starts_from_the_present_wounds(yuimen, runners):
    with yuimen.locked() as locked:
        locked.play.edit(lambda fight: setattr(fight.present[1].status, "hp", 1))
    start(yuimen, 2)
    assert [each.status.hp for each in runners[0].job.load().present[1:]] == [1, 10]


def test_a_run_is_compared_with_the_last_that_had_a_result_and_older_ones_are_dropped(yuimen, runners):
    for rats, played in [(2, True), (1, True), (3, False), (9, True)]:
        start(yuimen, rats)
        if played:
            finish(runners[-1])
    assert [run.lineup[0][2] for run in Simulation.objects.all()] == [9, 1]
    page = yuimen.gm.get("simulate/").text
    assert "Previous run: 100%" in page
    assert 'value="9"' in page


@pytest.mark.parametrize(
    ("numbers", "fights", "reason"),
    [
        ((0,), 200, "each of two sides"),
        ((200,), 200, "at most 200 combatants"),
        ((-1,), 200, "greater than or equal to 0"),
        (("many",), 200, "whole number"),
        ((1,), 10**9, "valid choice"),
    ],
)
def test_a_bad_line_up_is_refused_and_stays_in_the_form(yuimen, runners, numbers, fights, reason):
    page = start(yuimen, *numbers, fights=fights).text
    assert reason in page
    assert f'value="{numbers[0]}"' in page
    assert not runners


def test_cancelling_ends_the_process_and_keeps_what_was_played(yuimen, runners, monkeypatch):
    start(yuimen, 5, fights=20_000)
    processes, spawn, save = [], runner._spawn, runner.Runner._save

    def save_then_cancel(self, state):
        saved = save(self, state)
        if Simulation.objects.get().tally.fights:
            yuimen.gm.post(f"simulate/{self.run_id}/cancel/", {})
        return saved

    monkeypatch.setattr(runner, "_spawn", lambda: processes.append(spawn()) or processes[0])
    monkeypatch.setattr(runner.Runner, "_save", save_then_cancel)
    runners[0].run()
    run = Simulation.objects.get()
    assert run.state == "cancelled"
    assert 0 < run.tally.fights < 20_000
    assert processes[0].returncode not in {None, 0}
    assert "Cancelled." in yuimen.gm.get("simulate/").text


def test_a_run_stops_at_the_cap_on_work_and_says_so(yuimen, runners, monkeypatch):
    monkeypatch.setattr(views, "MAX_TURNS", 100)
    start(yuimen)
    runners[0].run()
    assert 0 < Simulation.objects.get().tally.fights < 50
    assert "its cap on work" in yuimen.gm.get("simulate/").text


def test_a_process_that_dies_is_reported(yuimen, runners, caplog):
    start(yuimen)
    runners[0].job = msgspec.structs.replace(runners[0].job, system="unknown")
    runners[0].run()
    assert "The simulation failed." in yuimen.gm.get("simulate/").text
    assert "ended early" in caplog.text


def test_a_run_whose_server_has_gone_is_closed_by_whoever_looks_next(yuimen, runners):
    start(yuimen)
    Simulation.objects.update(state="running", heard_at=timezone.now() - SILENCE)
    page = yuimen.gm.get("simulate/progress/").text
    assert "The server stopped" in page
    assert "<progress" not in page


@pytest.mark.skipif(sys.platform == "win32", reason="There is no SIGPIPE.")
def test_a_worker_ends_when_nobody_listens(yuimen):
    job = worker.Job.of(yuimen.fight, fights=10**9, most_turns=10**12, seed=1)
    with runner._spawn() as process:
        process.stdin.write(msgspec.json.encode(job))
        process.stdin.close()
        assert process.stdout.readline()
        process.stdout.close()
        assert process.wait(timeout=60) < 0


def test_a_gm_has_one_run_at_a_time_and_a_server_two(new_table, runners, monkeypatch):
    tables = [new_table(GAMES["yuimen"]).open() for _ in range(3)]
    for table in [tables[0], *tables]:
        start(table)
    assert Simulation.objects.count() == 3
    seen = []

    def let_the_first_end(_seconds):
        seen.append(Simulation.objects.get(pk=runners[-1].run_id).state)
        finish(runners[1], fights=1)

    monkeypatch.setattr(runner.time, "sleep", let_the_first_end)
    assert not runners[0]._wait_for_a_turn()
    assert runners[-1]._wait_for_a_turn()
    assert seen == ["waiting"]


def test_simulations_are_for_the_fights_gm_alone(yuimen, new_table, runners):
    start(yuimen)
    other = new_table(GAMES["yuimen"]).open()
    cancel = f"simulate/{runners[0].run_id}/cancel/"
    outsiders = [(Client(), 302), (yuimen.players[0].client, 302), (yuimen.spectator.client, 302)]
    for client, status in [*outsiders, (other.gm.client, 403)]:
        for method, path in [
            ("get", "simulate/"),
            ("get", "simulate/progress/"),
            ("post", "simulate/"),
            ("post", cancel),
        ]:
            response = getattr(client, method)(yuimen.gm.base + path, {"fights": 200})
            assert response.status_code == status
            assert "sign" in response.get("Location", "sign")
    other.gm.post(cancel, {})
    assert Simulation.objects.get().state == "waiting"
