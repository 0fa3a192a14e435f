"""A fight's maps as they are stored."""
