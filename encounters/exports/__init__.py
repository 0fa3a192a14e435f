"""A fight's log, taken out as a forum post or a file."""
