"""The GM's notes, and the handouts that players are shown."""
