"""Anima's abilities. See docs/abilities-engine.md."""
