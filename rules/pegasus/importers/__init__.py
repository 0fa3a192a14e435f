"""Pégasus characters as GMs write them."""
