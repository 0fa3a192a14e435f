"""Numbered pushes. Each audience has a stream, which advances only when what that audience sees changes."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from zlib import crc32

import msgspec
from django.utils import translation
from msgspec import Struct

from encounters.access import GM, SPECTATOR, Viewer
from encounters.models import Encounter, LogEntry
from encounters.realtime import groups
from encounters.screens import log, parts
from encounters.screens.rendering import Part, Renderer
from encounters.store.loaded import Snapshot

# Daphne drops a socket on a message over 1 MiB. Past this, pages are told to fetch instead.
MAX_PUSH_LENGTH = 200_000
MASKS = "masks"
BOOKMARK = "X-Bookmark"
"""The header in which a response says how far the streams have come."""

_renderers = ThreadPoolExecutor(thread_name_prefix="render")


class Stream(Struct):
    number: int = 0
    digests: dict[str, int] = {}


@dataclass(frozen=True)
class Push:
    viewer: Viewer
    number: int
    parts: list[Part]
    refetch: bool


def stream_of(viewer: Viewer) -> str:
    return f"seat{viewer.seat.pk}" if viewer.seat else "gm" if viewer.is_gm else "public"


def streams_of(viewer: Viewer) -> list[str]:
    return [stream_of(SPECTATOR), stream_of(viewer)] if viewer.seat else [stream_of(viewer)]


def bookmark(encounter: Encounter, viewer: Viewer) -> dict[str, object]:
    """How far a page that shows this state of the fight has read."""
    return {"epoch": encounter.epoch, "numbers": numbers(encounter, viewer)}


def numbers(encounter: Encounter, viewer: Viewer) -> dict[str, int]:
    streams = _read(encounter)
    return {name: streams.get(name, Stream()).number for name in streams_of(viewer)}


def diff(snapshot: Snapshot, written: Sequence[LogEntry], rewritten: Sequence[LogEntry]) -> list[Push]:
    """Find what each audience must be sent, and note on the encounter that it has been."""
    encounter = snapshot.loaded.encounter
    viewers = [GM]
    if encounter.stage != Encounter.Stage.SETUP:
        viewers += [SPECTATOR, *(Viewer("play", seat) for seat in snapshot.loaded.seats.values())]
    streams, pushes = _read(encounter), []
    for viewer in viewers:
        stream = streams.setdefault(stream_of(viewer), Stream())
        shown = parts.own_parts(snapshot, viewer)
        digests = {part.id: crc32(msgspec.json.encode(part.identity)) for part in shown}
        if viewer is SPECTATOR:
            # A mask reaches back through the log, which is not pushed again but refetched.
            digests[MASKS] = crc32(msgspec.json.encode(parts.masks(snapshot)))
        changed = {name for name, digest in digests.items() if stream.digests.get(name) != digest}
        news = [part for part in shown if part.id in changed and part.within not in changed]
        news += log.news(snapshot, viewer, written, rewritten)
        stream.digests = digests
        if news or changed:
            stream.number += 1
            pushes.append(Push(viewer, stream.number, news, refetch=MASKS in changed))
    encounter.streams = msgspec.json.encode(streams)
    return pushes


def render_meanwhile(encounter: Encounter, pushes: Sequence[Push]) -> Future[list[groups.Message]]:
    """In another thread, which has the interpreter while this one waits for the commit to reach the disk."""
    return _renderers.submit(_render, encounter, pushes)


def publish(rendered: Future[list[groups.Message]]) -> None:
    if messages := rendered.result():
        groups.send(messages)


def _render(encounter: Encounter, pushes: Sequence[Push]) -> list[groups.Message]:
    messages = []
    for language in encounter.languages:
        with translation.override(language):
            for push in pushes:
                stream = stream_of(push.viewer)
                content = "" if push.refetch else Renderer(encounter, push.viewer.role).swaps(push.parts)
                refetch = push.refetch or len(content) > MAX_PUSH_LENGTH
                body = {"refetch": True} if refetch else {"content": content}
                frame = groups.frame(epoch=encounter.epoch, stream=stream, number=push.number, **body)
                messages.append((groups.stream_group(encounter.pk, stream, language), frame))
    return messages


def _read(encounter: Encounter) -> dict[str, Stream]:
    return msgspec.json.decode(bytes(encounter.streams), type=dict[str, Stream])
