"""Pushing changes to open pages."""
