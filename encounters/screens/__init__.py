"""A table's screens: view models that hold only what their reader may know, and their HTML."""
