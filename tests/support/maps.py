"""Maps for tests that hold for every game."""

import json


def line(*points):
    return [{"x": x, "y": y} for x, y in points]


def two_rooms():
    """16 by 8 cells, with no way between west and east. A stub of wall juts into the west room."""
    walls = [line((8, 0), (8, 8)), line((4, 5), (4, 8))]
    resolution = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 16, "y": 8}, "pixels_per_grid": 10}
    return json.dumps(
        {"format": 0.3, "resolution": resolution, "line_of_sight": walls, "portals": []}
    ).encode()
