"""Copies of the embedded database, which holds the pictures too."""
