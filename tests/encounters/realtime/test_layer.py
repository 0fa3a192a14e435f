import asyncio

from encounters.realtime.layer import LocalChannelLayer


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


def test_a_socket_that_is_full_does_not_keep_a_message_from_the_others():
    async def scenario():
        layer = LocalChannelLayer(capacity=1)
        for channel in "deaf", "listening":
            await layer.group_add("table", channel)
        for number in range(3):
            await layer.group_send("table", {"type": "push", "number": number})
            assert (await layer.receive("listening"))["number"] == number

    asyncio.run(scenario())
