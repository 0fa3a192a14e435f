"""Feats, spells and house rules as data. See docs/abilities-engine.md."""
