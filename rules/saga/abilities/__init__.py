"""Saga's feats, talents and Force powers, and the words that they are written in."""
