"""Yuimen on a battle map."""
