"""Turning the rules' messages and cards into words. Nothing here needs Django to be set up."""
