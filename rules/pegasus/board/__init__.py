"""Pégasus on a battle map."""
