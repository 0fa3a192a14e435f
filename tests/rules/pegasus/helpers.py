from encounters.text.translator import Translator
from encounters.visibility.lens import Identity, Lens
from rules.engine.values.text import mentions
from rules.pegasus.game import Pegasus

GAME = Pegasus()


def say(text):
    """A message in English, where each fighter's id is its name."""
    lens = Lens({who: Identity(who, "") for who in mentions(text)}, gm=True)
    return Translator(GAME, "en").say(lens.text(text))
