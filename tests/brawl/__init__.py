"""A tavern brawl: the smallest whole game, and the example of docs/adding-a-game.md."""
