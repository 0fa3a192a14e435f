"""One run. The cases take turns, so that a busy moment of the machine weighs on all alike."""

from collections import defaultdict
from contextlib import ExitStack, closing
from dataclasses import dataclass, field

from benchmarks.latency import browser, games, jedi, server, squads, tables
from benchmarks.latency.party import Party, Timing
from benchmarks.latency.server import Server
from benchmarks.latency.tables import Table
from rules.registry import GAMES
from tooling.programs import CHROMIUM


@dataclass(frozen=True)
class Plan:
    turns: int = 20
    confirms: int = 6
    """For each case, in each turn."""
    tables: int = 200
    short_log: int = 100
    long_log: int = 10_000
    combatants: int = 120
    clicks: int = 30


@dataclass
class Results:
    timings: dict[str, list[Timing]] = field(default_factory=lambda: defaultdict(list))
    """By case: one, crowded, long_log, combatants, plain_jedi, squad, loners, and each game's id."""
    kb_per_socket: float = 0
    first_load_kb: float | None = None
    click_to_paint_ms: list[float] = field(default_factory=list)

    def ms(self, case: str, command: str) -> list[float]:
        return [timing.ms for timing in self.timings[case] if timing.command == command]


def measure(plan: Plan) -> Results:
    results = Results()
    one, among_many, long_log, large = _measured_tables(plan)
    others = [tables.new_table() for _table in range(plan.tables - 1)]
    with server.running() as quiet:
        with server.running() as crowded, ExitStack() as connections:
            cases = [
                ("one", quiet, one),
                ("crowded", crowded, among_many),
                ("long_log", quiet, long_log),
                ("combatants", quiet, large),
                ("plain_jedi", quiet, jedi.new_table(jedi.PLAIN)),
                *((game, quiet, games.new_table(game)) for game in GAMES),
                ("squad", quiet, squads.new_table(together=True)),
                ("loners", quiet, squads.new_table(together=False)),
            ]
            # To warm up.
            for _case, host, table in cases:
                _take_turn(host, table, plan.confirms, seed=0)
            before = crowded.resident_kb()
            idle = _connect(crowded, others, connections)
            results.kb_per_socket = (crowded.resident_kb() - before) / sum(len(each.all) for each in idle)
            for turn in range(plan.turns):
                first = turn % len(cases)
                for case, host, table in cases[first:] + cases[:first]:
                    results.timings[case] += _take_turn(host, table, plan.confirms, seed=turn)
                    _keep_alive(idle)
        if plan.clicks and (chromium := CHROMIUM.find()):
            with browser.launched(chromium) as launched:
                results.click_to_paint_ms = browser.click_to_paint_ms(launched, quiet, one, plan.clicks)
                results.first_load_kb = browser.first_load_kb(launched, quiet, one)
    return results


def _measured_tables(plan: Plan) -> tuple[Table, Table, Table, Table]:
    one, among_many, long_log = (tables.new_table() for _table in range(3))
    large = tables.new_table(plan.combatants)
    for table in one, among_many, large:
        tables.play_on(table, plan.short_log)
    tables.give_a_past(long_log, plan.long_log - plan.short_log, like=one)
    tables.play_on(long_log, plan.short_log)
    return one, among_many, long_log, large


def _connect(host: Server, others: list[Table], connections: ExitStack) -> list[Party]:
    idle = []
    for table in others:
        idle.append(connections.enter_context(closing(Party(host, table))))
        _keep_alive(idle)
    return idle


def _keep_alive(idle: list[Party]) -> None:
    """The server hangs up on a socket that leaves a ping unanswered."""
    for party in idle:
        party.forget()


def _take_turn(host: Server, table: Table, confirms: int, *, seed: int) -> list[Timing]:
    """The table is connected only for its turn, so the quiet server never has two."""
    with closing(Party(host, table)) as party:
        party.seed_dice(seed)
        timings = []
        for _confirm in range(confirms):
            timings += [party.floor(), *party.play(confirms=1)]
        return [*timings, party.load_page(), party.load_page()]
