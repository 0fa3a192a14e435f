"""A run's results, for a program or for a person."""

from collections.abc import Iterator
from statistics import mean, median, quantiles

from benchmarks.latency.jedi import VERSED
from benchmarks.latency.run import Plan, Results
from benchmarks.latency.squads import SIZE
from rules.registry import GAMES


def medians(results: Results) -> dict[str, float]:
    samples = {
        "floor_ms": results.ms("one", "floor"),
        "confirm_ms": results.ms("one", "confirm"),
        "confirm_200_tables_ms": results.ms("crowded", "confirm"),
        "confirm_long_log_ms": results.ms("long_log", "confirm"),
        "confirm_120_combatants_ms": results.ms("combatants", "confirm"),
    }
    for game in GAMES:
        samples[f"floor_{game}_ms"] = results.ms(game, "floor")
        samples[f"confirm_{game}_ms"] = results.ms(game, "confirm")
    return {name: round(median(times), 2) for name, times in samples.items()}


def lines(plan: Plan, results: Results) -> Iterator[str]:
    floor, confirm, page = (results.ms("one", command) for command in ("floor", "confirm", "page"))
    yield f"{'':<38}{'median':>10}{'p95':>11}{'samples':>9}"
    yield _row("Floor", floor)
    yield _row("Confirm", confirm, ("the floor", floor))
    for title, case in (
        (f"{plan.tables} tables connected", "crowded"),
        (f"{plan.long_log:,} log entries", "long_log"),
        (f"{plan.combatants} combatants", "combatants"),
    ):
        yield _row(f"  with {title}", results.ms(case, "confirm"), ("a plain Confirm", confirm))
    for game in GAMES:
        yield _row(
            f"Confirm in {game}", results.ms(game, "confirm"), ("the floor", results.ms(game, "floor"))
        )
    plain = results.ms("plain_jedi", "confirm")
    yield _row("Confirm for Jedi with no abilities", plain)
    yield _row(f"  with {len(VERSED)} abilities each", results.ms("saga", "confirm"), ("none", plain))
    if squad := [timing.ms for timing in results.timings["squad"] if timing.squad]:
        single = results.ms("loners", "confirm")
        yield _row(f"Confirm for one of {SIZE} enemies", single)
        yield _row(f"  for a squad of {SIZE}", squad, ("a single one", single))
    if answers := results.ms("one", "answer"):
        yield _row("A player's answer", answers)
    yield _row(f"Player's page, {plan.short_log} log entries", page)
    yield _row(f"  with {plan.long_log:,}", results.ms("long_log", "page"), ("the short log", page))
    if results.click_to_paint_ms:
        yield _row("Click to paint in Chromium", results.click_to_paint_ms)
    yield ""
    commands = [timing for timing in results.timings["one"] if timing.push_bytes]
    yield f"Commands a second, one after another: {1000 / mean(each.ms for each in commands):.0f}"
    for game in GAMES:
        confirms = [timing for timing in results.timings[game] if timing.command == "confirm"]
        sizes = [size for timing in confirms for size in timing.push_bytes]
        yield f"Bytes per push of a Confirm in {game}: median {median(sizes):,.0f}, p95 {_p95(sizes):,.0f}"
    yield f"Memory per idle socket: {results.kb_per_socket:.1f} KB"
    if results.first_load_kb is None:
        yield "Chromium was not used, so click to paint and the first load were not measured."
    else:
        yield f"First load of the player's page, compressed: {results.first_load_kb:.1f} KB"


def _row(title: str, times: list[float], against: tuple[str, list[float]] | None = None) -> str:
    ratio = f"   {median(times) / median(against[1]):.2f} × {against[0]}" if against else ""
    return f"{title:<38}{median(times):>7.1f} ms{_p95(times):>8.1f} ms{len(times):>9}{ratio}"


def _p95(values: list[float] | list[int]) -> float:
    return quantiles(values, n=20, method="inclusive")[-1] if len(values) > 1 else values[0]
