"""What a game's rules call while they play a step: prompts, rolls and rounds."""
