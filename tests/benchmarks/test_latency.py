"""The benchmark still runs, on a small plan. Nothing here depends on how fast."""

import json
import subprocess
import sys

from rules.registry import GAMES
from tests.support.servers import require
from tooling.compilation import ROOT
from tooling.programs import CHROMIUM

SMALL_RUN = """
import json, sys
from benchmarks.latency.__main__ import open_site
open_site(sys.argv[1])
from benchmarks.latency import report, run
plan = run.Plan(turns=1, confirms=1, tables=2, short_log=5, long_log=500, combatants=14, clicks=1)
results = run.measure(plan)
print(json.dumps([report.medians(results), results.first_load_kb, list(report.lines(plan, results))]))
"""


def test_a_run_reports_every_figure_and_a_players_first_load_is_under_60_kb(tmp_path):
    require(CHROMIUM)
    output = subprocess.check_output([sys.executable, "-c", SMALL_RUN, tmp_path], cwd=ROOT)
    medians, first_load_kb, lines = json.loads(output)

    assert list(medians) == [
        "floor_ms",
        "confirm_ms",
        "confirm_200_tables_ms",
        "confirm_long_log_ms",
        "confirm_120_combatants_ms",
        *(f"{what}_{game}_ms" for game in GAMES for what in ("floor", "confirm")),
    ]
    assert all(value > 0 for value in medians.values())
    for figure in "p95", "Commands a second", "Bytes per push", "Memory per idle socket", "Click to paint":
        assert any(figure in line for line in lines)
    assert 20 < first_load_kb < 60


def test_the_benchmarks_routes_are_no_part_of_the_site(client):
    assert client.post("/bench/floor/1/").status_code == 404
    assert client.post("/bench/seed/1/").status_code == 404
