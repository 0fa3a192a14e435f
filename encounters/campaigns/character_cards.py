"""A character as the campaign's pages show it: its face, its present wounds and its derived figures."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from encounters.models import Campaign, Character
from encounters.store import portraits
from encounters.store.loaded import LoadedFight
from encounters.text.pages import say
from encounters.visibility.lens import SeenFighter
from rules.engine.game import game_of
from rules.engine.state.fight import AnyFight, Fight
from rules.engine.state.fighter import PARTY, Fighter, SheetVersion
from rules.engine.values.cards import Gauge


@dataclass(frozen=True)
class CharacterCard:
    character: Character
    face: SeenFighter
    gauges: list[tuple[str, Gauge]]
    """Life first, each with its label in words."""
    tags: list[str]
    """For the GM alone."""
    state: str
    """Why it cannot fight, if it cannot."""


def character_cards(characters: Iterable[Character]) -> list[CharacterCard]:
    load = cache(lambda encounter: LoadedFight(encounter).play.load())
    cast = list(characters)
    pictures = portraits.of_characters(cast[0].campaign_id, [each.uid for each in cast]) if cast else {}
    return [
        _card(each, load(each.encounter) if each.encounter else _alone(each), pictures.get(each.uid, ""))
        for each in cast
    ]


def _alone(character: Character) -> AnyFight:
    """Only a fight can say what a start amounts to."""
    game, sheet = character.campaign.game, character.read_sheet()
    status = game.enter(sheet, character.read_start())
    fighter: Fighter[Any, Any] = Fighter(character.uid, character.name, PARTY, SheetVersion(sheet), status)
    return Fight(game, character.campaign.read_options(), game.agenda_type(), {fighter.id: fighter})


def _card(character: Character, fight: AnyFight, picture: str) -> CharacterCard:
    game, fighter = game_of(fight), fight[character.uid]
    state = [] if fighter.active else [game.states[fighter.status.state]]
    return CharacterCard(
        character,
        SeenFighter(character.uid, character.name, ally=character.is_player, portrait=picture),
        [(say(game, gauge.label), gauge) for gauge in game.gauges(fighter)],
        [say(game, tag) for tag in (*state, *(note.text for note in game.tags(fight, fighter)))],
        say(game, state[0]) if state else "",
    )


def figures(campaign: Campaign, sheet: Any) -> list[tuple[str, ...]]:
    """The label, value and working of each figure that follows from a sheet."""
    game = campaign.game
    return [
        tuple(say(game, words) for words in (figure.label, figure.value, figure.working))
        for figure in game.derived(sheet, campaign.read_options())
    ]
