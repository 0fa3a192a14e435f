"""Anima on a battle map."""
