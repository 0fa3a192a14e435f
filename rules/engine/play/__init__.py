"""A fight at a live table: running its open step, editing it and storing it."""
