"""Whole fights played many times over, by each game's own steps and a simple policy."""
