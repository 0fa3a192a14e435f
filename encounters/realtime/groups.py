"""The groups that sockets join, and the messages to them that carry no numbered content."""

import asyncio
from collections.abc import Iterable
from typing import TypeAlias

import msgspec
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

LOOP_TURNS_TO_A_SOCKET = 8

Message: TypeAlias = tuple[str, dict[str, str]]
"""A group, and what is sent to it."""


def stream_group(encounter_id: int, stream: str, language: str) -> str:
    return f"fight.{encounter_id}.{stream}.{language}"


def campaign_group(campaign_id: int) -> str:
    return f"campaign.{campaign_id}"


def gm_group(campaign_id: int) -> str:
    return f"campaign.{campaign_id}.gm"


def pass_group(campaign_id: int, seat_id: int | None) -> str:
    """Everyone who came in by one link: a seat's devices, or with no seat the spectators."""
    return f"campaign.{campaign_id}.{seat_id or 'spectators'}"


def send(messages: Iterable[Message]) -> None:
    async def send_all() -> None:
        layer = get_channel_layer()
        for group, message in messages:
            await layer.group_send(group, message)
        # Released now, the request's thread would take the interpreter from the loop at each socket's write.
        for _turn in range(LOOP_TURNS_TO_A_SOCKET):
            await asyncio.sleep(0)

    async_to_sync(send_all)()


def frame(**content: object) -> dict[str, str]:
    return {"type": "push", "text": msgspec.json.encode(content).decode()}


def recheck_fight(campaign_id: int) -> None:
    """Players' and spectators' pages ask whether they should now be at another fight."""
    send([(campaign_group(campaign_id), frame(recheck_fight=True))])


def nudge(campaign_id: int, seat_id: int) -> None:
    send([(pass_group(campaign_id, seat_id), frame(nudge=True))])


def expel(campaign_id: int, seat_id: int | None) -> None:
    send([(pass_group(campaign_id, seat_id), {"type": "expel"})])


async def refresh_presence(campaign_id: int) -> None:
    """The GM's sockets, on whichever process, look again at who is connected."""
    await get_channel_layer().group_send(gm_group(campaign_id), {"type": "report"})


async def ask_presence(campaign_id: int, seat_id: int) -> None:
    """A seat has left one process. Any device that it has on another says that it is still here."""
    await get_channel_layer().group_send(pass_group(campaign_id, seat_id), {"type": "report"})
