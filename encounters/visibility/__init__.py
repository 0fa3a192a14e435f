"""What each viewer may know. Pages, pushes and exports receive only what comes through a `Lens`."""
