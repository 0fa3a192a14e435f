"""A GM and six players at a table, who play its fight through HTTP and time what reaches their sockets."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from time import perf_counter

from django.db import connection

from benchmarks.latency.server import Server
from benchmarks.latency.tables import Table
from benchmarks.latency.wire import Arrival, Device, Devices
from encounters.access import GM, Viewer
from encounters.models import Encounter
from encounters.realtime import streams
from encounters.screens import prompts
from encounters.store.loaded import LoadedFight

# Long enough for a server to have written all that it had to. It is not counted.
LULL_SECONDS = 0.003


@dataclass(frozen=True)
class Timing:
    command: str
    ms: float
    push_bytes: list[int]
    squad: bool = False


@dataclass(frozen=True)
class Move:
    viewer: Viewer
    command: str
    form: Mapping[str, object]
    squad: bool = False


def stored(table: Table) -> Encounter:
    return Encounter.objects.select_related("campaign").get(pk=table.encounter_id)


def next_move(table: Table) -> Move:
    """Each player sends their form as it is proposed. The GM reveals, and confirms."""
    loaded = LoadedFight(stored(table))
    attempt = loaded.play.attempt()
    if attempt.over:
        raise RuntimeError("The fight is over before the run is.")
    if attempt.complete:
        return Move(GM, "confirm", {"card": loaded.play.fingerprint(attempt)}, squad=bool(attempt.squad))
    for asked in attempt.awaited:
        if seat := loaded.players.get(asked.question.who.id):
            viewer, form = Viewer("play", seat), defaultdict(list, key=[asked.question.key])
            widget_builder = prompts.widget_builder(loaded.play.load(), loaded.lens(viewer))
            for name, value in widget_builder.draw(asked.question.form(), asked.value).submitted():
                form[name].append(value)
            return Move(viewer, "answer", form)
    return Move(GM, "defaults", {"step": loaded.play.position.step})


class Party(Devices):
    def __init__(self, server: Server, table: Table) -> None:
        self.table = table
        self.of = {
            viewer: Device(
                server, cookies, f"/live/{table.campaign_id}/{viewer.role}/en/{table.encounter_id}/"
            )
            for viewer, cookies in table.cookies.items()
        }
        super().__init__(self.of.values())
        self.listen_until(lambda device: device.arrivals)

    def seed_dice(self, number: int) -> None:
        self.of[GM].send(f"/bench/seed/{number}/", {})
        self.of[GM].response()

    def floor(self) -> Timing:
        def pushes(device: Device) -> list[float]:
            return [arrival.at for arrival in device.arrivals if arrival.data.startswith(b'{"floor"')]

        started = self._post(GM, f"/bench/floor/{self.table.encounter_id}/", {})
        self.listen_until(pushes)
        self.of[GM].response()
        return Timing("floor", 1000 * (max(pushes(device)[0] for device in self.all) - started), [])

    def play(self, confirms: int) -> list[Timing]:
        """Every command that it takes to get through so many Confirms."""
        timings: list[Timing] = []
        while sum(timing.command == "confirm" for timing in timings) < confirms:
            timings.append(self.make(next_move(self.table)))
        return timings

    def make(self, move: Move) -> Timing:
        before = self._numbers()
        started = self._post(move.viewer, f"{self._page(move.viewer)}do/{move.command}/", move.form)
        self.listen_until(lambda device: device is not self.of[GM] or self._pushed(device))
        self.listen_until_quiet(LULL_SECONDS)
        self.of[move.viewer].response()
        owed = {device: numbers - before[device] for device, numbers in self._numbers().items()}
        if move.command == "confirm" and not all(owed.values()):
            raise RuntimeError("A Confirm left a screen unchanged, so it cannot be timed to all seven.")
        self.listen_until(lambda device: len(self._pushed(device)) == len(owed[device]))
        pushes = [arrival for device in self.all for arrival in self._pushed(device)]
        seconds = max(push.at for push in pushes) - started + self._refetch()
        return Timing(move.command, 1000 * seconds, [len(push.data) for push in pushes], move.squad)

    def load_page(self) -> Timing:
        """A player's."""
        viewer = next(viewer for viewer in self.of if viewer.seat)
        started = perf_counter()
        self.of[viewer].send(self._page(viewer))
        self.of[viewer].response()
        return Timing("page", 1000 * (perf_counter() - started), [])

    def _refetch(self) -> float:
        """The seconds taken by the pages whose update was too long to push, and which must fetch it."""
        told = {
            viewer: device
            for viewer, device in self.of.items()
            if any("refetch" in push.message for push in self._pushed(device))
        }
        started = perf_counter()
        for viewer, device in told.items():
            device.send(f"{self._page(viewer)}refetch/")
        for device in told.values():
            device.response()
        return perf_counter() - started

    def _page(self, viewer: Viewer) -> str:
        return f"/fights/{self.table.encounter_id}/{viewer.role}/"

    def _post(self, viewer: Viewer, path: str, form: Mapping[str, object]) -> float:
        # While any connection is open, SQLite spares the others some work that a lone server would have.
        connection.close()
        self.listen_until_quiet(LULL_SECONDS)
        self.forget()
        started = perf_counter()
        self.of[viewer].send(path, form)
        return started

    def _pushed(self, device: Device) -> list[Arrival]:
        return [arrival for arrival in device.arrivals if arrival.data.startswith(b'{"epoch"')]

    def _numbers(self) -> dict[Device, set[tuple[str, int]]]:
        """The latest push of each stream that each device follows, as the database has it."""
        encounter = stored(self.table)
        return {device: set(streams.numbers(encounter, viewer).items()) for viewer, device in self.of.items()}
