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


def rooms_with_a_door():
    """Like `two_rooms`, with a closed door east of the cell 7,3."""
    export = json.loads(two_rooms())
    export["line_of_sight"] = [line((8, 0), (8, 3)), line((8, 4), (8, 8))]
    export["portals"] = [{"bounds": line((8, 3), (8, 4)), "closed": True}]
    return json.dumps(export).encode()
