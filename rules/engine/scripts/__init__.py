"""Fight scripts: reading one, and playing it through."""
