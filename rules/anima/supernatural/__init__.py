"""Zeon, psychic points and Ki, and what they keep in force."""
