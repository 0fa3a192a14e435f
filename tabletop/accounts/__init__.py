"""Accounts for game masters. The owner is the superuser; players have seats, and need no account."""
