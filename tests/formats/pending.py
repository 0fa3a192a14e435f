"""What is pinned of a card that awaits confirmation, in `N-totals.json` beside each version's folder."""


def totals_of(attempt):
    cards = attempt.fight.record.cards
    return {
        "rolls": [f"{roll.purpose} {roll.total}" for card in cards for roll in card.rolls],
        "changes": [
            f"{each.gauge.name} {each.before} to {each.gauge.value}"
            for card in cards
            for each in card.changes
        ],
    }
