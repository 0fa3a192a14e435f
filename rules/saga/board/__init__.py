"""Saga on a battle map."""
