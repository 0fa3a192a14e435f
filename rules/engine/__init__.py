"""What every game is built from. The engine knows fighters, prompts, dice and cards, and no game's round."""
