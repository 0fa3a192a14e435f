"""Pégasus d100: an untitled science-fiction game, which we name after the cruiser in its example."""
