import msgspec
import pytest
from django.conf import settings
from django.utils import translation
from msgspec import inspect

from encounters.sheets.controls import MAX_ROWS
from encounters.sheets.forms import RecordForm
from encounters.sheets.specs import specs_of
from encounters.text.translator import Translator
from rules.engine.sample import in_words
from rules.registry import GAMES
from tests.encounters.sheets.posting import posted

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def records_of(game, language):
    yield from (game.sheet_type(), game.start_type(), game.options_type())
    say = Translator(game, language).say
    for character in game.sample.characters:
        sheet = msgspec.convert(in_words(character.sheet, say), game.sheet_type)
        start = msgspec.convert(in_words(character.start, say), game.start_type)
        yield from (sheet, start, game.enter(sheet, start))


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_record_of_a_game_survives_its_rendered_form(game, language):
    with translation.override(language):
        for record in records_of(game, language):
            data = posted(RecordForm(game, type(record), record))
            form = RecordForm(game, type(record), record, data)
            assert form.errors == {}
            assert form.record == record


def most_controls(kind):
    if isinstance(kind, inspect.StructType):
        return 1 + sum(1 if spec.notation else most_controls(spec.type) for spec in specs_of(kind.cls))
    if isinstance(kind, inspect.DictType):
        return 3 * MAX_ROWS
    if isinstance(kind, inspect.CollectionType):
        return (kind.max_length or MAX_ROWS) * most_controls(kind.item_type)
    return 1


def test_the_fullest_sheet_fits_in_one_request(game):
    controls = sum(most_controls(inspect.type_info(shape)) for shape in (game.sheet_type, game.start_type))
    assert controls < settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
