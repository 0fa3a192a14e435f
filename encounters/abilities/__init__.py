"""A campaign's own abilities and house rules: their library, their form, Try it, and their file."""
