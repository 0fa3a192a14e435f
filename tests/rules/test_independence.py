"""Only a game's own folder and the registry know that it exists."""

import re
import unicodedata

import pytest

from rules.registry import GAMES
from tooling.compilation import ROOT

PRODUCT = ("rules", "encounters", "tabletop", "templates", "static", "tooling")
SOURCES = {".py", ".html", ".txt", ".js", ".css", ".svg", ".json", ".toml", ".po"}


def names(game, text):
    """As a word or as part of an identifier, with or without its accents, but not as "animation" does."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return bool(re.search(rf"(?<![a-zA-Z])(?i:{game})(?![a-z])|{game.title()}(?![a-z])", plain))


@pytest.mark.parametrize("game", GAMES)
def test_no_file_outside_its_folder_and_the_registry_names_a_game(game):
    naming = [
        path.relative_to(ROOT).as_posix()
        for folder in PRODUCT
        for path in (ROOT / folder).rglob("*")
        if path.suffix in SOURCES and not path.is_relative_to(ROOT / "rules" / game)
        if names(game, f"{path.relative_to(ROOT)}\n{path.read_text(encoding='utf-8')}")
    ]
    assert naming == ["rules/registry.py"]


def test_a_name_is_found_however_it_is_written():
    assert all(names("anima", text) for text in ('== "anima"', "is_anima", "isAnimaSheet", "ANIMA_DICE"))
    assert names("pegasus", "Pégasus d100")
    assert not names("anima", "requestAnimationFrame, animal")
