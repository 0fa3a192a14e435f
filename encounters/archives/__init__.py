"""A whole campaign as one file, to keep or to move to another server."""
