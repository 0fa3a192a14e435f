"""What a game's importers are made of."""
