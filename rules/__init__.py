"""The games' rules: pure Python, with no Django, no I/O, no clock and no randomness of their own."""
