from encounters.secrecy.lens import Billing, Lens
from encounters.words.speaker import Speaker
from rules.engine.values.text import mentions
from rules.pegasus.game import Pegasus

GAME = Pegasus()


def say(text):
    """A message in English, where each fighter's id is its name."""
    lens = Lens({who: Billing(who, "") for who in mentions(text)}, gm=True)
    return Speaker(GAME, "en").say(lens.text(text))
