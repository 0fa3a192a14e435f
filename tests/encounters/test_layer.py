import asyncio

from encounters.live.layer import LocalChannelLayer


def test_expired_messages_are_swept_now_and_then_rather_than_on_every_send():
    async def scenario():
        layer = LocalChannelLayer(expiry=-1)
        await layer.group_add("table", "deaf")
        await layer.group_send("table", {"type": "push"})
        await layer.group_send("table", {"type": "push"})
        assert layer.channels["deaf"].qsize() == 2

        layer._next_sweep = 0
        await layer.group_send("table", {"type": "push"})
        assert "deaf" not in layer.channels

    asyncio.run(scenario())
