"""Look-alikes of the files that map makers export."""

import base64
import io
import json

from PIL import Image, ImageDraw

FLOOR, SECRET = (40, 120, 60), (255, 0, 255)


def picture(columns=12, rows=8, cell=32, kind="PNG"):
    """A green hall, and from the ninth column on a magenta vault."""
    image = Image.new("RGB", (columns * cell, rows * cell), FLOOR)
    ImageDraw.Draw(image).rectangle((8 * cell, 0, max(8, columns) * cell, rows * cell), SECRET)
    file = io.BytesIO()
    image.save(file, kind)
    return file.getvalue()


def points(*pairs):
    """In the file's own cells, where the picture's corner is at 2, 10."""
    return [{"x": x + 2, "y": y + 10} for x, y in pairs]


def vault(**changes):
    """A wall with one door parts the hall from the vault, which holds a pillar."""
    content = {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 2, "y": 10}, "map_size": {"x": 12, "y": 8}, "pixels_per_grid": 32},
        "line_of_sight": [points((8, 0), (8, 3)), points((8, 4), (8, 8))],
        "objects_line_of_sight": [points((10.25, 6.125), (10.75, 6.125))],
        "portals": [{"bounds": points((8, 3), (8, 4)), "closed": True}],
        "image": base64.b64encode(picture()).decode(),
    }
    return json.dumps(content | changes).encode()
