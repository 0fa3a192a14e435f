"""What must hold of a stored fight, and of its card that awaits confirmation."""

import json
import re
from html import unescape


def totals_of(attempt):
    """These are pinned in `N-totals.json`, beside each version's folder."""
    cards = attempt.fight.record.cards
    return {
        "rolls": [f"{roll.purpose} {roll.total}" for card in cards for roll in card.rolls],
        "changes": [
            f"{each.gauge.name} {each.before} to {each.gauge.value}"
            for card in cards
            for each in card.changes
        ],
    }


def press(gm, base, button, command):
    sent = re.search(rf'id="{button}"[^>]*hx-vals="([^"]+)"', gm.get(base).text)[1]
    assert gm.post(f"{base}do/{command}/", json.loads(unescape(sent))).status == 204


def assert_plays_on(gm, fight, undos=5):
    base = f"/fights/{fight}/gm/"
    page = gm.get(base).text
    assert all(words in page for words in ("Tailwind", "Shadow", "Blessing", "map/tiles/"))
    assert "Is the bridge sound?" in gm.get(f"{base}log/?round=1").text
    press(gm, base, "confirm", "confirm")
    for _ in range(undos):
        press(gm, base, "undo", "undo")
