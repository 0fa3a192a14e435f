"""Work on many rows at once: upgrading them, and clearing them away."""
