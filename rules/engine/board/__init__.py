"""A battle map as the rules know it: its geometry, who stands where, and how a game measures."""
