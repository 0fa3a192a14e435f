"""What an edit does to a sheet's figures: before, and after."""

from typing import Any

from encounters.campaigns.character_cards import figures
from encounters.models import Campaign
from encounters.sheets.differences import Difference
from encounters.text.pages import say


def advanced(campaign: Campaign, before: Any, after: Any) -> Any:
    return after if after == before else campaign.game.advance(before, after, campaign.read_options())


def figure_changes(campaign: Campaign, before: Any, after: Any) -> list[Difference]:
    was = {label: value for label, value, _working in figures(campaign, before)}
    return [
        Difference(label, was[label], value)
        for label, value, _working in figures(campaign, after)
        if was.get(label, value) != value
    ]


def figures_panel(campaign: Campaign, before: Any, after: Any) -> dict[str, Any]:
    """For campaigns/parts/figures.html. A new sheet has no `before`."""
    game = campaign.game
    is_changed = before is not None and before != after
    return {
        "figures": figures(campaign, after),
        "figure_changes": figure_changes(campaign, before, after) if is_changed else [],
        "reminders": [say(game, each) for each in game.reminders(before, after)] if is_changed else [],
    }
