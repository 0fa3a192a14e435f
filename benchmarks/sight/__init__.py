"""What sight adds to a move, and how a change to a map grows with its size."""
