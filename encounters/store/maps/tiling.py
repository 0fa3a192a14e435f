"""An uploaded picture, decoded and cut into tiles. Nothing of the file itself is kept or served."""

import io
from dataclasses import dataclass
from threading import Lock

from PIL import Image

from encounters.store import pictures
from encounters.store.maps import limits
from rules.engine.values.geometry import Cell
from rules.engine.values.text import Refusal, _

TILE = 1024
MAX_SIDE_LENGTH = 8 * TILE
BLANK = (12, 15, 20)

# The largest picture takes a gigabyte once decoded.
_one_at_a_time = Lock()


@dataclass(frozen=True)
class TiledImage:
    width: int
    height: int
    tiles: dict[Cell, bytes]


def cut(data: bytes) -> TiledImage:
    image = pictures.identify(
        data, _("This is not a PNG, JPEG, WebP or GIF picture, nor a Universal VTT map.")
    )
    if image.width * image.height > limits.MAX_MEGAPIXELS * 1_000_000:
        raise Refusal(
            _(
                "A picture can have up to {most} million pixels, and this one is {width} × {height}.",
                most=limits.MAX_MEGAPIXELS,
                width=image.width,
                height=image.height,
            )
        )
    with _one_at_a_time:
        image = _flattened(pictures.pixels(image, MAX_SIDE_LENGTH))
        tiles = {
            (x // TILE, y // TILE): encode(
                image.crop((x, y, min(image.width, x + TILE), min(image.height, y + TILE)))
            )
            for x in range(0, image.width, TILE)
            for y in range(0, image.height, TILE)
        }
    return TiledImage(image.width, image.height, tiles)


def _flattened(image: Image.Image) -> Image.Image:
    flat = Image.new("RGB", image.size, BLANK)
    flat.paste(image, mask=image if image.mode == "RGBA" else None)
    return flat


def encode(tile: Image.Image) -> bytes:
    file = io.BytesIO()
    tile.save(file, "WEBP", quality=85, method=1)
    return file.getvalue()
